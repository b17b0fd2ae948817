"""Opening a pickle that was stored before its class gained a field."""

from typing import Any, TypeVar

import attrs

_Class = TypeVar("_Class", bound=type)


def accepts_older_pickles(cls: _Class) -> _Class:
    """The attrs class, changed to give any field that a pickle lacks its default.

    The defaults must be plain values, and not factories.
    """
    defaults = {
        field.name: field.default for field in attrs.fields(cls) if field.default is not attrs.NOTHING
    }
    set_state = vars(cls)["__setstate__"]

    def set_state_with_defaults(self: object, state: dict[str, Any]) -> None:
        set_state(self, defaults | state)

    cls.__setstate__ = set_state_with_defaults  # type: ignore[attr-defined]
    return cls
