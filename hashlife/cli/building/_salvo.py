"""`hashlife salvo`."""

import click

from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import parse_coordinate
from hashlife._support.text import quoted
from hashlife.building import _gliders as building
from hashlife.cli._opening import standard_input
from hashlife.cli._options import COUNT, STANDARD_STREAM
from hashlife.cli._pattern_output import PatternOutput, pattern_output_options
from hashlife.cli._words import RULE
from hashlife.cli.building._gliders import HEADING


@click.command()
@click.argument("words", metavar="GLIDER...", nargs=-1, required=True)
@click.option(
    "-g", "--generation", type=COUNT, default=0, metavar="N", help="Lay them out at this generation."
)
@click.option("--rule", default="B3/S23", show_default=True, type=RULE, help="The rule of the pattern.")
@pattern_output_options
def salvo(*, words: tuple[str, ...], generation: int, rule: str, output: PatternOutput) -> None:
    """Lay out gliders by direction, lane and timing.

    Each GLIDER is DIRECTION,LANE,TIMING, or - to read what `hashlife gliders` prints from standard input.

    \b
    Example:
      hashlife salvo SE,0,0 SE,0,30 NW,-3,100
    """
    listed = [word for word in words if word != STANDARD_STREAM]
    if STANDARD_STREAM in words:
        listed += standard_input().decode(errors="replace").split()
    output.give(building.salvo((_glider(word) for word in listed if word != HEADING), generation, rule))


def _glider(word: str) -> building.Glider:
    if word.count(",") != 2:
        raise ArgumentError(f"{quoted(word)} is not DIRECTION,LANE,TIMING, such as SE,0,30")
    direction, lane, timing = word.split(",")
    return building.Glider(direction.upper(), parse_coordinate(lane), parse_coordinate(timing))
