"""The list of stepping methods, and the choice between them. No other module chooses.

The tree can only ask for another method, which it does by setting the step's `trial` or `tiles_offer`, or
through its `shares`.
"""

from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module

from hashlife._support.errors import RuleError
from hashlife.core.tree.tree import Tree
from hashlife.engine._cells import Cells
from hashlife.engine._step import Step
from hashlife.engine.tiles_policy._entry import fills_grid, is_linear, is_read_at_each_step, looks_like_soup
from hashlife.rules import transition_of


def _suits_streams(step: Step) -> bool:
    """Whether they are forced, have the step's cells already, or are to be tried (see `streams_policy/`)."""
    return (step.trial is not None or _is_with(step, "streams")) and step.can_stream


def _suits_tiles(step: Step) -> bool:
    """Whether they are forced, have the step's cells already, or are likely to pay (see `tiles_policy/`)."""
    if not step.can_tile:
        return False
    if step.tiles_offer is not None or step.options.method == "tiles":
        return True
    if _is_with(step, "tiles") and not is_read_at_each_step(step.cells, step.generations):
        return True
    if step.tiles_wait:
        return False
    cells, grid = step.cells, step.rule.grid
    if grid is not None and fills_grid(cells, grid):
        return True
    if not isinstance(cells, Tree) or cells.pin == step.options.history.last_pin:
        return False  # the tree keeps count of its own steps, which is cheaper than a look at each
    return looks_like_soup(cells) and not is_linear(step.logic)


def _suits_changes(step: Step) -> bool:
    """Whether the rule is a diagram, and this is forced, has been offered the step, or has a full grid."""
    if step.shares is None:
        return False
    if step.shares.is_offered or step.options.method == "tiles":
        return True
    return not step.shares.was_given_back and fills_grid(step.cells, step.rule.grid)


def _is_with(step: Step, name: str) -> bool:
    """Whether this method is forced, or gave the step's cells."""
    return step.options.method == name or (not isinstance(step.cells, Tree) and step.cells.method == name)


def _suits_tree(step: Step) -> bool:
    return step.rule.grid is None and step.logic is not None


def _suits_unrolled_torus(step: Step) -> bool:
    return step.rule.grid is not None and step.rule.grid.kind == "torus" and step.logic is not None


def _suits_joined_edges(step: Step) -> bool:
    return step.rule.grid is not None and step.logic is not None


def _suits_long_range(step: Step) -> bool:
    return step.logic is None and transition_of(step.rule).counting is not None


# The first that suits a step is taken. Method NAME is `advance` in _NAME.py, imported on first use.
METHODS: dict[str, Callable[[Step], bool]] = {
    "streams": _suits_streams,
    "tiles": _suits_tiles,
    "changes": _suits_changes,
    "tree": _suits_tree,
    "unrolled_torus": _suits_unrolled_torus,
    "joined_edges": _suits_joined_edges,
    "long_range": _suits_long_range,
}

# What users call a method, where that is not its name.
_PUBLIC_NAMES = {"unrolled_torus": "tree", "joined_edges": "tree", "changes": "tiles", "long_range": "tiles"}
_LIMITS = {"streams": ": it runs only B3/S23 on the open plane"}


def choose(step: Step) -> str:
    """The name of the method for a step. Raises RuleError if none can run its rule, or not the forced one."""
    forced = step.options.method
    for name, suits in METHODS.items():
        if (forced == "auto" or forced == _PUBLIC_NAMES.get(name, name)) and suits(step):
            return name
    if forced == "auto":
        raise RuleError(f"no stepping method can run the rule {step.rule}")
    reason = _LIMITS.get(forced, ": only tiles can" if _suits_long_range(step) else "")
    raise RuleError(f"the method {forced} cannot run the rule {step.rule}{reason}")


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
        # A forced method stops short if it has no room, or if only the tree can get to the end.
        if step.options.method in ("streams", "tiles"):
            step.options = step.options._replace(method="tree")
    return step.cells


def public_names(names: Iterable[str]) -> tuple[str, ...]:
    """What users call these methods, in order and each once."""
    return tuple(dict.fromkeys(_PUBLIC_NAMES.get(name, name) for name in names))


@cache
def _method(name: str) -> Callable[[Step], tuple[Cells, int]]:
    return import_module(f"{__package__}._{name}").advance
