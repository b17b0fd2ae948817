"""Sorting a pattern into objects that recur when left alone, so that each can be taken back in time.

Cells that touch make an *island*. Most islands are objects. One that does not recur is a piece of an object,
and is tried with more and more of its neighbours; or else it is a glider that has just reached something.
"""

import functools
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, combinations, islice
from typing import NamedTuple

import attrs

from hashlife._bridge import phase_of
from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import abbreviated
from hashlife._support.rect import Rect
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector, box_of, grown, with_cells
from hashlife.analysis.identify._recurrence import move_between
from hashlife.building._gliders import glider_shapes
from hashlife.building._plane import on_plane, overlaps
from hashlife.building._recurring import Lookout
from hashlife.core import Cell
from hashlife.pattern import Pattern
from hashlife.rules import Rule, transition_of

_WINDOWS = (16, 256, 4096)  # the longest periods that are looked for, in turn
_GAPS = (2, 3, 4, 6, 8, 12, 16, 24, 32)  # the widest between the pieces of an object, in turn
_MAX_WORK = 2**22  # the cells of a group, times the generations for which it is watched
_MAX_SUBSETS = 64
_MAX_SPLITS = 128
_MAX_SPLIT_CELLS = 128
_MAX_CACHED_CELLS = 256


class Motion(NamedTuple):
    """A period, and the move in it."""

    period: int
    move: Vector


class NotPeriodicError(ArgumentError):
    """An island is part of no object that was found."""

    def __init__(self, island: Pattern) -> None:
        box = box_of(island)
        super().__init__(
            f"cannot rewind: the cells in the {abbreviated(box.width)}×{abbreviated(box.height)} box at "
            f"({abbreviated(box.x)}, {abbreviated(box.y)}) are not part of any still life, oscillator or "
            "spaceship that could be found"
        )


@attrs.frozen(eq=False)
class Fleet:
    """Objects of one motion. Each of the `members` is some cells, and the moves that put copies in place."""

    motion: Motion
    members: list[tuple[Pattern, list[Vector]]]
    _phases: dict[int, Pattern] = attrs.field(factory=dict, init=False)

    def before(self, generations: int, effort: Effort) -> Pattern:
        """The cells so many generations ago, if each object was alone."""
        laps, phase = divmod(-generations, self.motion.period)
        if phase not in self._phases:
            copies = (_copies(effort.advance(cells, phase), moves) for cells, moves in self.members)
            self._phases[phase] = functools.reduce(Pattern.__or__, copies)
        return self._phases[phase].shift(laps * self.motion.move[0], laps * self.motion.move[1])


def as_fleet(pattern: Pattern, motion: Motion) -> Fleet:
    return Fleet(motion, [(pattern, [(0, 0)])])


def motion_of(pattern: Pattern, window: int, effort: Effort) -> Motion | None:
    """The motion of a pattern, unless it is not seen to recur within `window` generations."""
    box, now, lookout = box_of(pattern), pattern, Lookout(pattern)
    for period in range(1, window + 1):
        now = effort.advance(now, 1)
        if (move := move_between(pattern, now)) is not None:
            return Motion(period, move)
        if lookout.see(now) or (period % 32 == 0 and has_fallen_apart(box, now)):
            break
    return None


def sortings(pattern: Pattern, effort: Effort) -> Iterator[list[Fleet]]:
    """Ways to sort a pattern into fleets, the likeliest first. Raises NotPeriodicError if there is none."""
    plane = on_plane(pattern, 3 * _GAPS[-1])
    for windows in _WINDOWS[:1], _WINDOWS:
        stuck: Pattern | None = None
        is_sorted = False
        # Each try is some cells, and the gliders that were taken out of them.
        tries: list[tuple[Pattern, list[Pattern]]] = [(plane, [])]
        for _ in range(_MAX_SPLITS):
            if not tries:
                break
            cells, gliders = tries.pop()
            sorting = _Sorting(cells, gliders, pattern.rule, effort)
            if island := sorting.stuck_island(windows):
                stuck = stuck or island
                tries += [(cells - glider, [*gliders, glider]) for glider in _gliders_within(island)]
            else:
                is_sorted = True
                yield sorting.fleets()
        if is_sorted:
            return
    assert stuck is not None
    raise NotPeriodicError(stuck)


@attrs.define(eq=False)
class _Part:
    """An island, or several that make an object."""

    cells: list[Cell]
    motion: Motion | None = None

    @property
    def box(self) -> Rect:
        xs, ys, _ = zip(*self.cells, strict=True)
        return Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)


