"""Whether anything on show has changed.

No list of fields is kept. Whatever a part of the player holds or computes under a name with no underscore
counts, so a new field is redrawn without being mentioned here. A class names in `NOT_SHOWN` those that are
slow to compare, or that change too often.
"""

import weakref
from functools import cache

from hashlife.pattern import Pattern
from hashlife.player.time._undo_history import Moment


def snapshot(value: object) -> object:
    """A copy of a part of the player, which equals a later one unless something on show has changed."""
    if isinstance(value, (Pattern, Moment)):
        # Comparing patterns would read their trees, and holding them would keep their memory.
        reference = weakref.ref(value)
        return id(reference), reference
    if isinstance(value, (list, set)):
        return value.copy()
    if hasattr(value, "__dict__") and type(value).__module__.startswith("hashlife.player."):
        kind: type = type(value)
        return [snapshot(getattr(value, name)) for name in _shown_names(kind, tuple(vars(value)))]
    return value


@cache
def _shown_names(kind: type, attributes: tuple[str, ...]) -> list[str]:
    properties = [name for name in dir(kind) if isinstance(getattr(kind, name), property)]
    hidden = ("is_active", *getattr(kind, "NOT_SHOWN", ()))
    return [name for name in (*attributes, *properties) if not name.startswith("_") and name not in hidden]
