"""Make `fork` safe: a child has none of the other threads, so none of them may be inside a store."""

import os
from threading import Lock
from typing import Protocol
from weakref import WeakSet


class _Lockable(Protocol):
    def lock_all(self) -> None: ...
    def unlock_all(self) -> None: ...


_stores: WeakSet[_Lockable] = WeakSet()
_held: list[_Lockable] = []
_lock = Lock()


def protect(store: _Lockable) -> None:
    """Have every `fork` from now on wait until it can lock this store."""
    with _lock:
        _stores.add(store)


def _before() -> None:
    _lock.acquire()
    for store in list(_stores):
        store.lock_all()
        _held.append(store)


def _after() -> None:
    while _held:
        _held.pop().unlock_all()
    _lock.release()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_before, after_in_parent=_after, after_in_child=_after)
