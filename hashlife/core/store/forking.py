"""Make `fork` safe: a child has none of the other threads, so none of them may be inside a store."""

import os
from threading import Lock
from typing import Protocol
from weakref import WeakSet


class _Stoppable(Protocol):
    def hold_still(self) -> None: ...
    def carry_on(self) -> None: ...


_stores: WeakSet[_Stoppable] = WeakSet()
_held: list[_Stoppable] = []
_lock = Lock()


def watch(store: _Stoppable) -> None:
    with _lock:
        _stores.add(store)


def _before() -> None:
    _lock.acquire()
    for store in list(_stores):
        store.hold_still()
        _held.append(store)


def _after() -> None:
    while _held:
        _held.pop().carry_on()
    _lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before, after_in_parent=_after, after_in_child=_after)
