"""A grid as tiles take it: its extent, and which of its cells are also seen beyond an edge."""

from hashlife.core.tiles.run import LONGEST_ROUND, Join, Span
from hashlife.engine.grid_topology._edges import JoinedEdge, joined_edges
from hashlife.engine.grid_topology._unrolling import repeats
from hashlife.rules import Grid


def spans(grid: Grid) -> tuple[Span, Span]:
    """The columns and the rows of a grid."""
    return _span(grid.x, grid.width), _span(grid.y, grid.height)


def joins(grid: Grid) -> tuple[list[Join], int]:
    """The joins of a grid, and for how many generations what they show beyond its edges is enough.

    A torus is the same as a plane covered with copies of it. A twisted grid is not, so it shows one ring.
    """
    if grid.kind == "plane":
        return [], LONGEST_ROUND
    if grid.kind == "torus":
        return _torus_joins(grid, LONGEST_ROUND), LONGEST_ROUND
    return [_join_of(edge) for edge in joined_edges(grid)], 1


def _torus_joins(torus: Grid, margin: int) -> list[Join]:
    def shown(start: int, side: int, shift: int) -> Span:
        """The part of one side of the grid that a shift brings within the margin."""
        first, last = max(start, start - margin - shift), min(start, start + margin - shift) + side - 1
        return (first, last) if side else None

    x, y, width, height = box = torus.x, torus.y, torus.width, torus.height
    area = x - margin, y - margin, width + 2 * margin, height + 2 * margin
    return [
        (shown(x, width, right), shown(y, height, down), False, 1, right, down)
        for right, down in repeats(torus, box, area)
        if right or down
    ]


def _join_of(edge: JoinedEdge) -> Join:
    x, y, width, height = edge.source_box
    return _span(x, width), _span(y, height), *edge.move


def _span(start: int, side: int) -> Span:
    return (start, start + side - 1) if side else None
