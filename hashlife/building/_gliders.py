"""The free gliders of a pattern, by direction, lane and timing, and the pattern of such gliders."""

import functools
import operator
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, cast

import attrs

from hashlife._bridge import tree_of, with_tree
from hashlife._support.errors import ArgumentError, LimitError, RuleError
from hashlife._support.limits import MAX_GLIDERS
from hashlife._support.numbers import abbreviated, as_int, to_decimal
from hashlife._support.progress import part_of
from hashlife._support.text import quoted
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector
from hashlife.analysis._subject import HasSubject, about, subject_of
from hashlife.building._plane import on_plane, within_grid, wrapped
from hashlife.core import Cell
from hashlife.core.cells.tuples import from_cells, iterate
from hashlife.core.objects.islands import MARK_TO_FIRST_CELL, marked_islands
from hashlife.core.tree.combining import combine
from hashlife.core.tree.one_state import cells_in_state
from hashlife.core.tree.shifting import shift
from hashlife.core.tree.state_map import with_new_states
from hashlife.core.tree.tree import Tree, empty_tree
from hashlife.engine import Engine, store_of
from hashlife.pattern import Pattern
from hashlife.rules import Rule, base_rule, transition_of, unbounded

PERIOD = 4
MOVES = {"NE": (1, -1), "NW": (-1, -1), "SE": (1, 1), "SW": (-1, 1)}
"""How far a glider of each direction flies in a period."""

# The cells of the glider that flies south-east with lane 0 and timing 0, in generations 0 to 3.
_PHASES = [
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)],
    [(0, 1), (2, 1), (1, 2), (2, 2), (1, 3)],
    [(2, 1), (0, 2), (2, 2), (1, 3), (2, 3)],
    [(1, 1), (2, 2), (3, 2), (1, 3), (2, 3)],
]
# The cosine and sine of the clockwise turn from south-east to each direction.
_TURNS = {"NE": (0, -1), "NW": (-1, 0), "SE": (1, 0), "SW": (0, 1)}
_READING_ORDER = operator.itemgetter(1, 0)
_FEW = 32  # gliders, which cost less to pick from a set of cells than to sort on the tree
_MARGIN = 12  # round a torus: enough for a glider that crosses its edge, and the cells that touch it


def _as_direction(direction: str) -> str:
    if direction not in MOVES:
        raise ArgumentError(f"a glider's direction is NE, NW, SE or SW, not {quoted(str(direction))}")
    return direction


@attrs.frozen(order=True)
class Glider(HasSubject):
    """A glider's whole flight, as three values that are the same at every generation.

    Turn the plane about (0, 0) until the glider flies south-east. If at generation g it is `bo$2bo$3o!` with
    the top left corner of its box at (x, y), then its `lane` is x - y and its `timing` is g - 4y. Gliders
    compare and sort by direction, lane and timing.
    """

    direction: str = attrs.field(converter=_as_direction)
    """Which way it flies: "NE", "NW", "SE" or "SW". North is up, and any other is an `ArgumentError`."""
    lane: int = attrs.field(converter=as_int, repr=to_decimal)
    """The diagonal that it flies along. A higher lane is further to the glider's left."""
    timing: int = attrs.field(converter=as_int, repr=to_decimal)
    """When it passes. A glider that comes 30 generations later has a timing that is 30 higher."""

    @property
    def pattern(self) -> Pattern:
        """Its five cells, where `gliders` found them.

        A glider that was made by hand or unpickled gives its cells at generation 0, under Life.
        """
        found_in = subject_of(self)
        if found_in is None:
            return salvo([self])
        cells = salvo([self], found_in.generation, found_in.rule, engine=found_in.engine)
        return with_tree(cells, tree_of(found_in & cells))  # with its states, but not the pattern's notes

    def to_dict(self) -> dict[str, object]:
        """The fields as plain values, as `hashlife gliders --json` lists them."""
        return {"direction": self.direction, "lane": self.lane, "timing": self.timing}


class _Shape(NamedTuple):
    """A glider with lane 0 and timing 0, in one of its first four generations."""

    cells: list[Vector]
    first: Vector  # in reading order
    mark: Vector  # where `marked_islands` marks it

    def counted_from(self, origin: Vector) -> tuple[Vector, ...]:
        return tuple((x - origin[0], y - origin[1]) for x, y in self.cells)


