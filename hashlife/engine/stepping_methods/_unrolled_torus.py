"""A torus as a tree: unrolled for a margin all round, it takes a stride as long as the margin is wide."""

from hashlife.core.tree.tree import Tree
from hashlife.engine._step import Step
from hashlife.engine.grid_topology._edges import distance_to_edge
from hashlife.engine.grid_topology._strides import advance_on_grid
from hashlife.engine.grid_topology._unrolling import unrolled

_MIN_STRIDE = 16


def advance(step: Step) -> tuple[Tree, int]:
    """The tree at the end of the step, or where it is offered to tiles."""
    torus = step.rule.grid
    assert torus is not None
    # A wider margin means fewer strides, but more cells that are worked out twice.
    side = min(side for side in (torus.width, torus.height) if side)
    longest = max(side // 16 * 4, _MIN_STRIDE)

    def on_plane(tree: Tree, limit: int) -> tuple[Tree, int]:
        stride = min(longest, limit)
        return (tree if distance_to_edge(tree, torus) >= stride else unrolled(tree, torus, stride)), stride

    return advance_on_grid(step, on_plane)
