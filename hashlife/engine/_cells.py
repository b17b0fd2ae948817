"""What a pattern's cells are held in."""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from hashlife.core.streams import snapshot as streams
    from hashlife.core.tiles import snapshot as tiles
    from hashlife.core.tree.tree import Tree

Cells: TypeAlias = "Tree | streams.Snapshot | tiles.Snapshot"
"""A tree; or a snapshot that its `method` left, which can be counted and drawn, and gives a tree if asked."""
