"""The table of commands, and how any of them ends: exit statuses and one-line errors."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from hashlife._errors import HashlifeError
from hashlife._text import printable

# Command NAME is the attribute NAME of the module _NAME, imported only when it is used.
_COMMANDS = (
    "run",
    "census",
    "search",
    "bench",
    "identify",
    "find",
    "series",
    "render",
    "patterns",
    "frontends",
)

_FAILED = 1
_INTERRUPTED = 130


def load_command(name: str) -> click.Command:
    command: click.Command = getattr(import_module(f"hashlife.cli._{name}"), name)
    return command


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return load_command(cmd_name) if cmd_name in _COMMANDS else None


@click.group(cls=_LazyGroup)
@click.version_option(package_name="hashlife-engine")
def program() -> None:
    """Run Conway's Life and its relatives, exactly and very far ahead.

    To watch a pattern in a window, use hashlife-view.
    """


def execute(command: click.Command, name: str, arguments: Sequence[str] | None) -> NoReturn:
    """Run a command and exit: 1 for bad input or a limit, 2 for wrong usage, 130 on Ctrl-C."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pattern's name may not suit the locale
    try:
        status = command.main(arguments, name, standalone_mode=False, help_option_names=["-h", "--help"])
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except (click.Abort, KeyboardInterrupt):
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
    sys.exit(status)


def _stop(name: str, cause: str, status: int) -> NoReturn:
    click.echo(f"{name}: {printable(cause)}", err=True)
    sys.exit(status)


def _discard_output() -> None:
    """Keep the interpreter from failing a second time, when it flushes standard output at exit."""
    if sys.__stdout__ is not None and sys.__stdout__ is sys.stdout:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())
