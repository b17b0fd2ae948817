"""Sorting a pattern into objects that recur when left alone.

Cells that touch make an *island*, and most islands are objects. One that does not recur is a *piece*. Its
object is usually all that it is about to come near. If that fails, because a collision is coming, it is tried
with more and more of its neighbours. Or else it holds a small spaceship that has just reached something.
Failing those, its object may have a long period, which `identify` has to prove.
"""

import copy
import functools
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations, islice, product

import attrs

from hashlife._bridge import tree_of
from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import abbreviated, cell_text
from hashlife._support.rect import Rect
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector, box_of, first_cell, grown, with_cells, with_states
from hashlife.analysis.tracing._envelope import envelope
from hashlife.building._fleets import Fleet
from hashlife.building._motion import WINDOWS, Motion, Motions, Shape, long_motion
from hashlife.building._plane import on_plane, overlaps, wrapped
from hashlife.core import Cell
from hashlife.formats._api import loads
from hashlife.pattern import Pattern
from hashlife.rules import Rule, transition_of

_GAPS = (2, 3, 4, 6, 8, 12)  # the widest between the pieces of an object that is about to collide, in turn
_MARGIN = 32  # round a torus, for the pieces of an object that lies across its edge
_MAX_LOOK_AHEAD = 512
_MAX_GROWTH = 1024  # in cells, beyond twice the first population
_MAX_GROUP_CELLS = 2**14
_MAX_SUBSETS = 64
_MAX_SPLITS = 64
_MAX_SPLIT_CELLS = 128
_SHIPS = ("bo$2bo$3o!", "bo2bo$o$o3bo$4o!", "3bo$bo3bo$o$o4bo$5o!", "3b2o$bo4bo$o$o5bo$6o!")
_SHIP_REACH = 20


def sortings(pattern: Pattern, effort: Effort) -> Iterator[list[Fleet]]:
    """Ways to sort a pattern into fleets, the likeliest first. Raises ArgumentError if there is none."""
    plane = on_plane(pattern, 3 * _MARGIN)
    motions = Motions(plane, pattern.population, effort)
    first, is_sorted = _Sorting(plane, pattern.rule, motions, effort), False
    # Each try is a sorting, and a ship to set apart in a copy of it.
    tries: list[tuple[_Sorting, Pattern | None]] = [(first, None)]
    for _ in range(_MAX_SPLITS):
        sorting, ship = tries.pop()
        if ship:
            sorting = copy.copy(sorting)
            sorting.set_apart(ship)
        if island := sorting.stuck_island():
            tries += [(sorting, ship) for ship in sorting.ships_near(island)]
        else:
            is_sorted = True
            yield sorting.fleets()
        if not tries or motions.is_spent:
            break
    if is_sorted:
        return
    motions.renew()
    while stuck := first.stuck_island():
        if not first.join_by_long_period(stuck):
            raise _no_object(box_of(wrapped(tree_of(stuck), pattern)))
    yield first.fleets()


def _no_object(box: Rect) -> ArgumentError:
    return ArgumentError(
        f"cannot rewind: the cells in the {abbreviated(box.width)}×{abbreviated(box.height)} box at "
        f"{cell_text(box.x, box.y)} are not part of any still life, oscillator or spaceship that could be "
        "found"
    )


