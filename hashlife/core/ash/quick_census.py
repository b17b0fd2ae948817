"""The loop of a soup search.

The population only says when to attempt a proof. A soup is given up, for the general census to take, unless
it is certain that the general census would settle it too, and so find the same objects.
"""

from collections.abc import Mapping

import cython
from cython.cimports.hashlife.core.ash.proof import PASSING, SETTLED, Proof
from cython.cimports.hashlife.core.ash.quick_census import (
    LEAST_WORK,
    LOOK_INTERVAL,
    MAX_FAILURES,
    MAX_TILES,
    MOST_WORK,
    Look,
)
from cython.cimports.hashlife.core.ash.shapes import Repeater
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.kernel.circuit import Circuit
from cython.cimports.hashlife.core.kernel.tile import MARGIN, TILE_SIDE
from cython.cimports.hashlife.core.platform import leading_zeros
from cython.cimports.hashlife.core.store.arena import LEAF_SIDE, Plane
from cython.cimports.hashlife.core.tiles.layout import FIRST_TILE
from cython.cimports.hashlife.core.tiles.loading import lay_leaf
from cython.cimports.hashlife.core.tiles.measuring import population
from cython.cimports.hashlife.core.tiles.rounds import Rounds
from cython.cimports.hashlife.core.tiles.sheets import Sheets
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset

from hashlife._support.cancelling import Check
from hashlife.core.ash.proof import Learn
from hashlife.core.tiles.sheets import FAR

FIRST_STOP = cython.declare(int64_t, 64)


