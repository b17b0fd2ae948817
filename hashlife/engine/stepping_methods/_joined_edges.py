"""Any other grid as a tree: long strides while no cell is at an edge, and single generations otherwise."""

from hashlife.core.tree.tree import Tree
from hashlife.engine._step import Step
from hashlife.engine.grid_topology._edges import distance_to_edge, joined_edges, with_ring
from hashlife.engine.grid_topology._strides import advance_on_grid


def advance(step: Step) -> tuple[Tree, int]:
    """The tree at the end of the step, or where it is offered to tiles."""
    grid = step.rule.grid
    assert grid is not None
    edges = joined_edges(grid)

    def on_plane(tree: Tree, limit: int) -> tuple[Tree, int]:
        distance = distance_to_edge(tree, grid)
        return (tree, min(distance, limit)) if distance else (with_ring(tree, edges), 1)

    return advance_on_grid(step, on_plane)
