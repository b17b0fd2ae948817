"""Heeding the caller's `cancel` event."""

import threading

from hashlife._support.errors import Cancelled


def stop_if_set(cancel: threading.Event | None) -> None:
    if cancel is not None and cancel.is_set():
        raise Cancelled("cancelled")
