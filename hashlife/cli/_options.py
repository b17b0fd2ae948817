"""What several commands read from the command line: counts, sizes and the pattern."""

import sys
from collections.abc import Callable

import click

from hashlife._support.errors import ArgumentError, FileError
from hashlife._support.numbers import parse_count, parse_size
from hashlife.cli._progress import warn
from hashlife.engine import METHOD_NAMES, Engine
from hashlife.formats._reading import Reading, read_file, read_text
from hashlife.formats._sources import read_source, read_stream
from hashlife.pattern import Pattern
from hashlife.rules import Rule

Decorator = Callable[[Callable[..., None]], Callable[..., None]]

STANDARD_STREAM = "-"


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

rule_option = click.option(
    "--rule", metavar="RULE", help="Run this rule, such as B36/S23, in place of the file's."
)
memory_option = click.option("--memory", type=SIZE, help="Cap the engine's memory: 512M, 4G.")
threads_option = click.option(
    "--threads", type=click.IntRange(min=1), metavar="N", help="Use N threads.  [default: every core]"
)
method_option = click.option(
    "--method",
    type=click.Choice(METHOD_NAMES, case_sensitive=False),
    default="auto",
    show_default=True,
    help="Force a way of stepping. The cells are the same with any.",
)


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


def open_pattern(source: str, *, rule: str | Rule | None = None, engine: Engine | None = None) -> Pattern:
    """The pattern at a path, a bundled name, an apgcode, or on standard input for "-".

    Whatever was left out of it is printed as a warning. `rule` stands in for the file's own, which then need
    not be one that can be run.
    """
    if isinstance(rule, str):
        rule = Rule.parse(rule)  # a misspelt one is refused before standard input is waited for
    reading = reading_of(source, rule, engine)
    for message in reading.left_out:
        warn(message)
    return reading.pattern


def reading_of(source: str, rule: Rule | None, engine: Engine | None) -> Reading:
    """The reading of what a word on the command line stands for."""
    if source != STANDARD_STREAM:
        return read_file(source, rule=rule, engine=engine)
    data, origin = read_input(source)
    return read_text(data, rule=rule, engine=engine, origin=origin)


def read_input(source: str) -> tuple[bytes, str]:
    """The bytes that a word on the command line stands for, and what messages call them."""
    if source != STANDARD_STREAM:
        return read_source(source), source
    if sys.stdin is None:
        raise FileError("standard input is closed")
    origin = "standard input"
    return read_stream(sys.stdin.buffer, origin), origin
