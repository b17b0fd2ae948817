"""The signals that end a program, for work that has something to save or restore first."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def trapping_signals(
    *names: str, handler: Callable[[int], object] | None = None, override: bool = False
) -> Iterator[None]:
    """A context in which the signals with these names, such as "SIGTERM", unwind the stack as Ctrl-C does.

    They raise SystemExit with the shell's usual status, 128 plus their number; or `handler` is given that
    status instead. Unless `override`, one that the program already handles or ignores is left as it is. So is
    one that the system lacks, and so are all of them on any thread but the main one.
    """

    def trap(number: int, _frame: object) -> None:
        if handler is None:
            raise SystemExit(128 + number)
        handler(128 + number)

    is_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in names if is_main and hasattr(signal, name)]
    numbers = [number for number in numbers if override or signal.getsignal(number) == signal.SIG_DFL]
    previous = {number: signal.signal(number, trap) for number in numbers}
    try:
        yield
    finally:
        for number, earlier in previous.items():
            signal.signal(number, earlier)
