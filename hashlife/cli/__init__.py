"""The programs `hashlife` and `hashlife-view`. Commands parse, call the library and print."""

import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn, TextIO

from hashlife._support.errors import HashlifeError
from hashlife._support.text import printable

__all__ = ["main", "view_main"]

_FAILED = 1
_INTERRUPTED = 130
_BY_LINE = 1  # as `open` counts buffering
_YOUNG_OBJECTS = 100_000  # between Python's searches for cycles, which find none while modules load


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run `hashlife`, and exit with its status."""
    _execute("hashlife", arguments)


def view_main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run `hashlife-view`, and exit with its status."""
    _execute("hashlife-view", arguments)


def _execute(name: str, arguments: Sequence[str] | None) -> NoReturn:
    """Exit with 1 for bad input or a limit, 2 for wrong usage, and 130 on Ctrl-C, even while importing."""
    owns_process = arguments is None
    is_viewer = name == "hashlife-view"
    try:
        try:
            _prepare_output(is_needed=owns_process and not is_viewer)
            if owns_process:
                # Nothing here multiplies matrices, and NumPy's idle threads, one a core, can exhaust a limit.
                os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
                gc.set_threshold(_YOUNG_OBJECTS)
            from hashlife.cli._program import invoke

            status = invoke(name, arguments)
            if sys.stdout is not None:
                sys.stdout.flush()
            _write_last(sys.stderr, "")  # a warning that could not be shown is no failure
            sys.exit(status)
        except Exception as error:
            if _came_from_interrupt(error):
                raise KeyboardInterrupt from None
            raise
        finally:
            # All is saved by now. Python's own handler would print a traceback from the middle of the exit.
            if owns_process and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                signal.signal(signal.SIGINT, signal.SIG_DFL)
            # Taking its modules apart is a sixth of a short run. But a frontend may need it to flush a file.
            if owns_process and not is_viewer:
                gc.freeze()
    except KeyboardInterrupt:
        _stop(name, "interrupted", _INTERRUPTED)
    except (HashlifeError, OSError) as error:  # standard output may be on a full disk
        _stop(name, str(error), _FAILED)
    except MemoryError:
        _stop(name, "out of memory", _FAILED)
    except ImportError as error:  # parts are loaded late, by when memory or a package may be missing
        _stop(name, f"cannot load part of the program: {error}", _FAILED)


def _prepare_output(*, is_needed: bool) -> None:
    """Make standard output take any character, and raise unless it takes every byte.

    If it `is_needed` and is closed, writing to it raises too.
    """
    stream, is_original = sys.stdout, sys.stdout is sys.__stdout__
    if stream is None and is_needed:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    elif stream is not None and is_original and isinstance(stream.buffer, io.RawIOBase):
        # Under `python -u` or PYTHONUNBUFFERED, Python drops the rest of a write that the system cuts short.
        sys.stdout = os.fdopen(stream.fileno(), "w", _BY_LINE, stream.encoding, closefd=False)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pattern's name may not suit the locale


def _came_from_interrupt(error: BaseException) -> bool:
    """Whether Ctrl-C caused an error.

    Python 3.11 wraps a Ctrl-C that lands in the making of a class, which is much of any import.
    """
    while error.__cause__ is not None:
        error = error.__cause__
    return isinstance(error, KeyboardInterrupt)


def _stop(name: str, cause: str, status: int) -> NoReturn:
    _write_last(sys.stdout, "")
    _write_last(sys.stderr, f"{name}: {printable(cause)}\n")
    sys.exit(status)


def _write_last(stream: TextIO | None, text: str) -> None:
    """Write and flush a stream's last text.

    What a stream will not take is dropped, or the interpreter would fail again on flushing it at exit.
    """
    if stream is None:
        return
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
