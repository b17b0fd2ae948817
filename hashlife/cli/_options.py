"""What several commands read from the command line: counts, sizes and the pattern."""

# Importing pathlib would lengthen every start-up.
# ruff: noqa: PTH100, PTH112

import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from typing import BinaryIO

import click

from hashlife._support.errors import ArgumentError, FileError
from hashlife._support.numbers import parse_count, parse_size
from hashlife._support.text import printable
from hashlife.cli._progress import warn
from hashlife.engine import METHOD_NAMES, Engine
from hashlife.formats._reading import (
    Found,
    Listing,
    Reading,
    read_all,
    read_all_in_file,
    read_each,
    read_file,
    read_text,
)
from hashlife.formats._sources import Source, open_source, read_stream
from hashlife.formats.assembling._rule_choice import loaded_if_path
from hashlife.pattern import Pattern
from hashlife.rules import Rule, RulePlace, as_rule

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

STANDARD_STREAM = "-"
_STANDARD_INPUT = "standard input"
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
    metavar="DIR",
    multiple=True,
    expose_value=False,
    callback=_look_first_in,
    help="Look for rule files in this folder too. It may be repeated.",
)
rule_option = click.option(
    "--rule",
    metavar="RULE",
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
        "--checkpoint", metavar="FILE", help="Save progress there, and resume from it if it exists."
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


def open_pattern(
    source: str,
    *,
    rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
    places: tuple[RulePlace, ...] = (),
) -> Pattern:
    """The pattern at a path, a bundled name, an apgcode, or on standard input for "-".

    Whatever was left out of it is printed as a warning. `rule` stands in for the file's own, which then need
    not be one that can be run.
    """
    reading = reading_of(source, rule, engine, marks=marks, places=places)
    for message in reading.left_out:
        warn(message)
    return reading.pattern


def reading_of(
    source: str,
    rule: Rule | str | None,
    engine: Engine | None,
    *,
    marks: bool,
    places: tuple[RulePlace, ...] = (),
) -> Reading:
    """The reading of what a word on the command line stands for."""
    if source != STANDARD_STREAM:
        return read_file(source, rule=rule, marks=marks, engine=engine, places=places)
    data = standard_input(rule, places)
    return read_text(data, rule=rule, marks=marks, engine=engine, origin=_STANDARD_INPUT, places=places)


def origin_of(source: str) -> str:
    """What messages call a word on the command line."""
    return _STANDARD_INPUT if source == STANDARD_STREAM else source


def listing_of(source: str, rule: str | None, *, marks: bool) -> tuple[Listing, str]:
    """Every pattern in what a word on the command line stands for, and what messages call that."""
    if source != STANDARD_STREAM:
        return read_all_in_file(source, rule=rule, marks=marks), source
    return read_all(standard_input(rule), rule=rule, marks=marks, origin=_STANDARD_INPUT), _STANDARD_INPUT


def each_in(source: str, rule: str | None, engine: Engine, *, marks: bool) -> Iterator[Found | None]:
    """What `listing_of` finds, one thing at a time, and None while a pipe has nothing more."""
    if source == STANDARD_STREAM:
        yield from read_each(Source(_input_stream(rule), 0, _STANDARD_INPUT), rule, engine, marks=marks)
    else:
        with open_source(source) as opened:
            yield from read_each(opened, rule, engine, marks=marks)


def standard_input(rule: Rule | str | None = None, places: tuple[RulePlace, ...] = ()) -> bytes:
    return read_stream(_input_stream(rule, places), _STANDARD_INPUT)


def _input_stream(rule: Rule | str | None, places: tuple[RulePlace, ...] = ()) -> BinaryIO:
    if isinstance(rule, str) and "/" in rule:
        as_rule(loaded_if_path(rule, places))  # a misspelt one is refused before standard input is waited for
    if sys.stdin is None:
        raise FileError("standard input is closed")
    return sys.stdin.buffer
