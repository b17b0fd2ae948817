"""Waiting for a long collection in a way that Ctrl-C and cancelling can cut short."""

from collections.abc import Callable
from threading import Thread

from hashlife._support.cancelling import Check


def run_detachably(work: Callable[[], object], check: Check) -> None:
    """Wait for `work` on a thread of its own, so that Ctrl-C or `check` ends the wait but not the work."""
    failures: list[BaseException] = []

    def attempt() -> None:
        try:
            work()
        except BaseException as error:
            failures.append(error)

    thread = Thread(target=attempt, name="hashlife-collector", daemon=True)
    try:
        thread.start()
    except RuntimeError:  # the system has no thread to give, so the wait cannot be cut short
        attempt()
    while thread.is_alive():
        thread.join(0.01)
        if check is not None:
            check()
    if failures:
        raise failures.pop()
