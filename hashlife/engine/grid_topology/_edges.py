"""How the edges of a bounded grid are joined, in forms that suit whole trees and rows of cells."""

from collections.abc import Iterator
from typing import NamedTuple

from hashlife.core.tree.combining import combine
from hashlife.core.tree.cropping import crop
from hashlife.core.tree.tree import Tree
from hashlife.core.tree.turning import turn
from hashlife.rules import Grid

Pair = tuple[int, int]
Box = tuple[int, int, int, int]  # x, y, width, height


class JoinedEdge(NamedTuple):
    """A line of cells just outside the grid, and the line on its edge that they show."""

    start: Pair
    step: Pair
    source: Pair
    source_step: Pair
    length: int

    @property
    def source_box(self) -> Box:
        (x, y), (end_x, end_y) = self.source, _along(self.source, self.source_step, self.length - 1)
        return min(x, end_x), min(y, end_y), abs(end_x - x) + 1, abs(end_y - y) + 1

    @property
    def move(self) -> tuple[bool, int, int, int]:
        """What takes the source to the line: whether to swap x and y, a sign for both, and a shift."""
        transpose, sign = bool(self.step[0]) != bool(self.source_step[0]), sum(self.source_step)
        x, y = self.source[::-1] if transpose else self.source
        return transpose, sign, self.start[0] - sign * x, self.start[1] - sign * y


def joined_edges(grid: Grid) -> list[JoinedEdge]:
    """The lines that make up the ring of cells round a grid that is not a tube. Walls have none."""
    if grid.kind == "plane":
        return []
    left, top, right, bottom = grid.x - 1, grid.y - 1, grid.x + grid.width, grid.y + grid.height
    sides = [((grid.x, y), (1, 0), grid.width) for y in (top, bottom)]
    sides += [((x, grid.y), (0, 1), grid.height) for x in (left, right)]
    sides += [((x, y), (1, 0), 1) for x in (left, right) for y in (top, bottom)]
    return [edge for side in sides for edge in _edges_along(grid, *side)]


def _edges_along(grid: Grid, start: Pair, step: Pair, length: int) -> Iterator[JoinedEdge]:
    """The lines along one side: one, or two where a shift cuts it."""
    while length:
        source, following = seen_at(grid, *start), seen_at(grid, *_along(start, step, min(length - 1, 1)))
        assert source is not None
        assert following is not None
        source_step = (following[0] - source[0], following[1] - source[1])
        if abs(source_step[0]) + abs(source_step[1]) == 1:
            count = min(length, _cells_to_edge(grid, source, source_step))
        else:
            source_step, count = step, 1
        yield JoinedEdge(start, step, source, source_step, count)
        start, length = _along(start, step, count), length - count


def seen_at(grid: Grid, x: int, y: int) -> Pair | None:
    """The cell that is seen at (x, y), at most one step outside the grid; None beyond a wall."""
    if (x, y) in grid:
        return x, y
    if grid.kind == "plane":
        return None
    column, row = _across_join(grid, x - grid.x, y - grid.y)
    return grid.x + _wrapped(column, grid.width), grid.y + _wrapped(row, grid.height)


def _across_join(grid: Grid, column: int, row: int) -> Pair:
    """The column and row that are seen across a join, before wrapping. All count from the top-left cell."""
    width, height = grid.width, grid.height
    laps_x, laps_y = column // width if width else 0, row // height if height else 0
    if grid.kind == "torus":
        return column + grid.shift_x * laps_y, row + grid.shift_y * laps_x
    if grid.kind != "klein bottle" and laps_x and laps_y:  # a corner sees itself
        return column - laps_x, row - laps_y
    if grid.kind == "sphere":
        return (row - laps_y, column) if laps_y else (row, column - laps_x)
    if laps_y and grid.twist != "y":
        return width - 1 - column - grid.shift_x, row
    if laps_x and grid.twist != "x":
        return column, height - 1 - row - grid.shift_y
    return column, row


def _wrapped(place: int, side: int) -> int:
    return place % side if side else place


def _along(start: Pair, step: Pair, count: int) -> Pair:
    return start[0] + count * step[0], start[1] + count * step[1]


def _cells_to_edge(grid: Grid, start: Pair, step: Pair) -> int:
    position, side = (start[0] - grid.x, grid.width) if step[0] else (start[1] - grid.y, grid.height)
    return side - position if sum(step) > 0 else position + 1


def with_ring(tree: Tree, edges: list[JoinedEdge]) -> Tree:
    """The tree, with the ring of cells that its edges see."""
    result = tree
    for edge in edges:
        if line := crop(tree, *edge.source_box):
            transpose, sign, right, down = edge.move
            result = combine(result, "|", turn(line, transpose, sign < 0, sign < 0, right, down))
    return result


def bounds_of(tree: Tree) -> Box:
    """The box of a tree that is not empty."""
    assert tree.bounds is not None
    return tree.bounds


def first_cell_of(tree: Tree) -> Pair:
    """The first cell in reading order of a tree that is not empty."""
    x, y, width, _ = bounds_of(tree)
    return bounds_of(crop(tree, x, y, width, 1))[0], y


def grid_box(grid: Grid, bounds: Box, margin: int) -> Box:
    """The grid and a margin round it. An unlimited axis goes as far as `bounds` does."""
    x, width = (grid.x - margin, grid.width + 2 * margin) if grid.width else (bounds[0], bounds[2])
    y, height = (grid.y - margin, grid.height + 2 * margin) if grid.height else (bounds[1], bounds[3])
    return x, y, width, height


def distance_to_edge(tree: Tree, grid: Grid) -> int:
    """The fewest dead cells between a tree that is not empty and an edge of the grid."""
    x, y, width, height = bounds_of(tree)
    gaps = [x - grid.x, grid.x + grid.width - x - width] if grid.width else []
    gaps += [y - grid.y, grid.y + grid.height - y - height] if grid.height else []
    return min(gaps)


def clipped(tree: Tree, grid: Grid) -> Tree:
    """The part of a tree that is on the grid."""
    bounds = tree.bounds
    return tree if bounds is None else crop(tree, *grid_box(grid, bounds, 0))
