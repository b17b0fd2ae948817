"""The table of commands."""

import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from hashlife._support.text import printable

# Command NAME is the attribute NAME of the module _NAME, imported only when it is used.
_BUILDING_COMMANDS: tuple[str, ...] = (
    "gliders",
    "salvo",
    "rewind",
    "envelope",
    "first-contact",
    "components",
    "canonical",
    "subset",
    "coordinates",
    "convolve",
    "substitute",
)  # in building/
_COMMANDS = (
    "run",
    "census",
    "search",
    "bench",
    "identify",
    "find",
    "series",
    "render",
    "convert",
    "split",
    *_BUILDING_COMMANDS,
    "patterns",
    "frontends",
)


def load_command(name: str) -> click.Command:
    package = "hashlife.cli.building" if name in _BUILDING_COMMANDS else "hashlife.cli"
    name = name.replace("-", "_")
    command: click.Command = getattr(import_module(f"{package}._{name}"), name)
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


def invoke(command: str, name: str, arguments: Sequence[str] | None) -> int | None:
    """The exit status of a command, run as the program `name`."""
    if arguments is None and sys.platform == "win32":
        arguments = [each for word in sys.argv[1:] for each in _expanded(word)]
    try:
        status: int | None = load_command(command).main(
            arguments, name, standalone_mode=False, help_option_names=["-h", "--help"]
        )
    except click.ClickException as error:
        _harmless(error).show()
        return error.exit_code
    except click.Abort:
        raise KeyboardInterrupt from None
    return status


def _expanded(word: str) -> list[str]:
    """The words that a POSIX shell would make of one, which on Windows is left to the program.

    click would do this, but it turns the count 2**10 into the name of any folder called 2010.
    """
    from glob import glob

    word = os.path.expandvars(os.path.expanduser(word))  # noqa: PTH111
    is_arithmetic = re.fullmatch(r"[0-9][0-9eE\s,._^*+-]*(?<=[0-9])", word)
    return [word] if is_arithmetic else glob(word, recursive=True) or [word]  # noqa: PTH207


def _harmless(error: click.ClickException) -> click.ClickException:
    """The error with its control characters spelt out, since click quotes some words as they were typed."""
    if isinstance(error, click.exceptions.NoArgsIsHelpError):  # its message is the help
        return error
    message = printable(error.format_message())
    return (
        click.UsageError(message, error.ctx)
        if isinstance(error, click.UsageError)
        else click.ClickException(message)
    )
