"""What a picture needs of a pattern.

A Pattern shows itself in Jupyter, so it imports this package, and this package cannot import it.
"""

from typing import TYPE_CHECKING, Protocol, Self

from hashlife._support.rect import Rect
from hashlife.core.rasters.raster import raster, sampled_raster
from hashlife.core.tree.tree import Tree
from hashlife.rules import Rule, has_marks

if TYPE_CHECKING:
    from hashlife.engine import Cells


class Drawable(Protocol):
    """A `hashlife.Pattern`."""

    @property
    def _cells(self) -> "Cells": ...
    @property
    def rule(self) -> Rule: ...
    @property
    def generation(self) -> int: ...
    @property
    def population(self) -> int: ...
    @property
    def bbox(self) -> Rect | None: ...
    @property
    def name(self) -> str: ...
    @property
    def author(self) -> str: ...
    @property
    def comments(self) -> tuple[str, ...]: ...
    def crop(self, rect: Rect) -> Self: ...


def block_values(pattern: Drawable, x: int, y: int, columns: int, rows: int, scale_log2: int) -> bytearray:
    """A byte for each block, row by row: at scale 0 its state, and otherwise its density out of 255."""
    cells = pattern._cells  # noqa: SLF001
    if isinstance(cells, Tree):
        return raster(cells, x, y, columns, rows, scale_log2)
    return cells.raster(x, y, columns, rows, scale_log2)


def block_states(pattern: Drawable, x: int, y: int, columns: int, rows: int, scale_log2: int) -> bytearray:
    """For each block, the state of a cell in it that is not dead, or else 0. Marks give way to live cells."""
    cells = pattern._cells  # noqa: SLF001
    is_marked = has_marks(pattern.rule)
    if hasattr(cells, "sampled_raster"):
        return cells.sampled_raster(x, y, columns, rows, scale_log2, is_marked)
    tree = cells if isinstance(cells, Tree) else cells.tree()
    return sampled_raster(tree, x, y, columns, rows, scale_log2, is_marked)
