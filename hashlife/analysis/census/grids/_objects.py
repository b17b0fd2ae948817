"""Tell apart the objects in a pattern that comes back on its grid, and find which are objects of the plane.

Objects are what they are on the plane (see `census/_objects.py`), with touching and needing seen across the
joins. But after a lap, two gliders may have changed places, and that does not make them one object.
"""

import functools
import operator
from collections.abc import Iterable, Iterator
from itertools import cycle, islice

from hashlife._bridge import phase_of
from hashlife.analysis._effort import Effort
from hashlife.analysis.census._groupings import Contact, contacts_of, finest_groupings
from hashlife.analysis.census._objects import code_of_orbit
from hashlife.analysis.census._orbits import PhasedRule, Shape, find_orbit, grouped, shape_of
from hashlife.analysis.census.grids._laps import Lap, along, extent, grid_of, slid
from hashlife.analysis.census.grids._surface import lineage_on, unfoldings
from hashlife.analysis.recurrence._torus import least_recurrence
from hashlife.core import Cell
from hashlife.core.objects.lineage import Lineage
from hashlife.formats.apgcodes._writing import prefix
from hashlife.pattern import Pattern
from hashlife.rules import Grid, unbounded

_Object = tuple[str, Lap]


def objects_in_lap(lap: Lap, max_period: int, effort: Effort) -> list[_Object] | None:
    """The code and the lap of each object, or None if one has a period above `max_period`."""
    grid, offset = grid_of(lap.start), extent(lap.start)[0]
    phased = PhasedRule(unbounded(lap.start.rule), phase_of(lap.start))
    cells = list(slid(lap.start, -offset).states())

    @functools.cache
    def as_object(group: tuple[Cell, ...]) -> _Object:
        is_whole = len(group) == len(cells)
        period, move = (lap.period, lap.move) if is_whole else _own_lap(group, grid, phased, effort)
        states = {(x, y): state for x, y, state in group}
        start = Pattern(states, lap.start.rule, generation=lap.start.generation, engine=lap.start.engine)
        own = Lap(slid(start, offset), period, move, effort)
        code = _plane_code(list(group), period, grid, phased, min(period, max_period), effort)
        return code or _grid_code(own, max_period, effort) or "", own

    objects = []
    for islands, contacts in _neighbours(*_islands(cells, lap, phased, effort)):
        choices = (
            [as_object(tuple(group)) for group in _joined(islands, grouping)]
            for grouping in finest_groupings(len(islands), contacts)
        )
        objects += min(choices, key=lambda choice: sorted(code for code, _ in choice))
    return objects if all(code for code, _ in objects) else None


def _islands(
    cells: list[Cell], lap: Lap, phased: PhasedRule, effort: Effort
) -> tuple[list[list[Cell]], list[Contact]]:
    """The cells of each island, and the dead cells that islands ever share."""
    grid, neighbourhood = grid_of(lap.start), phased.logic.neighbourhood
    lineage = lineage_on(grid, cells, phased)
    for time in range(lap.period):
        effort.check()
        lineage.step(neighbourhood)
        if time.bit_count() == 1 and not any(lineage.first_labels()):
            return [cells], []  # all have the first cell's label, so there is no more to learn
    right, down = along(grid, lap.move)
    number_of = {(x + right, y + down, state): number for number, (x, y, state) in enumerate(cells)}
    becomes = list(zip(lineage.labels(), map(number_of.__getitem__, lineage.cells()), strict=True))
    _merge_until_one_to_one(lineage, becomes)

    numbers: dict[int, int] = {}
    island_of = [numbers.setdefault(label, len(numbers)) for label in lineage.first_labels()]
    successor = {island_of[label]: island_of[number] for label, number in becomes}
    # In each later lap, the same contacts are made by the islands that have taken these ones' places.
    contacts = contacts_of(lineage, phased, island_of)
    known = {(table, *shares) for table, shares in contacts}
    for table, shares in contacts:
        later = [(successor[island], bits) for island, bits in shares]
        if (table, *later) not in known:
            known.add((table, *later))
            contacts.append((table, later))
    return list(grouped(cells, island_of)), contacts