@attrs.define(eq=False)
class _Part:
    """An island, or several that make an object."""

    cells: list[Cell]
    motion: Motion | None = None

    @functools.cached_property
    def box(self) -> Rect:
        xs, ys, _ = zip(*self.cells, strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


_Groups = Iterator[tuple[list[_Part], int]]  # each with the longest period to look for

# A spaceship near a piece is more likely to be passing than to belong, and so is another whole object.
_KINDS: list[Callable[[_Part], bool]] = [
    lambda part: not part.motion,
    lambda part: not part.motion or part.motion.move == (0, 0),
    lambda part: True,
]


class _Sorting:
    """The islands of some cells that were put on the plane from `rule`, and some ships set apart."""

    def __init__(self, cells: Pattern, rule: Rule, motions: Motions, effort: Effort) -> None:
        self._rule, self._motions, self._effort = rule, motions, effort
        self._whole = self._cells = cells  # with the ships, and without
        self._reach = transition_of(rule).range
        self._regions: dict[tuple[int, int], dict[Vector, list[Vector]]] = {}
        self._parts = dict.fromkeys(self._islands(cells))
        self._remains: list[_Part] = []  # of the parts that the last ship was taken from

    def set_apart(self, ship: Pattern) -> None:
        """Make a ship a part of its own, and leave any sorting that this is a copy of as it was."""
        touched = self._parts_with(ship.cells())
        rest = with_states(ship, (cell for part in touched for cell in part.cells)) - ship
        self._cells, self._remains = self._cells - ship, self._islands(rest)
        self._parts, self._owners = dict(self._parts), dict(self._owners)
        self._replace(touched, [*self._remains, self._part(ship)])

    def stuck_island(self) -> Pattern | None:
        """An island that belongs to no object, or None once every piece has been joined to its object."""
        # If the last ship was wrongly set apart, its remains show that soonest.
        for parts, groups in (self._remains, self._near_groups), (self._parts, self._groups):
            pieces = [part for part in parts if not part.motion and self._is_near_grid(part, _MARGIN)]
            for piece in sorted(pieces, key=lambda part: len(part.cells), reverse=True):
                if piece in self._parts and not self._join(groups(piece)):
                    return with_states(self._cells, piece.cells)
        return None

    def join_by_long_period(self, island: Pattern) -> bool:
        """Whether an island and all that it will come near are proved an object. If so, they are one part."""
        later = self._effort.advance(self._whole, _MAX_LOOK_AHEAD)
        if later.population > 2 * self._whole.population + _MAX_GROWTH:  # it is too costly to look further
            return False
        group = self._in_region(self._owners[first_cell(island)], WINDOWS[-1], 2)
        cells = [cell for part in group for cell in part.cells]
        # The period of the whole is for the caller to look for.
        if len(group) < len(self._parts) and (
            motion := long_motion(with_states(island, cells), self._effort)
        ):
            self._replace(group, [_Part(cells, motion)])
            return True
        return False

    def ships_near(self, island: Pattern) -> Iterator[Pattern]:
        """Each common spaceship among the cells round a small island that has some cells of a piece."""
        if island.population > _MAX_SPLIT_CELLS:
            return
        near = set(self._cells.crop(grown(box_of(island), _SHIP_REACH)).cells())
        for shape, (right, down) in product(_common_ships(), sorted(near)):
            if all((x + right, y + down) in near for x, y in shape):
                cells = [(x + right, y + down) for x, y in shape]
                ship = self._cells & with_cells(island, cells)
                is_caught = not all(part.motion for part in self._parts_with(cells))
                if is_caught and self._motion_of(list(ship.states()), WINDOWS[0]):
                    yield ship

    def fleets(self) -> list[Fleet]:
        by_motion: dict[Motion, dict[Shape, list[Vector]]] = {}
        for part in self._parts:
            if part.motion and self._is_near_grid(part, 0):
                shape, place = self._shape(part.cells)
                by_motion.setdefault(part.motion, {}).setdefault(shape, []).append(place)
        return [
            Fleet(motion, [(with_states(self._cells, shape), places) for shape, places in shapes.items()])
            for motion, shapes in by_motion.items()
        ]

    def _islands(self, cells: Pattern) -> list[_Part]:
        return [self._part(island) for island in cells.components(self._reach, cancel=self._effort)]

    def _part(self, cells: Pattern) -> _Part:
        self._effort.check()
        listed = list(cells.states())
        return _Part(listed, self._motion_of(listed, WINDOWS[0]))

    def _replace(self, old: list[_Part], new: list[_Part]) -> None:
        self._owners.update({(x, y): part for part in new for x, y, _ in part.cells})
        for part in old:
            del self._parts[part]
        self._parts.update(dict.fromkeys(new))

    def _join(self, groups: _Groups) -> bool:
        """Whether any of the groups is an object. The first such is made one part."""
        for group, window in groups:
            if self._motions.is_spent:
                break
            cells = [cell for part in group for cell in part.cells]
            if 0 < len(cells) <= _MAX_GROUP_CELLS and (motion := self._motion_of(cells, window)):
                self._replace(group, [_Part(cells, motion)])
                return True
        return False

    def _groups(self, piece: _Part) -> _Groups:
        """Groups that may be the piece's object."""
        for window in WINDOWS:
            for distance in 1, 2:
                yield self._in_region(piece, min(window, _MAX_LOOK_AHEAD), distance), window
        yield list(self._parts), WINDOWS[1]
        yield from self._near_groups(piece)

    def _near_groups(self, piece: _Part) -> _Groups:
        """Groups that may be the piece's object if that is about to collide."""
        for window in WINDOWS[:2]:
            yield [piece], window
            for gap in _GAPS:
                yield from ((self._chained(piece, gap, kind), window) for kind in _KINDS)
                if gap <= 3 and window == WINDOWS[0]:
                    near = self._neighbours(piece, gap)
                    subsets = chain.from_iterable(combinations(near, size) for size in range(1, len(near)))
                    yield from (([piece, *subset], window) for subset in islice(subsets, _MAX_SUBSETS))

    def _in_region(self, piece: _Part, generations: int, distance: int) -> list[_Part]:
        """The parts in the piece's component of the envelope of all the cells."""
        if (generations, distance) not in self._regions:
            regions = self._regions[generations, distance] = {}
            used = envelope(self._whole, generations, cancel=self._effort) | self._whole  # with any marks
            for component in used.components(distance * self._reach, cancel=self._effort):
                region = list((component & self._whole).cells())
                regions.update(dict.fromkeys(region, region))
        return self._parts_with(self._regions[generations, distance][piece.cells[0][:2]])

    def _chained(self, piece: _Part, gap: int, kind: Callable[[_Part], bool]) -> list[_Part]:
        """The parts of a kind that such gaps link to the piece, or none if they have too many cells."""
        group, seen, cell_count = [piece], {piece}, 0
        for part in group:
            cell_count += len(part.cells)
            if cell_count > _MAX_GROUP_CELLS:
                return []
            more = [other for other in self._neighbours(part, gap) if other not in seen and kind(other)]
            group += more
            seen.update(more)
        return group

    def _neighbours(self, part: _Part, gap: int) -> list[_Part]:
        """The other parts that come within `gap` of a part's box."""
        self._effort.check()
        near = self._cells.crop(grown(part.box, gap * self._reach)).cells()
        return [other for other in self._parts_with(near) if other is not part]

    def _parts_with(self, cells: Iterable[Vector]) -> list[_Part]:
        return list(dict.fromkeys(map(self._owners.__getitem__, cells)))

    @functools.cached_property
    def _owners(self) -> dict[Vector, _Part]:
        return {(x, y): part for part in self._parts for x, y, _ in part.cells}

    def _motion_of(self, cells: list[Cell], window: int) -> Motion | None:
        return self._motions.of(self._shape(cells)[0], window)

    def _shape(self, cells: list[Cell]) -> tuple[Shape, Vector]:
        """The shape of some cells, and the move that puts it back."""
        cells = sorted(cells)
        left, top, _ = cells[0]
        left -= not transition_of(self._rule).is_same_when_shifted(left, top)
        return tuple([(x - left, y - top, state) for x, y, state in cells]), (left, top)

    def _is_near_grid(self, part: _Part, margin: int) -> bool:
        """Whether a part is within the margin of the grid. Further off, copies of a torus are cut short."""
        return self._rule.grid is None or overlaps(grown(part.box, margin), self._rule.grid)


@functools.cache
def _common_ships() -> list[tuple[Vector, ...]]:
    """Each phase and orientation of Life's smallest spaceships, from a cell, the largest last."""
    shapes = set()
    for text, phase in product(_SHIPS, range(4)):
        for ship in loads(text).advance(phase).orientations():
            left, top = min(ship.cells())
            shapes.add(tuple(sorted((x - left, y - top) for x, y in ship.cells())))
    return sorted(shapes, key=lambda shape: (len(shape), shape))