class _Sorting:
    """The islands of some cells that were put on the plane from `rule`, and some gliders set apart."""

    def __init__(self, cells: Pattern, gliders: list[Pattern], rule: Rule, effort: Effort) -> None:
        self._cells, self._rule, self._effort = cells, rule, effort
        self._reach = transition_of(rule).range
        self._motions: dict[tuple[tuple[Cell, ...], int], Motion | None] = {}
        self._parts: dict[_Part, None] = {}
        for island in chain(cells.components(self._reach), gliders):
            part = _Part(list(island.states()))
            part.motion = self._motion([part], _WINDOWS[0])
            self._parts[part] = None

    def stuck_island(self, windows: Iterable[int]) -> Pattern | None:
        """An island that belongs to no object, or None once every piece has been joined to its object."""
        pieces = [part for part in self._parts if not part.motion and self._is_near_grid(part, _GAPS[-1])]
        for piece in sorted(pieces, key=lambda part: len(part.cells), reverse=True):
            if piece in self._parts and not any(self._join(piece, window) for window in windows):
                return self._pattern(piece.cells)
        return None

    def fleets(self) -> list[Fleet]:
        by_motion: dict[Motion, dict[tuple[Cell, ...], list[Vector]]] = {}
        for part in self._parts:
            if part.motion and self._is_near_grid(part, 0):
                shape, place = self._shape(part.cells)
                by_motion.setdefault(part.motion, {}).setdefault(shape, []).append(place)
        return [
            Fleet(motion, [(self._pattern(shape), places) for shape, places in shapes.items()])
            for motion, shapes in by_motion.items()
        ]

    def _join(self, piece: _Part, window: int) -> bool:
        """Whether the piece has been joined into an object that recurs within the window."""
        for group in self._groups(piece, window):
            if motion := self._motion(group, window):
                whole = _Part([cell for part in group for cell in part.cells], motion)
                for part in group:
                    del self._parts[part]
                self._parts[whole] = None
                self._owners.update(dict.fromkeys(((x, y) for x, y, _ in whole.cells), whole))
                return True
        return False

    def _groups(self, piece: _Part, window: int) -> Iterator[list[_Part]]:
        """Groups that may be the piece's object.

        A spaceship nearby is more likely to be passing than to belong, and so is another whole object.
        """
        kinds: list[Callable[[_Part], bool]] = [
            lambda part: not part.motion,
            lambda part: not part.motion or part.motion.move == (0, 0),
            lambda part: True,
        ]
        yield [piece]
        for gap in _GAPS:
            for kind in kinds:
                if group := self._chained(piece, gap, kind, _MAX_WORK // window):
                    yield group
            if gap <= 3 and window == _WINDOWS[0]:
                near = self._neighbours(piece, gap)
                subsets = chain.from_iterable(combinations(near, size) for size in range(1, len(near)))
                yield from ([piece, *subset] for subset in islice(subsets, _MAX_SUBSETS))

    def _chained(self, piece: _Part, gap: int, kind: Callable[[_Part], bool], max_cells: int) -> list[_Part]:
        """The parts of a kind that such gaps link to the piece, or none if they have too many cells."""
        group, seen, cell_count = [piece], {piece}, 0
        for part in group:
            cell_count += len(part.cells)
            if cell_count > max_cells:
                return []
            more = [other for other in self._neighbours(part, gap) if other not in seen and kind(other)]
            group += more
            seen.update(more)
        return group

    def _neighbours(self, part: _Part, gap: int) -> list[_Part]:
        """The other parts that come within `gap` of a part's box."""
        self._effort.check()
        near = self._cells.crop(grown(part.box, gap * self._reach)).cells()
        return [other for other in dict.fromkeys(map(self._owners.__getitem__, near)) if other is not part]

    @functools.cached_property
    def _owners(self) -> dict[Vector, _Part]:
        return {(x, y): part for part in self._parts for x, y, _ in part.cells}

    def _motion(self, group: list[_Part], window: int) -> Motion | None:
        shape, _ = self._shape([cell for part in group for cell in part.cells])
        if (shape, window) not in self._motions:
            if len(shape) <= _MAX_CACHED_CELLS and window == _WINDOWS[0] and self._reach == 1:
                motion = _common_motion(shape, self._cells.rule, phase_of(self._cells))
            else:
                window_afforded = min(window, max(_MAX_WORK // len(shape), _WINDOWS[0]))
                motion = motion_of(self._pattern(shape), window_afforded, self._effort)
            self._motions[shape, window] = motion
        return self._motions[shape, window]

    def _shape(self, cells: list[Cell]) -> tuple[tuple[Cell, ...], Vector]:
        """The cells in order and near the origin, and the move that puts them back."""
        cells = sorted(cells)
        left, top, _ = cells[0]
        left -= not transition_of(self._rule).is_same_when_shifted(left, top)
        return tuple([(x - left, y - top, state) for x, y, state in cells]), (left, top)

    def _pattern(self, cells: Iterable[Cell]) -> Pattern:
        like = self._cells
        states = {(x, y): state for x, y, state in cells}
        return Pattern(states, like.rule, generation=like.generation, engine=like.engine)

    def _is_near_grid(self, part: _Part, margin: int) -> bool:
        """Whether a part is within the margin of the grid. Further off, copies of a torus are cut short."""
        return self._rule.grid is None or overlaps(grown(part.box, margin), self._rule.grid)


@functools.lru_cache(maxsize=4096)
def _common_motion(shape: tuple[Cell, ...], rule: Rule, phase: int) -> Motion | None:
    """The motion of a small shape in the first window. Scripts meet the same few again and again."""
    pattern = Pattern({(x, y): state for x, y, state in shape}, rule, generation=phase)
    return motion_of(pattern, _WINDOWS[0], Effort(None, None))


def has_fallen_apart(box: Rect, now: Pattern) -> bool:
    """Whether cells that began in a box have died, or have spread further than an object's do."""
    spread = now.bbox
    return spread is None or max(spread.width, spread.height) > 2 * max(box.width, box.height) + 64


def _gliders_within(island: Pattern) -> list[Pattern]:
    """Each set of a small island's cells that has a glider's shape."""
    if island.population > _MAX_SPLIT_CELLS:
        return []
    cells = set(island.cells())
    laid = (
        [(x + right, y + down) for x, y in shape]
        for shape in glider_shapes(island.rule)
        for right, down in cells
    )
    return [island & with_cells(island, glider) for glider in laid if cells.issuperset(glider)]


def _copies(cells: Pattern, moves: list[Vector]) -> Pattern:
    if len(moves) == 1:
        return cells.shift(*moves[0])
    listed = list(cells.states())
    states = {(x + right, y + down): state for right, down in moves for x, y, state in listed}
    return Pattern(states, cells.rule, generation=cells.generation, engine=cells.engine)