def _merge_until_one_to_one(lineage: Lineage, becomes: list[tuple[int, int]]) -> None:
    """Merge labels until each becomes just one in a lap, and comes from just one."""
    before, labels = None, lineage.first_labels()
    while labels != before:
        successors: dict[int, int] = {}
        predecessors: dict[int, int] = {}
        for source, target in becomes:
            lineage.merge(successors.setdefault(labels[source], target), target)
            lineage.merge(predecessors.setdefault(labels[target], source), source)
        before, labels = labels, lineage.first_labels()


def _neighbours(
    islands: list[list[Cell]], contacts: list[Contact]
) -> Iterator[tuple[list[list[Cell]], list[Contact]]]:
    """Each set of islands that have contacts only among themselves, with those contacts, numbered afresh."""
    contacts_with: list[list[Contact]] = [[] for _ in islands]
    for contact in contacts:
        for island in {island for island, _ in contact[1]}:
            contacts_with[island].append(contact)
    seen: set[int] = set()
    for first in range(len(islands)):
        if first in seen:
            continue
        members, numbers, own = [first], {first: 0}, []
        for member in members:
            for table, shares in contacts_with[member]:
                for island, _ in shares:
                    if island not in numbers:
                        numbers[island] = len(members)
                        members.append(island)
                if member == shares[0][0]:
                    own.append((table, [(numbers[island], bits) for island, bits in shares]))
        seen.update(members)
        yield [islands[member] for member in members], own


def _joined(islands: list[list[Cell]], grouping: tuple[int, ...]) -> Iterable[list[Cell]]:
    cells = (cell for island in islands for cell in island)
    return grouped(cells, (group for island, group in zip(islands, grouping, strict=True) for _ in island))


def _own_lap(group: Iterable[Cell], grid: Grid, phased: PhasedRule, effort: Effort) -> tuple[int, int]:
    """After how many generations an object is back, and how far along a tube it is then."""
    cells = sorted(group)
    lineage, shape, period = lineage_on(grid, cells, phased), shape_of(cells), 0
    while True:
        effort.check()
        lineage.step()
        period += 1
        assert lineage.population, "a group that needs no other comes back with the whole"
        if lineage.population == len(cells) and phased.after(period) == phased:
            now = sorted(lineage.cells())
            right, down = now[0][0] - cells[0][0], now[0][1] - cells[0][1]
            if (right, down) == along(grid, right + down) and shape_of(now) == shape:
                return period, right + down


def _plane_code(
    cells: list[Cell], period: int, grid: Grid, phased: PhasedRule, window: int, effort: Effort
) -> str | None:
    """The apgcode of the cells, if they can be laid on the plane to repeat with the same populations."""

    def agrees(populations: Iterable[int], generations: int) -> bool:
        on_grid = _populations(lineage_on(grid, cells, phased), effort)
        return all(islice(map(operator.eq, on_grid, populations), generations))

    for unfolded in unfoldings(cells, grid):
        shape = shape_of(sorted(unfolded))
        if agrees(_populations(phased.lineage(shape), effort), window):  # or a long look might be wasted
            code, populations = _code_and_populations(shape, phased, window)
            if code and period % len(populations) == 0 and agrees(cycle(populations), period):
                return code
    return None


def _populations(lineage: Lineage, effort: Effort) -> Iterator[int]:
    while True:
        effort.check()
        yield lineage.population
        lineage.step()


@functools.lru_cache(maxsize=256)
def _code_and_populations(shape: Shape, phased: PhasedRule, window: int) -> tuple[str | None, list[int]]:
    orbit = find_orbit(shape, phased, window)
    return (None, []) if orbit is None else (code_of_orbit(orbit), list(map(len, orbit.phases)))


def _grid_code(lap: Lap, max_period: int, effort: Effort) -> str | None:
    """What stands for the apgcode of an object that cannot live on the plane: its kind, but no cells."""
    period, moves = lap.period, bool(lap.move)
    if period > 1 and grid_of(lap.start).kind == "torus":  # it may be travelling round
        period, move = least_recurrence(lap.start, period, effort)
        moves = any(move)
    if period > max_period:
        return None
    return "zz_" + prefix(period, lap.start.population, moves=moves).removeprefix("x")
