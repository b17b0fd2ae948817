"""One pattern on tiles, from a tree and back to one."""

from collections.abc import Iterable
from typing import TypeAlias

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.hashlife.core.kernel.circuit import Circuit
from cython.cimports.hashlife.core.kernel.tile import MARGIN, TILE_SIDE
from cython.cimports.hashlife.core.store.reservation import Reservation
from cython.cimports.hashlife.core.tiles.copies import SheetCopy, copy_of
from cython.cimports.hashlife.core.tiles.cutting import as_tree
from cython.cimports.hashlife.core.tiles.joins import Joins
from cython.cimports.hashlife.core.tiles.layout import FIRST_TILE
from cython.cimports.hashlife.core.tiles.loading import load
from cython.cimports.hashlife.core.tiles.recurrence import Recurrence
from cython.cimports.hashlife.core.tiles.rounds import Rounds
from cython.cimports.hashlife.core.tiles.sheets import Sheets
from cython.cimports.hashlife.core.tiles.snapshot import Snapshot
from cython.cimports.hashlife.core.tiles.variety import Variety
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint64_t

from hashlife._support.cancelling import Check
from hashlife.core.tiles.sheets import FAR

Span: TypeAlias = "tuple[int, int] | None"
"""The first and last column or row of something on the plane, or None if it goes on for ever."""

Join: TypeAlias = "tuple[Span, Span, bool, int, int, int]"
"""Cells that are also seen beyond an edge: their columns and rows, and the rest of `Join` in `joins.pxd`."""

LONGEST_ROUND = MARGIN
JOBS_PER_SLICE = cython.declare(uint64_t, 2**14)  # a millisecond or two of Life


class Tiles:
    """The cells of a tree, to be stepped under a circuit. Raises NoRoomError, as `advance` does.

    `grid` is None for the open plane. Otherwise its `joins` reach `longest_round` cells beyond its edges, and
    with no joins it has walls. `work` counts the jobs that are done, each weighted by the circuit's cost.
    """

    def __init__(
        self,
        tree: Tree,
        circuit: Circuit,
        grid: tuple[Span, Span] | None,
        joins: Iterable[Join],
        longest_round: int,
        check: Check,
    ) -> None:
        columns, rows = grid or (None, None)
        x, y = (tree.bounds or (0, 0))[:2]
        # With a margin before it, a grid of up to 40×40 and its copies fit in one tile.
        x, y = columns[0] if columns else x, rows[0] if rows else y
        self._origin = x - MARGIN - TILE_SIDE * int(FIRST_TILE), y - MARGIN - TILE_SIDE * int(FIRST_TILE)
        self.work = self.generation = 0
        self._store, self._longest_round = tree.store, longest_round
        self._sheets = Sheets(circuit.wiring.depth, self._box(columns, rows), Reservation(tree.store))
        self._rounds = Rounds(self._sheets, circuit, Joins(map(self._join, joins)) if grid else None)
        load(self._sheets, tree, self._origin, check)
        self._rounds.begin()

    def _box(self, columns: Span, rows: Span) -> tuple[int, int, int, int]:
        """The edges of these columns and rows, as the sheets have them."""
        west, east = (columns[0] - self._origin[0], columns[1] - self._origin[0]) if columns else (0, FAR)
        north, south = (rows[0] - self._origin[1], rows[1] - self._origin[1]) if rows else (0, FAR)
        return west, north, east, south

    def _join(self, join: Join) -> tuple[tuple[int, int, int, int], bool, int, int, int]:
        columns, rows, is_transposed, sign, right, down = join
        x, y = self._origin[::-1] if is_transposed else self._origin
        right, down = right + sign * x - self._origin[0], down + sign * y - self._origin[1]
        return self._box(columns, rows), is_transposed, sign, right, down

    @property
    def tile_count(self) -> int:
        return self._sheets.tile_count

    def sample_variety(self) -> Variety:
        """The counts of a sample of the jobs from now on."""
        self._variety = Variety()
        return self._variety

    def begin_step(self, seeks_recurrence: bool) -> None:
        """Forget any `period`, and say whether to look for one other than that of sleep."""
        self.period = self._round_count = 0
        self._recurrence = Recurrence(self._store) if seeks_recurrence else None

    def share_with(self, helper_count: int) -> None:
        """Have so many more threads help, until `end_step`."""
        self._rounds.helpers.start(helper_count)

    def end_step(self) -> None:
        self._rounds.helpers.stop()
        self._recurrence = None

    def close(self) -> None:
        """Give back the memory. Nothing may be asked of it afterwards."""
        self._sheets = self._rounds = None

    def round_length(self, generations: int) -> int:
        """The best length of round for a step. One that divides it lets tiles sleep on through the next."""
        for length in range(self._longest_round, 0, -1):
            if generations % length == 0 and generations // length <= generations // self._longest_round + 12:
                return length
        return self._longest_round

    def advance(self, generations: int, round_length: int) -> None:
        """Add to `generation` for a short while: at most `generations`, and none after finding `period`.

        If it raises NoRoomError, the cells are those of `generation`, and can go no further.
        """
        count: uint64_t = min(generations, 2**62)
        length: cython.int = min(generations, round_length)
        with cython.nogil:
            self._advance(count, length)
        PyErr_CheckSignals()

    def _advance(self, generations: uint64_t, length: cython.int) -> cython.int:
        end: uint64_t = self.work + JOBS_PER_SLICE
        had_period: cython.bint = self.period != 0
        while (
            generations >= cython.cast(uint64_t, length)
            and self.work < end
            and (had_period or not self.period)
        ):
            self._rounds.take(length)
            if self._variety is not None:
                self._variety.sample(self._sheets, self._rounds.job_count)
            self.work += self._rounds.job_count * self._rounds.circuit.cost + 1
            self.generation += length
            generations -= length
            self._round_count += 1
            if not had_period and self._rounds.is_asleep(length):
                self.period = 2 * length
            elif not had_period and self._recurrence is not None and self._round_count % 2 == 0:
                self.period = self._recurrence.period(self._sheets, 2 * length)
        return 0

    def cells(self, check: Check) -> Snapshot | Tree:
        """The present generation: as a snapshot, if the cap has room for one."""
        copy: SheetCopy = copy_of(self._sheets.now, self._store)
        return self.tree(check) if copy is None else Snapshot(copy, self._store, self._origin)

    def tree(self, check: Check) -> Tree:
        return as_tree(self._sheets.now, self._store, self._origin, check)
