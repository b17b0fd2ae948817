"""Cells on a grid: stepping them there, and laying those that lie across a join out on the plane."""

import functools
import itertools
from collections.abc import Iterable, Iterator
from typing import Literal

from hashlife.analysis._geometry import Vector
from hashlife.analysis.census._orbits import PhasedRule
from hashlife.core import Cell
from hashlife.core.objects.lineage import Lineage
from hashlife.engine.grid_topology._edges import seen_at
from hashlife.rules import Grid

_UNLIMITED = 2**31 - 2
_CUTS = 3  # tried along each axis


def lineage_on(grid: Grid, cells: Iterable[Cell], phased: PhasedRule) -> Lineage:
    """A lineage that keeps to the grid. Along an unlimited side, the cells must be near 0."""
    left, right = (grid.x, grid.x + grid.width - 1) if grid.width else (-_UNLIMITED, _UNLIMITED)
    top, bottom = (grid.y, grid.y + grid.height - 1) if grid.height else (-_UNLIMITED, _UNLIMITED)
    lineage = phased.lineage(cells)
    lineage.confine((left, top, right, bottom), functools.partial(_images, grid))
    return lineage


@functools.lru_cache(maxsize=2**14)
def _images(grid: Grid, x: int, y: int) -> list[Vector]:
    """The places just outside the grid at which a cell on its edge is seen.

    Each is beside one of the cell's neighbours, or else beside a corner, where seeing need not be mutual.
    """
    neighbours = {seen_at(grid, *place) for place in _around(x, y)}
    near = {place for cell in neighbours if cell for place in _around(*cell)}
    corners = itertools.product((grid.x, grid.x + grid.width - 1), (grid.y, grid.y + grid.height - 1))
    near.update(place for corner in corners for place in _around(*corner))
    return [place for place in near if place not in grid and seen_at(grid, *place) == (x, y)]


def _around(x: int, y: int) -> Iterable[Vector]:
    return itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1))


def wrapped(cells: Iterable[Cell], grid: Grid) -> list[Cell]:
    """The cells of the plane, rolled up if the grid is a torus. On any other they must be inside it."""
    return [(*(seen_at(grid, x, y) or (x, y)), state) for x, y, state in cells]


def unfoldings(cells: list[Cell], grid: Grid) -> Iterator[list[Cell]]:
    """Ways to lay the cells on the plane so that those across a join are together, the likeliest first."""
    if grid.kind == "plane":
        yield cells
    elif grid.kind == "sphere":
        yield from sorted(_round_sphere(cells, grid), key=_breadth)
    elif grid.shift_y or grid.twist == "y":  # the join that moves cells along itself is opened first
        twist: Literal["x"] | None = "x" if grid.twist else None
        turned = Grid(grid.kind, grid.height, grid.width, shift_x=grid.shift_y, twist=twist)
        yield from map(_transposed, unfoldings(_transposed(cells), turned))
    else:
        for row in _cuts({y for _, y, _ in cells}, grid.height):
            strip = [_below(cell, grid) if cell[1] < row else cell for cell in cells]
            for column in _cuts({x for x, _, _ in strip}, grid.width):
                yield [_to_the_right(cell, grid) if cell[0] < column else cell for cell in strip]


def _cuts(lines: set[int], side: int) -> list[int]:
    """The lines that follow the widest gaps round an axis, and the first, which needs nothing moved."""
    ordered = sorted(lines)
    if not side:
        return ordered[:1]
    gaps = {line: line - before for before, line in itertools.pairwise([ordered[-1] - side, *ordered])}
    widest = sorted((line for line in gaps if gaps[line] > 1), key=lambda line: -gaps[line])
    return list(dict.fromkeys([*widest[:_CUTS], ordered[0]]))


def _below(cell: Cell, grid: Grid) -> Cell:
    """Where a cell is seen beyond the bottom edge."""
    x, y, state = cell
    column = x - grid.x if grid.kind == "torus" else grid.width - 1 - (x - grid.x)
    return grid.x + (column - grid.shift_x) % grid.width if grid.width else x, y + grid.height, state


def _to_the_right(cell: Cell, grid: Grid) -> Cell:
    """Where a cell is seen beyond the right edge."""
    x, y, state = cell
    return x + grid.width, 2 * grid.y + grid.height - 1 - y if grid.kind == "cross-surface" else y, state


def _round_sphere(cells: list[Cell], grid: Grid) -> Iterator[list[Cell]]:
    """The cells as they are, with the left edge laid along the top, and with the right along the bottom."""
    first, last = grid.x, grid.x + grid.width - 1
    yield cells
    yield [(y, 2 * first - 1 - x, state) if x < y else (x, y, state) for x, y, state in cells]
    yield [(y, 2 * last + 1 - x, state) if x > y else (x, y, state) for x, y, state in cells]


def _breadth(cells: list[Cell]) -> int:
    xs, ys, _ = zip(*cells, strict=True)
    return int(max(xs) - min(xs) + max(ys) - min(ys))


def _transposed(cells: list[Cell]) -> list[Cell]:
    return [(y, x, state) for x, y, state in cells]
