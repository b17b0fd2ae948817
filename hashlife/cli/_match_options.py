"""The options that say what is a match, which `find` and `substitute` share."""

import functools

import click

from hashlife.analysis.identify._budget import MAX_GENERATIONS
from hashlife.cli._options import Decorator, count_option
from hashlife.cli._words import PATTERN


def match_options(needle: str) -> Decorator:
    """The options that say what is a match of the argument of this name."""
    options = [
        click.option("--any-orientation", is_flag=True, help=f"Also find {needle} turned or flipped."),
        click.option(
            "--any-phase", is_flag=True, help="Also find the other phases of an oscillator or spaceship."
        ),
        count_option("--margin", 1, f"How far round {needle}'s cells the others must be dead."),
        click.option(
            "--dead",
            type=PATTERN,
            metavar="DEAD",
            help=f"A pattern of cells, in {needle}'s frame, that must be dead.",
        ),
        count_option(
            "--max-generations", MAX_GENERATIONS, f"The longest period of {needle}, for --any-phase."
        ),
    ]
    return lambda command: functools.reduce(lambda given, option: option(given), reversed(options), command)
