"""Which cells somebody means when they click on an object.

Cells that touch make a *piece*, and an object may have many: a pulsar has twelve. So the piece that was
clicked is run alone, and takes in each piece that would have changed its course, until the group repeats.
A spaceship on its way to an eater is no part of it, and nor is anything that does not end up repeating.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from itertools import islice
from operator import or_
from typing import NamedTuple

from hashlife._support.errors import LimitError
from hashlife._support.rect import Rect
from hashlife.analysis._geometry import agreeing, first_cell, grown
from hashlife.analysis._states import reduced
from hashlife.pattern import Pattern
from hashlife.player.editing._cells import box_of, lifted, moved, placed
from hashlife.player.view._camera import Cell
from hashlife.rules import phase_at, transition_of

_GENERATIONS = 64  # the longest period that is looked for
_SURROUNDINGS = 64  # cells on each side of the piece that was clicked
_NEARBY = 10  # how far from a spark, or from a dead cell inside it, the rest of an object is looked for
_MAX_NEARBY_PIECES = 8
_MAX_CELLS = 2**18  # in the square that is cut into pieces
# A click must be answered at once, and the same way on any machine. So work is counted, in cells stepped.
_MAX_WORK = 1_500_000
_WORK_OF_A_STEP = 400


def object_at(pattern: Pattern, cell: Cell) -> Pattern | None:
    """The cells of the object that has this cell, or surrounds it. Marks are no part of any object."""
    # Far from the origin a tree is deep, and every step is slow. An even move keeps a rule's lattice.
    right, down = (part - part % 2 for part in cell)

    def live_in(rect: Rect) -> Pattern:
        cells = lifted(pattern, moved(rect, right, down)).shift(-right, -down)
        return reduced(cells).replace(generation=phase_at(pattern.rule, pattern.generation))

    near, reach = (cell[0] - right, cell[1] - down), transition_of(pattern.rule).range
    piece = _touching(live_in, near, reach)
    search = _Search(live_in(grown(box_of(piece) if piece else Rect(*near, 1, 1), _SURROUNDINGS)), reach)
    found = search.object_at(near) or (piece and _touching(live_in, near, 2 * reach))
    return pattern & placed(found.shift(right, down), pattern) if found else None


def _touching(live_in: Callable[[Rect], Pattern], cell: Cell, distance: int) -> Pattern | None:
    """The cells that steps of at most `distance` lead to from a live cell, however far they go."""
    spot, margin = Rect(*cell, 1, 1), max(16, 4 * distance)
    while cell in (cells := live_in(grown(spot, margin))):
        if cells.population > _MAX_CELLS:
            raise LimitError("those cells are joined to too many others: drag a rectangle round them")
        piece = next(
            piece for piece in cells.components(distance, max_components=_MAX_CELLS) if cell in piece
        )
        if piece.crop(grown(spot, margin - distance)) == piece:
            return piece
        margin *= 4
    return None


class _OutOfWorkError(Exception):
    pass


class _Repeat(NamedTuple):
    cells: Pattern
    """The group, with any sparks that it lacked."""
    stays_put: bool
    """Whether it neither moves nor emits, and so may be a bit of a larger object."""


class _Search:
    """The search for one object among the cells around it."""

    def __init__(self, cells: Pattern, reach: int) -> None:
        self._cells, self._reach = cells, reach
        self._stride = transition_of(cells.rule).phase_count
        self._future = [cells]
        self._pieces: list[Pattern] = []
        self._work = 0

    def object_at(self, cell: Cell) -> Pattern:
        """The cells of any repeating object that has this cell, or has it in its box if it is dead.

        Nearby pieces are tried too, since a spark leads nowhere, and may even look like a blinker.
        """
        best = self._cells - self._cells
        with suppress(_OutOfWorkError):
            self._spend(self._cells)
            self._pieces = self._cells.components(self._reach, max_components=_MAX_WORK)
            for piece in self._nearest(cell)[:_MAX_NEARBY_PIECES]:
                if piece <= best or _distance(cell, box_of(piece)) > _NEARBY:
                    continue
                for found in self._objects_from(piece):
                    if best <= found and cell in (found if cell in self._cells else box_of(found)):
                        best = found
        return best

    def _objects_from(self, piece: Pattern) -> Iterator[Pattern]:
        """Ever larger groups that hold a piece and repeat."""
        group, last = piece, None
        while True:
            alone = list(self._generations(group))
            repeat = self._repeat(alone)
            meeting = self._first_meeting(alone, self._future)
            # Pieces that act on each other at once are not apart, even if each would repeat alone.
            is_apart = meeting is None or meeting[0] > 1
            # What was taken in may turn out to be no more than a neighbour.
            if repeat and is_apart and (last is None or self._first_meeting(last, alone)):
                yield repeat.cells
                last = alone
            if meeting is None or (repeat and is_apart and not repeat.stays_put):
                return
            other = self._cause(group, *meeting)
            if other is None or (is_apart and self._is_spaceship(other)):
                return
            group |= other

    def _generations(self, cells: Pattern) -> Iterator[Pattern]:
        yield cells
        for _ in range(_GENERATIONS):
            yield (cells := self._advance(cells, 1))

    def _repeat(self, phases: list[Pattern]) -> _Repeat | None:
        """How a group repeats, given its generations, if it does and no cell of it is left over."""
        group, seen = phases[0], dict[Pattern, int]()
        for time, phase in islice(enumerate(phases), 0, None, self._stride):
            if (box := phase.bbox) is None:
                return None
            if (before := seen.setdefault(phase.shift(-box.x, -box.y), time)) < time:
                period, then = time - before, box_of(phases[before])
                laps, right, down = time // period, box.x - then.x, box.y - then.y
                cells = phases[laps * period].shift(-laps * right, -laps * down)
                if group <= cells <= self._cells:
                    return _Repeat(cells, stays_put=not (right or down))
                break
        # A gun is all there again after each period, beside what it has emitted.
        for period in range(self._stride, _GENERATIONS // 2 + 1, self._stride):
            if (
                group <= phases[period]
                and group <= phases[2 * period]
                and phases[period] != phases[2 * period]
            ):
                gun = agreeing(phases[period], self._cells).crop(box_of(group))
                return _Repeat(reduce(or_, (piece for piece in self._pieces if piece & gun)), stays_put=False)
        return None

    def _first_meeting(self, alone: list[Pattern], whole: list[Pattern]) -> tuple[int, Cell] | None:
        """When and where a group first meets the rest of a whole.

        Both are given as their generations, and those of the whole are added to as they are needed.
        """
        others = whole[0] - alone[0]
        for time, rest in enumerate(self._generations(others) if others else ()):
            if time == len(whole):
                whole.append(self._advance(whole[-1], 1))
            apart, together = alone[time] | rest, whole[time]
            if apart != together:
                return time, first_cell((apart | together) - agreeing(apart, together))
        return None

    def _cause(self, group: Pattern, time: int, place: Cell) -> Pattern | None:
        """The nearest piece without which the other cells would not have come to a meeting as they did."""
        spot = Rect(*place, 1, 1)
        others = (self._cells - group).crop(grown(spot, time * self._reach))

        def arrivals(cells: Pattern) -> Pattern:
            return self._advance(cells, time - 1).crop(grown(spot, self._reach))

        expected = arrivals(others)
        pieces = (piece for piece in self._nearest(place) if piece & others)
        return next((piece for piece in pieces if arrivals(others - piece) != expected), None)

    def _is_spaceship(self, piece: Pattern) -> bool:
        repeat = self._repeat(list(self._generations(piece)))
        return repeat is not None and not repeat.stays_put

    def _nearest(self, cell: Cell) -> list[Pattern]:
        """The pieces, starting with any that has the cell."""

        def remoteness(piece: Pattern) -> int:
            distance = _distance(cell, box_of(piece))
            return distance or -(cell in piece)

        return sorted(self._pieces, key=remoteness)

    def _advance(self, cells: Pattern, generations: int) -> Pattern:
        self._spend(cells, generations)
        return cells.advance(generations)

    def _spend(self, cells: Pattern, generations: int = 1) -> None:
        self._work += (_WORK_OF_A_STEP + cells.population * generations) * self._reach
        if self._work > _MAX_WORK:
            raise _OutOfWorkError


def _distance(cell: Cell, box: Rect) -> int:
    x, y = cell
    return max(box.x - x, x - (box.x + box.width - 1), box.y - y, y - (box.y + box.height - 1), 0)