def _turned(cell: Vector, direction: str) -> Vector:
    (x, y), (cosine, sine) = cell, _TURNS[direction]
    return cosine * x - sine * y, sine * x + cosine * y


def _shape(direction: str, phase: int) -> _Shape:
    cells = [_turned(cell, direction) for cell in _PHASES[phase]]
    x, y = min(cells, key=_READING_ORDER)
    return _Shape(cells, (x, y), (x - MARK_TO_FIRST_CELL[0], y - MARK_TO_FIRST_CELL[1]))


_SHAPES = {direction: [_shape(direction, phase) for phase in range(PERIOD)] for direction in MOVES}
_FROM_FIRST_CELL = {
    (direction, phase): shape.counted_from(shape.first)
    for direction, shapes in _SHAPES.items()
    for phase, shape in enumerate(shapes)
}
_ALL_SHAPES = tuple(_FROM_FIRST_CELL.values())


def gliders(
    pattern: Pattern,
    *,
    max_gliders: int = MAX_GLIDERS,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> list[Glider]:
    """The free gliders of a pattern, in order of direction, lane and timing.

    A glider is free if no other cell touches it, and four generations later it has flown on and still none
    does.

    `progress` and `cancel` are as for `Pattern.advance`. Raises `RuleError` if Life's glider does not fly
    under the pattern's rule, and `LimitError` if there are more than `max_gliders`.
    """
    if operator.index(max_gliders) < 0:
        raise ArgumentError("max_gliders cannot be negative")
    if not _directions_of_flight(pattern.rule):
        raise _no_flight(pattern.rule)
    marks = _marks(pattern, Effort(part_of(progress, 0, 1, 2), cancel))
    count = sum(marked.population for marked in marks.values())
    if count > max_gliders:
        raise LimitError(
            f"there are {abbreviated(count)} gliders, and max_gliders is {abbreviated(max_gliders)}"
        )
    effort = Effort(part_of(progress, 1, 1, 2), cancel)
    found: list[Glider] = []
    for direction, marked in marks.items():
        for lane, timing in sorted(_flights(direction, marked, pattern.generation)):
            if len(found) % 4096 == 0:
                effort.spent = len(found) / count
                effort.check()
            found.append(about(pattern, Glider(direction, lane, timing)))
    if progress is not None:
        progress(1.0)
    return found


def salvo(
    gliders: Iterable[Glider | tuple[str, int, int]],
    generation: int = 0,
    rule: Rule | str = "B3/S23",
    *,
    engine: Engine | None = None,
) -> Pattern:
    """The pattern that these gliders make at a generation. It is the inverse of the function `gliders`.

    Each is a `Glider`, or a tuple of its direction, lane and timing. `rule` and `engine` are as for
    `Pattern`.

    Raises `RuleError` if a glider does not fly under the rule, and `ArgumentError` if two would share a cell.
    """
    empty = Pattern((), rule, generation=generation, engine=engine)
    flying, cells = _directions_of_flight(empty.rule), []
    for glider in map(_as_glider, gliders):
        if glider.direction not in flying:
            raise _no_flight(empty.rule, glider.direction)
        cells += _cells_of(glider, empty.generation)
    laid = wrapped(from_cells(store_of(empty.engine), cells, 1), empty)
    if laid.population < len(cells):
        raise ArgumentError(f"two of the gliders would share a cell at generation {abbreviated(generation)}")
    return laid


def fleets_of_gliders(pattern: Pattern, effort: Effort) -> dict[Vector, Pattern]:
    """The cells of the free gliders, by their move in a period. However many they are, none is listed."""
    fleets = {}
    for direction, marked in _marks(pattern, effort).items():
        cells = empty_tree(store_of(pattern.engine))
        for phase, shape in enumerate(_SHAPES[direction]):
            in_phase = cells_in_state(marked, 1 + phase)
            for x, y in shape.counted_from(shape.mark):
                effort.check()
                cells = combine(cells, "|", shift(in_phase, x, y))
        fleets[MOVES[direction]] = pattern & wrapped(cells, pattern)
    return fleets


class FewGliders(NamedTuple):
    """A small pattern that is all gliders, which may touch. It goes back in time as a Fleet does."""

    pattern: Pattern
    places: list[tuple[str, int, Vector]]  # the direction and phase of each, and the move of that shape

    def before(self, generations: int, effort: Effort) -> Pattern:
        cells = []
        for direction, phase, (right, down) in self.places:
            laps, phase = divmod(phase - generations, PERIOD)
            right, down = right + laps * MOVES[direction][0], down + laps * MOVES[direction][1]
            cells += [(x + right, y + down, 1) for x, y in _SHAPES[direction][phase].cells]
        return wrapped(from_cells(store_of(self.pattern.engine), cells, 1), self.pattern)


def as_few_gliders(pattern: Pattern) -> FewGliders | None:
    """The gliders of a synthesis: a small pattern that has nothing else, and more than one direction."""
    if pattern.population not in range(10, 5 * _FEW + 1, 5):
        return None
    flying, left, places = _directions_of_flight(pattern.rule), set(pattern.cells()), []
    while left:
        x, y = min(left, key=_READING_ORDER)
        around = {(column - x, row - y) for column, row in left}
        for (direction, phase), cells in _FROM_FIRST_CELL.items():
            if direction in flying and around.issuperset(cells):
                first = _SHAPES[direction][phase].first
                places.append((direction, phase, (x - first[0], y - first[1])))
                left -= {(x + right, y + down) for right, down in cells}
                break
        else:
            return None
    return FewGliders(pattern, places) if len({place[0] for place in places}) > 1 else None


def _marks(pattern: Pattern, effort: Effort) -> dict[str, Tree]:
    """For each direction that has any, the mark of each free glider, in the state 1 + its phase."""

    def marks_in(cells: Pattern) -> Tree:
        effort.check()
        marked: Tree = marked_islands(tree_of(on_plane(cells.without_marks(), _MARGIN)), _ALL_SHAPES)
        return marked

    flying = _directions_of_flight(pattern.rule)
    if not (flying and (now := within_grid(marks_in(pattern), pattern.rule))):
        return {}
    later, marks = marks_in(effort.advance(pattern, PERIOD)), {}
    for index, (direction, (right, down)) in enumerate(MOVES.items()):
        effort.check()
        phases = bytes(1 + index * PERIOD) + bytes(range(1, 1 + PERIOD))
        if direction in flying and (marked := with_new_states(now, phases)):
            marks[direction] = combine(marked, "=", shift(with_new_states(later, phases), -right, -down))
    return marks


def _flights(direction: str, marked: Tree, generation: int) -> Iterator[tuple[int, int]]:
    """The lane and timing of each glider that is marked."""
    cosine, sine = _TURNS[direction]
    starts = [shape.mark for shape in _SHAPES[direction]]
    for x, y, state in cast("Iterator[Cell]", iterate(marked, True)):
        left, top = starts[state - 1]
        laps = cosine * (y - top) - sine * (x - left)
        yield cosine * (x - left) + sine * (y - top) - laps, generation - (state - 1) - PERIOD * laps


def _cells_of(glider: Glider, generation: int) -> list[Cell]:
    laps, phase = divmod(generation - glider.timing, PERIOD)
    right, down = _turned((glider.lane + laps, laps), glider.direction)
    return [(right + x, down + y, 1) for x, y in _SHAPES[glider.direction][phase].cells]


def _as_glider(glider: Glider | tuple[str, int, int]) -> Glider:
    if isinstance(glider, Glider):
        return glider
    if not isinstance(glider, tuple | list) or len(glider) != 3:
        raise TypeError("a salvo is a list of gliders, each a Glider or (direction, lane, timing)")
    return Glider(*glider)


@functools.lru_cache(maxsize=64)
def _directions_of_flight(rule: Rule) -> list[str]:
    """The directions in which a glider does what it does in Life."""
    rule = unbounded(base_rule(rule))

    def steps_alike(glider: Glider, generation: int) -> bool:
        now, following = (
            Pattern([cell[:2] for cell in _cells_of(glider, time)], rule, generation=time)
            for time in (generation, generation + 1)
        )
        return now.advance(1) == following

    return [
        direction
        for direction in MOVES
        if all(
            steps_alike(Glider(direction, 0, timing), generation)
            for timing in range(PERIOD)
            for generation in range(transition_of(rule).phase_count)
        )
    ]


def _no_flight(rule: Rule, direction: str = "") -> RuleError:
    return RuleError(f"the glider of Life does not fly {direction and direction + ' '}under the rule {rule}")
