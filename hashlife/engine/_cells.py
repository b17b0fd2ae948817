"""What a pattern's cells are held in."""

from typing import TYPE_CHECKING, TypeAlias

if TYPE_CHECKING:
    from hashlife.core.streams.snapshot import Snapshot
    from hashlife.core.tree.tree import Tree

Cells: TypeAlias = "Tree | Snapshot"
"""A tree; or what the method `streams` leaves, which can be counted and drawn, and gives a tree if asked."""
