"""A bounded grid on a flat board, a generation at a time. It costs the grid's area, however few the cells."""

from hashlife.core.tiles.board import Board
from hashlife.core.tree.tree import Tree
from hashlife.engine._step import Step
from hashlife.engine.grid_topology._edges import joined_edges


def advance(step: Step) -> tuple[Tree, int]:
    """The tree at the end of the step. Whole periods are skipped once the board has recurred."""
    grid, store = step.rule.grid, step.tree.store
    assert grid is not None
    box = grid.x, grid.y, grid.width, grid.height
    board = Board(step.tree, box, joined_edges(grid), (step.circuit(0), step.circuit(1)))
    remaining = step.generations
    while remaining:
        remaining -= board.run(remaining)
        if board.period:
            remaining %= board.period
        step.watcher.offer(step.generations - remaining, lambda: board.tree(store))
    return board.tree(store), step.generations
