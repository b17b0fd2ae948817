"""`hashlife rewind`."""

import click

from hashlife.building import _rewind as building
from hashlife.cli._opening import open_pattern
from hashlife.cli._options import COUNT, rule_options
from hashlife.cli._pattern_output import PatternOutput, pattern_output_options
from hashlife.cli._progress import progress_bar
from hashlife.cli._words import PATTERN


@click.command()
@click.argument("source", type=PATTERN, metavar="PATTERN")
@click.option("-g", "--generations", type=COUNT, required=True, metavar="N", help="How far to go back.")
@rule_options
@pattern_output_options
def rewind(*, source: str, generations: int, rule: str | None, marks: bool, output: PatternOutput) -> None:
    """Take a pattern of periodic objects back in time.

    PATTERN is a file, a bundled name such as gosper, an apgcode, or - for standard input. It must be made of
    still lifes, oscillators and spaceships that did not meet in that time.

    \b
    Example:
      hashlife rewind glider -g 100
    """
    pattern = open_pattern(source, rule=rule, marks=marks)
    with progress_bar("rewinding") as progress:
        earlier = building.rewind(pattern, generations, progress=progress)
    output.give(earlier, {"generations": generations})
