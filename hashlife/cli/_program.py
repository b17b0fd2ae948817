"""Handing a program's words to click, and showing what click finds wrong with them."""

import os
import re
import sys
from collections.abc import Sequence

import click

from hashlife._support.text import printable
from hashlife.cli._commands import load_program


def invoke(name: str, arguments: Sequence[str] | None) -> int | None:
    """The exit status of the program with this name."""
    if arguments is None and sys.platform == "win32":
        arguments = [each for word in sys.argv[1:] for each in _expanded(word)]
    try:
        status: int | None = load_program(name).main(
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
