"""`hashlife gliders`."""

import click

from hashlife._support.limits import MAX_GLIDERS
from hashlife._support.numbers import to_decimal
from hashlife.building import _gliders as building
from hashlife.cli._opening import open_pattern
from hashlife.cli._options import COUNT, count_option, rule_options
from hashlife.cli._output import json_option, print_json
from hashlife.cli._progress import progress_bar
from hashlife.cli._words import PATTERN

HEADING = "direction,lane,timing"


@click.command()
@click.argument("source", type=PATTERN, metavar="PATTERN")
@click.option("-g", "--generations", type=COUNT, default=0, metavar="N", help="Advance PATTERN first.")
@rule_options
@count_option("--max-gliders", MAX_GLIDERS, "Fail rather than list more than this many.")
@json_option
def gliders(
    *, source: str, generations: int, rule: str | None, marks: bool, max_gliders: int, as_json: bool
) -> None:
    """List the direction, lane and timing of each free glider, as CSV.

    PATTERN is a file, a bundled name such as gosper, an apgcode, or - for standard input.

    \b
    Example:
      hashlife gliders gosper -g 300
    """
    pattern = open_pattern(source, rule=rule, marks=marks)
    with progress_bar("advancing") as progress:
        pattern = pattern.advance(generations, progress=progress)
    with progress_bar("finding") as progress:
        found = building.gliders(pattern, max_gliders=max_gliders, progress=progress)
    if as_json:
        listed = [glider.to_dict() for glider in found]
        print_json({"generation": pattern.generation, "count": len(found), "gliders": listed})
        return
    lines = (f"{each.direction},{to_decimal(each.lane)},{to_decimal(each.timing)}" for each in found)
    click.echo("\n".join([HEADING, *lines]))
