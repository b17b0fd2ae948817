"""Whether anything on show has changed.

No list of fields is kept. Whatever a part of the player holds or computes under a name with no underscore
counts, so a new field is redrawn without being mentioned here. A class names in `NOT_SHOWN` those that are
slow to compare, or that change too often.
"""

import weakref
from collections import deque
from collections.abc import Callable
from functools import cache
from typing import Any

from hashlife.pattern import Pattern
from hashlife.player.undo._history import Moment


def snapshot(value: object) -> object:
    """A copy of a part of the player, which equals a later one unless something on show has changed."""
    kind: type = type(value)
    copy = _copier(kind)
    return copy(value) if copy else value


@cache
def _copier(kind: type) -> Callable[[Any], object] | None:
    """How to copy a value of this type. None is for those that never change, which tuples are taken to be."""
    if issubclass(kind, Pattern | Moment):
        return _identity
    if issubclass(kind, list | deque):
        return lambda items: [snapshot(item) for item in items]
    if issubclass(kind, dict):
        return lambda items: {key: snapshot(item) for key, item in items.items()}
    if issubclass(kind, set):
        return frozenset
    if kind.__module__.startswith("hashlife.player.") and kind.__dictoffset__:
        return _shown_values
    return None


def _shown_values(part: object) -> list[object]:
    kind: type = type(part)
    return [snapshot(getattr(part, name)) for name in _shown_names(kind, tuple(vars(part)))]


def _identity(value: Pattern | Moment) -> object:
    """What tells one pattern or moment from another, without reading its trees or keeping them in memory."""
    reference = weakref.ref(value)
    return id(reference), reference


@cache
def _shown_names(kind: type, attributes: tuple[str, ...]) -> list[str]:
    properties = [name for name in dir(kind) if isinstance(getattr(kind, name), property)]
    hidden = ("is_active", *getattr(kind, "NOT_SHOWN", ()))
    return [name for name in (*attributes, *properties) if not name.startswith("_") and name not in hidden]
