"""The list of stepping methods, and the choice between them. No other module chooses.

The tree can only ask for a trial of streams, which it does by setting the step's `trial`.
"""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module

from hashlife._support.errors import RuleError
from hashlife.core.tree.tree import Tree
from hashlife.engine._cells import Cells
from hashlife.engine._step import Step

# Above the size that always gets a board, it takes one live cell in this many.
_CROWDED = 256


def _suits_streams(step: Step) -> bool:
    """Whether they are forced, have the step's cells already, or are to be tried (see `streams_policy/`)."""
    is_wanted = step.trial is not None or not isinstance(step.cells, Tree) or step.options.method == "streams"
    return is_wanted and step.can_stream


def _suits_tree(step: Step) -> bool:
    return step.rule.grid is None and step.logic is not None


def _suits_board(step: Step) -> bool:
    """Whether the grid is small or crowded, and a board of it takes at most an eighth of the cap.

    If it is forced, the grid may be as empty as it likes, and take half the cap.
    """
    grid, always, is_forced = step.rule.grid, step.options.board_cells, step.options.method == "tiles"
    if grid is None or not grid.width * grid.height or not (always or is_forced) or step.logic is None:
        return False
    from hashlife.core.tiles.board import board_bytes

    pays = is_forced or grid.width * grid.height <= max(always, _CROWDED * step.tree.population)
    room = step.store.max_bytes // (2 if is_forced else 8)
    return pays and board_bytes(grid.width, grid.height, step.rule.states) <= room


def _suits_unrolled_torus(step: Step) -> bool:
    return step.rule.grid is not None and step.rule.grid.kind == "torus" and step.logic is not None


def _suits_joined_edges(step: Step) -> bool:
    return step.rule.grid is not None and step.logic is not None


# The first that suits a step is taken. Method NAME is `advance` in _NAME.py, imported on first use.
METHODS: dict[str, Callable[[Step], bool]] = {
    "streams": _suits_streams,
    "tree": _suits_tree,
    "board": _suits_board,
    "unrolled_torus": _suits_unrolled_torus,
    "joined_edges": _suits_joined_edges,
}

# What users call a method, where that is not its name.
_PUBLIC_NAMES = {"board": "tiles", "unrolled_torus": "tree", "joined_edges": "tree"}
_LIMITS = {
    "tiles": ": it needs a grid that is bounded both ways, and that fits under the memory cap",
    "streams": ": it runs only B3/S23 on the open plane",
}


def choose(step: Step) -> str:
    """The name of the method for a step. Raises RuleError if none can run its rule, or not the forced one."""
    forced = step.options.method
    for name, suits in METHODS.items():
        if suits(step) and (forced == "auto" or forced == _PUBLIC_NAMES.get(name, name)):
            return name
    if forced == "auto":
        raise RuleError(f"no stepping method can run the rule {step.rule}")
    raise RuleError(f"the method {forced} cannot run the rule {step.rule}{_LIMITS.get(forced, '')}")


def advance(step: Step) -> Cells:
    """The cells at the end of a step, by as many methods in turn as hand over early."""
    step.watcher.check()
    while step.generations:
        name = choose(step)
        cells, done = _method(name)(step)
        if done:
            step.options.history.methods[name] = None
            step.watcher.hand_over(cells, done)
        if done == step.generations:
            return cells
        step = step.rest(cells, done)
        if step.options.method == "streams":  # they have no room, or only the tree can get to the end
            step.options = step.options._replace(method="tree")
    return step.cells


def public_names(names: Iterable[str]) -> tuple[str, ...]:
    """What users call these methods, in order and each once."""
    return tuple(dict.fromkeys(_PUBLIC_NAMES.get(name, name) for name in names))


@cache
def _method(name: str) -> Callable[[Step], tuple[Cells, int]]:
    return import_module(f"{__package__}._{name}").advance
