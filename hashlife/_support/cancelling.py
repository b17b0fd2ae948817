"""Letting the caller stop long work."""

import threading
from collections.abc import Callable

from hashlife._support.errors import Cancelled

Check = Callable[[], object] | None
"""A function that long work calls now and then. It may raise, to stop the work."""


def check_of(cancel: threading.Event | None) -> Check:
    """The check that raises Cancelled once the event is set."""
    return None if cancel is None else lambda: stop_if_set(cancel)


def stop_if_set(cancel: threading.Event | None) -> None:
    """Raise Cancelled if there is an event and it is set."""
    if cancel is not None and cancel.is_set():
        raise Cancelled("cancelled")
