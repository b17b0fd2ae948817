"""How the edges of a bounded grid are joined, in forms that suit whole trees and rows of cells."""

from collections.abc import Iterator
from typing import NamedTuple

from hashlife.core.tree.combining import combine
from hashlife.core.tree.cropping import crop
from hashlife.core.tree.shifting import shift
from hashlife.core.tree.tree import Tree, empty_tree
from hashlife.core.tree.turning import turn
from hashlife.rules import Grid

Pair = tuple[int, int]
Box = tuple[int, int, int, int]  # x, y, width, height


class Seam(NamedTuple):
    """A line of cells just outside the grid, and the line on its edge that they show."""

    start: Pair
    step: Pair
    source: Pair
    source_step: Pair
    length: int


def seams(grid: Grid) -> list[Seam]:
    """All round a grid that is not a tube."""
    if grid.kind == "plane":
        return []
    left, top, right, bottom = grid.x - 1, grid.y - 1, grid.x + grid.width, grid.y + grid.height
    sides = [((grid.x, y), (1, 0), grid.width) for y in (top, bottom)]
    sides += [((x, grid.y), (0, 1), grid.height) for x in (left, right)]
    sides += [((x, y), (1, 0), 1) for x in (left, right) for y in (top, bottom)]
    return [seam for side in sides for seam in _seams_along(grid, *side)]


def _seams_along(grid: Grid, start: Pair, step: Pair, length: int) -> Iterator[Seam]:
    """A side shows one straight line of cells, which a shift may cut in two."""
    while length:
        source, following = grid._source(*start), grid._source(*_along(start, step, min(length - 1, 1)))
        assert source is not None
        assert following is not None
        source_step = (following[0] - source[0], following[1] - source[1])
        if abs(source_step[0]) + abs(source_step[1]) == 1:
            count = min(length, _cells_to_edge(grid, source, source_step))
        else:
            source_step, count = step, 1
        yield Seam(start, step, source, source_step, count)
        start, length = _along(start, step, count), length - count


def _along(start: Pair, step: Pair, count: int) -> Pair:
    return start[0] + count * step[0], start[1] + count * step[1]


def _cells_to_edge(grid: Grid, start: Pair, step: Pair) -> int:
    position, side = (start[0] - grid.x, grid.width) if step[0] else (start[1] - grid.y, grid.height)
    return side - position if sum(step) > 0 else position + 1


def sewn(tree: Tree, grid_seams: list[Seam]) -> Tree:
    """The tree, with the ring of cells that its edges see."""
    result = tree
    for seam in grid_seams:
        (x, y), (end_x, end_y) = seam.source, _along(seam.source, seam.source_step, seam.length - 1)
        if line := crop(tree, min(x, end_x), min(y, end_y), abs(end_x - x) + 1, abs(end_y - y) + 1):
            transpose, sign = bool(seam.step[0]) != bool(seam.source_step[0]), sum(seam.source_step)
            x, y = (y, x) if transpose else (x, y)
            line = turn(
                line, transpose, sign < 0, sign < 0, seam.start[0] - sign * x, seam.start[1] - sign * y
            )
            result = combine(result, "|", line)
    return result


def _area(grid: Grid, bounds: Box, margin: int) -> Box:
    """The grid and a margin round it. An unlimited axis goes as far as `bounds` does."""
    x, width = (grid.x - margin, grid.width + 2 * margin) if grid.width else (bounds[0], bounds[2])
    y, height = (grid.y - margin, grid.height + 2 * margin) if grid.height else (bounds[1], bounds[3])
    return x, y, width, height


def clipped(tree: Tree, grid: Grid) -> Tree:
    bounds = tree.bounds
    return tree if bounds is None else crop(tree, *_area(grid, bounds, 0))


def tiled(tree: Tree, torus: Grid, margin: int) -> Tree:
    """The copies of a tree that repeat over the unrolled torus, as far as `margin` outside it."""
    result, bounds = empty_tree(tree.store), tree.bounds
    if bounds is not None:
        x, y, width, height = area = _area(torus, bounds, margin)
        for right, down in _repeats(torus, bounds, area):
            piece = crop(tree, x - right, y - down, width, height)
            result = combine(result, "|", shift(piece, right, down))
    return result


def _repeats(torus: Grid, box: Box, area: Box) -> Iterator[Pair]:
    """The shifts that map the torus onto itself and bring `box` to overlap `area`."""

    def turns(axis: int, side: int, offset: int) -> range:
        gap = area[axis] - box[axis] - offset
        return (
            range((gap - box[axis + 2]) // side + 1, (gap + area[axis + 2] - 1) // side + 1)
            if side
            else range(1)
        )

    if torus.shift_y:
        for across in turns(0, torus.width, 0):
            for down in turns(1, torus.height, -across * torus.shift_y):
                yield across * torus.width, down * torus.height - across * torus.shift_y
    else:
        for down in turns(1, torus.height, 0):
            for across in turns(0, torus.width, -down * torus.shift_x):
                yield across * torus.width - down * torus.shift_x, down * torus.height
