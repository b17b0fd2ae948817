"""The engine: a store under its memory cap, the stepping methods, and the choice between them.

The names that are not in `__all__` are for the rest of the package, and may change.
"""

from hashlife.engine._cells import Cells as Cells
from hashlife.engine._engine import (
    METHOD_NAMES as METHOD_NAMES,
    Engine,
    advance_cells as advance_cells,
    default_engine as default_engine,
    store_of as store_of,
    with_free_choice as with_free_choice,
)
from hashlife.engine._step import checked_generations as checked_generations
from hashlife.engine._watcher import Watcher as Watcher

__all__ = ["Engine"]
