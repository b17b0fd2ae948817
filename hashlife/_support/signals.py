"""The signals that end a program, for work that has something to save or restore first."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType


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

    numbers = [
        number for number in _numbers_of(*names) if override or signal.getsignal(number) == signal.SIG_DFL
    ]
    with _handled_by(trap, numbers):
        yield


@contextmanager
def unwinding_on_termination() -> Iterator[None]:
    """A context in which the first SIGTERM or SIGHUP raises SystemExit, for a command with work to save.

    A closing terminal sends several, so later ones are ignored. Under `nohup` every SIGHUP is.
    """
    is_unwinding = False

    def unwind(status: int) -> None:
        nonlocal is_unwinding
        if not is_unwinding:
            is_unwinding = True
            raise SystemExit(status)

    with (
        trapping_signals("SIGTERM", handler=unwind, override=True),
        trapping_signals("SIGHUP", handler=unwind),
    ):
        yield


@contextmanager
def postponing_termination() -> Iterator[None]:
    """A context at whose end any SIGTERM or SIGHUP that came meanwhile has its usual effect.

    Only the main thread can postpone them.
    """
    received: dict[int, FrameType | None] = {}
    numbers = _numbers_of("SIGTERM", "SIGHUP")
    numbers = [number for number in numbers if signal.getsignal(number) not in (signal.SIG_IGN, None)]
    try:
        with _handled_by(received.__setitem__, numbers):
            yield
    finally:
        for number, frame in received.items():
            if callable(handler := signal.getsignal(number)):
                handler(number, frame)  # an event loop has heard of the signal already, and must not again
            else:
                signal.raise_signal(number)


def _numbers_of(*names: str) -> list[int]:
    """The numbers of those of the signals that this system has. Off the main thread there are none."""
    is_main = threading.current_thread() is threading.main_thread()
    return [getattr(signal, name) for name in names if is_main and hasattr(signal, name)]


@contextmanager
def _handled_by(handler: Callable[[int, FrameType | None], object], numbers: list[int]) -> Iterator[None]:
    previous = {number: signal.signal(number, handler) for number in numbers}
    try:
        yield
    finally:
        for number, earlier in previous.items():
            signal.signal(number, earlier)
