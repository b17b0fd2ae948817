"""The options that several commands share, and the counts and sizes that they take."""

# Importing pathlib would lengthen every start-up.
# ruff: noqa: PTH100, PTH112

import os
from collections.abc import Callable
from functools import partial

import click

from hashlife._support.errors import ArgumentError, FileError
from hashlife._support.numbers import parse_count, parse_size
from hashlife._support.text import printable
from hashlife.cli._words import FILE, FOLDER, RULE
from hashlife.engine import METHOD_NAMES

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

STANDARD_STREAM = "-"
_RULE_FOLDERS = "HASHLIFE_RULES"


class _Number(click.ParamType[int]):
    """A count or size on the command line.

    A misspelt number is wrong usage. One that is beyond a limit stays a `LimitError`.
    """

    def __init__(self, name: str, parse: Callable[[str], int]) -> None:
        self.name = name
        self._parse = parse

    def convert(self, value: str | int, param: click.Parameter | None, ctx: click.Context | None) -> int:
        try:
            return value if isinstance(value, int) else self._parse(value)
        except ArgumentError as error:
            self.fail(str(error), param, ctx)


COUNT = _Number("count", parse_count)
SIZE = _Number("size", parse_size)


def _look_first_in(context: click.Context, _: click.Parameter, folders: tuple[str, ...]) -> None:
    """Put folders ahead of those in the environment, where the viewer's later files see them too."""
    if not folders:
        return
    for folder in folders:
        if not os.path.isdir(folder):
            raise FileError(f"--rules {printable(folder)}: there is no such folder")
        if os.pathsep in os.path.abspath(folder):
            raise ArgumentError(
                f"--rules {printable(folder)}: a folder of rules cannot have '{os.pathsep}' in its path"
            )
    before = os.environ.get(_RULE_FOLDERS, "")
    os.environ[_RULE_FOLDERS] = os.pathsep.join(filter(None, [*map(os.path.abspath, folders), before]))
    context.call_on_close(
        partial(os.environ.update, {_RULE_FOLDERS: before})
        if before
        else partial(os.environ.pop, _RULE_FOLDERS)
    )


rules_option = click.option(
    "--rules",
    type=FOLDER,
    multiple=True,
    expose_value=False,
    callback=_look_first_in,
    help="Look for rule files in this folder too. It may be repeated.",
)
rule_option = click.option(
    "--rule",
    type=RULE,
    help="Run this rule in place of the file's: B36/S23, WireWorld, or a .rule file.",
)
_marks_option = click.option(
    "--marks", is_flag=True, help="Keep the states of a History or Super file, and not only its live cells."
)
memory_option = click.option("--memory", type=SIZE, help="Cap the engine's memory: 512M, 4G.")
threads_option = click.option(
    "--threads", type=click.IntRange(min=1), metavar="N", help="Use N threads.  [default: every core]"
)
workers_option = click.option(
    "--workers", type=click.IntRange(min=1), metavar="N", help="Use N processes; by default, one per core."
)
method_option = click.option(
    "--method",
    type=click.Choice(METHOD_NAMES, case_sensitive=False),
    default="auto",
    show_default=True,
    help="Force a way of stepping. The cells are the same with any.",
)


def rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options --rule, --rules and --marks, which say how a pattern is read."""
    return rule_option(rules_option(_marks_option(command)))


def checkpoint_options(*, seconds: float) -> Decorator:
    """The options --checkpoint, and --checkpoint-seconds with this default."""
    path = click.option(
        "--checkpoint", type=FILE, help="Save progress there, and resume from it if it exists."
    )
    interval = click.option(
        "--checkpoint-seconds",
        type=float,
        default=seconds,
        show_default=True,
        metavar="S",
        help="How often to save the checkpoint.",
    )
    return lambda command: path(interval(command))


def check_interval(seconds: float) -> None:
    if not seconds > 0:
        raise click.UsageError("--checkpoint-seconds must be above 0")


def count_option(flag: str, default: int, help: str) -> Decorator:
    """An option that takes a count, and shows its default."""
    return click.option(flag, type=COUNT, default=default, show_default=True, metavar="N", help=help)
