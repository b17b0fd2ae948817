"""The list of stepping methods, and the choice between them. No other module chooses."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from hashlife._support.errors import RuleError
from hashlife.core.tree.tree import Tree
from hashlife.engine._step import Step

# Above the size that always gets a board, it takes one live cell in this many.
_CROWDED = 256


def _suits_tree(step: Step) -> bool:
    return step.rule.grid is None and step.logic is not None


def _suits_board(step: Step) -> bool:
    """Whether the grid is small or crowded, and a board of it takes at most an eighth of the cap."""
    grid, always = step.rule.grid, step.options.board_cells
    if grid is None or not always or step.logic is None:
        return False
    from hashlife.core.tiles.board import board_bytes

    pays = 0 < grid.width * grid.height <= max(always, _CROWDED * step.tree.population)
    return pays and board_bytes(grid.width, grid.height, step.rule.states) <= step.tree.store.max_bytes // 8


def _suits_unrolled_torus(step: Step) -> bool:
    return step.rule.grid is not None and step.rule.grid.kind == "torus" and step.logic is not None


def _suits_joined_edges(step: Step) -> bool:
    return step.rule.grid is not None and step.logic is not None


# The first that suits a step is taken. Method NAME is `advance` in _NAME.py, imported on first use.
METHODS: dict[str, Callable[[Step], bool]] = {
    "tree": _suits_tree,
    "board": _suits_board,
    "unrolled_torus": _suits_unrolled_torus,
    "joined_edges": _suits_joined_edges,
}


def choose(step: Step) -> str:
    """The name of the method for a step. Raises RuleError if none can run its rule."""
    for name, suits in METHODS.items():
        if suits(step):
            return name
    raise RuleError(f"no stepping method can run the rule {step.rule}")


def advance(step: Step) -> Tree:
    """The tree at the end of a step, by as many methods in turn as hand over early."""
    step.watcher.check()
    while step.generations:
        tree, done = _method(choose(step))(step)
        step.watcher.hand_over(tree, done)
        if done == step.generations:
            return tree
        step = step.rest(tree, done)
    return step.tree


@cache
def _method(name: str) -> Callable[[Step], tuple[Tree, int]]:
    return import_module(f"{__package__}._{name}").advance
