"""What the commands share that take several patterns, or look for one in another."""

import functools

import click

from hashlife.analysis.identify._budget import MAX_GENERATIONS
from hashlife.cli._options import STANDARD_STREAM, Decorator, count_option, open_pattern
from hashlife.pattern import Pattern
from hashlife.rules import place_of


def require_one_input(**sources: str | None) -> None:
    """Raise UsageError if two of the named arguments are standard input."""
    names = [name for name, source in sources.items() if source == STANDARD_STREAM]
    if len(names) > 1:
        raise click.UsageError(f"only one of {' and '.join(names)} can be standard input")


def open_beside(source: str, first: Pattern, description: str, *, rule: str | None, marks: bool) -> Pattern:
    """A further pattern, whose rule's file may be embedded in the first, or beside it, and nowhere else."""
    override = None if rule is None else first.rule
    return open_pattern(source, rule=override, marks=marks, places=(place_of(first.rule, description),))


def match_options(needle: str) -> Decorator:
    """The options that say what is a match of the argument of this name."""
    options = [
        click.option("--any-orientation", is_flag=True, help=f"Also find {needle} turned or flipped."),
        click.option(
            "--any-phase", is_flag=True, help="Also find the other phases of an oscillator or spaceship."
        ),
        count_option("--margin", 1, f"How far round {needle}'s cells the others must be dead."),
        click.option(
            "--dead", metavar="DEAD", help=f"A pattern of cells, in {needle}'s frame, that must be dead."
        ),
        count_option(
            "--max-generations", MAX_GENERATIONS, f"The longest period of {needle}, for --any-phase."
        ),
    ]
    return lambda command: functools.reduce(lambda given, option: option(given), reversed(options), command)
