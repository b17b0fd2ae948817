"""The programs `hashlife` and `hashlife-view`. Commands parse, call the library and print."""

import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from hashlife._errors import HashlifeError
from hashlife._text import printable

__all__ = ["main", "view_main"]

_FAILED = 1
_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run `hashlife`, and exit with its status."""
    _execute("hashlife", "program", arguments)


def view_main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run `hashlife-view`, and exit with its status."""
    _execute("hashlife-view", "view", arguments)


def _execute(name: str, command: str, arguments: Sequence[str] | None) -> NoReturn:
    """Exit with 1 for bad input or a limit, 2 for wrong usage, and 130 on Ctrl-C, even while importing."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pattern's name may not suit the locale
    try:
        from hashlife.cli._program import invoke

        sys.exit(invoke(command, name, arguments))
    except KeyboardInterrupt:
        _stop(name, "interrupted", _INTERRUPTED)
    except HashlifeError as error:
        _stop(name, str(error), _FAILED)
    except MemoryError:
        _stop(name, "out of memory", _FAILED)
    except ImportError as error:  # parts are loaded late, by when memory or a package may be missing
        _stop(name, f"cannot load part of the program: {error}", _FAILED)
    except OSError as error:  # such as a full disk behind standard output; click sees to a closed pipe
        _discard_output()
        _stop(name, str(error), _FAILED)


def _stop(name: str, cause: str, status: int) -> NoReturn:
    if sys.stderr is not None:
        print(f"{name}: {printable(cause)}", file=sys.stderr, flush=True)
    sys.exit(status)


def _discard_output() -> None:
    """Keep the interpreter from failing a second time, when it flushes standard output at exit."""
    if sys.__stdout__ is not None and sys.__stdout__ is sys.stdout:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())