class QuickCensus:
    """The ash of any number of soups under one circuit, within a census's budget."""

    def __init__(self, circuit: Circuit, learn: Learn, max_generations: int, max_population: int) -> None:
        self._sheets = Sheets(circuit.wiring.depth, (0, 0, FAR, FAR), None)
        self._rounds, self._proof = Rounds(self._sheets, circuit, None), Proof(learn)
        self._max_age, self._max_population = min(max_generations, 2**62), min(max_population, 2**62)
        self._looks, self._max_work = Buffer(), MOST_WORK
        self._found: list[Repeater] = []

    def take(
        self, cells: bytes, width: int, height: int, numbers: range, check: Check
    ) -> list[tuple[int, int] | None]:
        """For each soup, the least and the most that its lifespan can be; or None if it is given up.

        The soups' cells are a byte each, row by row. The more it gives up, the less work it allows each.
        """
        lifespans: list[tuple[int, int] | None] = []
        size: cython.Py_ssize_t = width * height
        soup: cython.pointer[cython.const[uint8_t]] = cells
        if len(cells) != size * len(numbers):
            raise ValueError("the cells are not those of so many soups")
        for number in numbers:
            if check is not None:
                check()
            self._lay(soup, width, height)
            if self._settles() and self._count(number):
                lifespans.append((self._least_lifespan(), self._age))
                self._max_work = min(self._max_work + self._max_work // 16, MOST_WORK)
            else:
                lifespans.append(None)
                self._max_work = max(self._max_work // 2, LEAST_WORK)
            soup += size
        return lifespans

    def take_found(self) -> list[tuple[Mapping[str, int], int, int]]:
        """The codes, the count and the first soup of each shape that was found since this was last asked."""
        found = [(repeater.codes, repeater.count, repeater.first_soup) for repeater in self._found]
        while self._found:
            self._found.pop().count = 0
        return found

    def _lay(
        self, cells: cython.pointer[cython.const[uint8_t]], width: cython.int, height: cython.int
    ) -> cython.int:
        """Start on a soup, in the middle of the first tile."""
        middle: int64_t = cython.cast(int64_t, FIRST_TILE) * TILE_SIDE + TILE_SIDE // 2
        leaf = cython.declare(Plane)
        left: cython.int
        top: cython.int
        x: cython.int
        y: cython.int
        self._sheets.clear()
        for top in range(0, height, LEAF_SIDE):
            for left in range(0, width, LEAF_SIDE):
                memset(leaf.rows, 0, cython.sizeof(Plane))
                for y in range(min(height - top, LEAF_SIDE)):
                    for x in range(min(width - left, LEAF_SIDE)):
                        leaf.rows[y] |= cython.cast(uint32_t, cells[(top + y) * width + left + x]) << x
                lay_leaf(
                    self._sheets,
                    cython.address(leaf),
                    1,
                    middle - width // 2 + left,
                    middle - height // 2 + top,
                )
        self._age = self._next_stop = self._work = self._looks.size = 0
        return self._rounds.begin()

    def _settles(self) -> cython.bint:
        """Whether the soup has been proved to have settled, by `_age`."""
        last: int64_t = -1
        last_but_one: int64_t = -1
        repeats: cython.int = 0
        failures: cython.int = 0
        while failures < MAX_FAILURES:
            with cython.nogil:
                is_within_budget: cython.bint = self._advance(LOOK_INTERVAL)
                count: int64_t = population(self._sheets.now)
            if not is_within_budget:
                return False
            cython.cast(cython.pointer[Look], self._looks.extend(cython.sizeof(Look)))[0] = Look(
                self._age, count
            )
            if count in (last, last_but_one):
                repeats += 1
            else:
                repeats = failures = 0
            last, last_but_one = count, last
            if repeats or not self._rounds.job_count:
                # One repeat may be chance, and learning the shapes of chaos would be slow and of no use.
                outcome: cython.int = self._proof.attempt(self._sheets.now, repeats > 1)
                if outcome == SETTLED:
                    return True
                if outcome != PASSING and repeats > 2:
                    if self._settles_in_another_phase():
                        return True
                    failures += 1
        return False

    def _settles_in_another_phase(self) -> cython.bint:
        """As `_settles`, after each round until the next look. An object may be in pieces in some phases."""
        for _ in range(LOOK_INTERVAL // MARGIN):
            if self._advance(MARGIN) and self._proof.attempt(self._sheets.now, True) == SETTLED:
                return True
        return False

    def _advance(self, generations: cython.int) -> cython.bint:
        """Whether the soup has taken so many generations, in whole rounds, and is still within the budget."""
        for _ in range(generations // MARGIN):
            end: int64_t = self._age + MARGIN
            if end > self._max_age or self._work > self._max_work or self._sheets.tile_count > MAX_TILES:
                return False
            if self._next_stop < end and not self._passes_stop():
                self._work = MOST_WORK + 1  # so that it goes no further
                return False
            self._rounds.take(end - self._age)
            self._age = end
            self._work += self._rounds.job_count * self._rounds.circuit.cost + 1
        return True

    def _passes_stop(self) -> cython.bint:
        """Whether the population is within the budget at the next age where the general census would look.

        Those ages must be the ones that `CensusRun._stride` gives. It goes on to one only if a bound is not
        enough, since a shorter round wakes every tile.
        """
        ahead: cython.int = self._next_stop - self._age
        self._next_stop += max(
            FIRST_STOP, cython.cast(int64_t, 1) << 64 - leading_zeros(self._next_stop | 1) >> 3
        )
        if (
            self._sheets.tile_count * (TILE_SIDE + 2 * ahead) * (TILE_SIDE + 2 * ahead)
            <= self._max_population
        ):
            return True
        if population(self._sheets.now) * (2 * ahead + 1) * (2 * ahead + 1) <= self._max_population:
            return True
        if ahead:
            self._rounds.take(ahead)
            self._age += ahead
        return population(self._sheets.now) <= self._max_population

    def _least_lifespan(self) -> int64_t:
        """The age after the last look at which the population was not that of the ash, traced back."""
        looks = cython.cast(cython.pointer[Look], self._looks.start)
        index: cython.Py_ssize_t
        repeater: Repeater
        for index in reversed(range(cython.cast(cython.Py_ssize_t, self._looks.size // cython.sizeof(Look)))):
            count: int64_t = 0
            for repeater in self._proof.repeaters:
                count += repeater.population_before(self._age - looks[index].age)
            if count != looks[index].population:
                return looks[index].age + 1
        return 0

    def _count(self, number: uint64_t) -> cython.bint:
        """Whether the ash that was proved will keep within the budget. If so, it is counted."""
        most: uint64_t = 0
        repeater: Repeater
        for repeater in self._proof.repeaters:
            most += repeater.max_population
        if most > self._max_population:
            return False
        for repeater in self._proof.repeaters:
            if not repeater.count:
                repeater.first_soup = number
                self._found.append(repeater)
            repeater.count += 1
        return True
