"""Vectors, boxes, and the small operations on patterns that the analysis shares."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from hashlife._bridge import tree_of, with_tree
from hashlife._support.rect import Rect
from hashlife.core import Cell
from hashlife.core.tree.combining import combine
from hashlife.engine.grid_topology._edges import first_cell_of
from hashlife.pattern import Pattern
from hashlife.rules import transition_of

Vector = tuple[int, int]

FAR = 2**32
"""Beyond this a pattern is worth moving to the origin, since every step pays for each bit of the distance."""


def box_of(pattern: Pattern) -> Rect:
    """The bounding box of a pattern that is not empty."""
    box = pattern.bbox
    assert box is not None
    return box


def size_of(pattern: Pattern) -> int:
    """The longer side of the bounding box, or 0 for an empty pattern."""
    box = pattern.bbox
    return max(box.width, box.height) if box else 0


def times(vector: Vector, factor: int) -> Vector:
    return vector[0] * factor, vector[1] * factor


def minus(one: Vector, other: Vector) -> Vector:
    return one[0] - other[0], one[1] - other[1]


def move_in(move: Vector, period: int, lap: int) -> Vector | None:
    """The part of a lap's move that falls to one period, if that is a whole number of cells."""
    right, down = times(move, period)
    return None if right % lap or down % lap else (right // lap, down // lap)


def first_cell(pattern: Pattern) -> Vector:
    """The first cell in reading order of a pattern that is not empty, found without listing any others."""
    return first_cell_of(tree_of(pattern))


def grown(box: Rect, margin: int) -> Rect:
    return Rect(box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin)


def around(one: Rect, other: Rect) -> Rect:
    """The smallest rectangle that holds both."""
    x, y = min(one.x, other.x), min(one.y, other.y)
    right, bottom = (
        max(one.x + one.width, other.x + other.width),
        max(one.y + one.height, other.y + other.height),
    )
    return Rect(x, y, right - x, bottom - y)


def at_origin(pattern: Pattern) -> Pattern:
    box = pattern.bbox
    return pattern if box is None else pattern.shift(-box.x, -box.y)


def brought_near(pattern: Pattern) -> tuple[Pattern, Vector]:
    """The pattern at the origin if it is far and would run alike there, and the move that puts it back."""
    box = pattern.bbox
    is_far = box and pattern.rule.grid is None and max(abs(box.x), abs(box.y)) > FAR
    if box and is_far and transition_of(pattern.rule).is_same_when_shifted(box.x, box.y):
        return at_origin(pattern), (box.x, box.y)
    return pattern, (0, 0)


def agreeing(pattern: Pattern, other: Pattern) -> Pattern:
    """The cells that have the same state in two patterns of one engine. With two states, that is `&`."""
    return with_tree(pattern, combine(tree_of(pattern), "=", tree_of(other)))


def differing(pattern: Pattern, other: Pattern) -> Pattern:
    """The cells of a pattern that have another state, or none, in the other. With two states, that is `-`."""
    return pattern - (other if pattern.rule.states == 2 else agreeing(pattern, other))


def union(patterns: Iterable[Pattern]) -> Pattern:
    """All the cells of one pattern or more."""
    return reduce(or_, patterns)


def repeated(pattern: Pattern, step: Vector, copies: int) -> Pattern:
    """The union of so many copies, each a step from the last. The cost follows the logarithm of `copies`."""
    done = 1
    while done < copies:
        more = min(done, copies - done)
        pattern, done = pattern | pattern.shift(step[0] * more, step[1] * more), done + more
    return pattern


def swept(pattern: Pattern, moves: Rect) -> Pattern:
    """The union of the pattern's copies, moved by each (x, y) in a rectangle that is not empty."""
    return repeated(repeated(pattern.shift(moves.x, moves.y), (1, 0), moves.width), (0, 1), moves.height)


def with_cells(pattern: Pattern, cells: list[Vector]) -> Pattern:
    """These cells, in a pattern that combines with the one given."""
    return Pattern(cells, pattern.rule, generation=pattern.generation, engine=pattern.engine)


def with_states(pattern: Pattern, cells: Iterable[Cell]) -> Pattern:
    """These cells in their states, in a pattern that combines with the one given."""
    states = {(x, y): state for x, y, state in cells}
    return Pattern(states, pattern.rule, generation=pattern.generation, engine=pattern.engine)
