"""The union of many trees."""

from hashlife.core.tree.combining import combine
from hashlife.core.tree.tree import Tree


def union_of(trees: list[Tree]) -> Tree:
    """The union of one or more trees, in which a cell has its state in the first that has it."""
    half = len(trees) // 2
    return combine(union_of(trees[:half]), "|", union_of(trees[half:])) if half else trees[0]
