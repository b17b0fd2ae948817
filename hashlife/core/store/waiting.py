"""How long work stays responsive to whoever waits for it."""

from collections.abc import Callable
from threading import Thread

Check = Callable[[], object] | None
"""Called now and then during a wait. It may raise, to give up."""

Progress = Callable[[float], object] | None


def run_detachably(work: Callable[[], object], check: Check) -> None:
    """Wait for `work` on a thread of its own, so that Ctrl-C or `check` ends the wait but not the work."""
    failures: list[BaseException] = []

    def attempt() -> None:
        try:
            work()
        except BaseException as error:
            failures.append(error)

    thread = Thread(target=attempt, name="hashlife-tidy", daemon=True)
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
