"""`hashlife convolve`."""

import click

from hashlife.cli._opening import open_beside, open_pattern, require_one_input
from hashlife.cli._options import rule_options
from hashlife.cli._pattern_output import PatternOutput, pattern_output_options
from hashlife.cli._words import PATTERN


@click.command()
@click.argument("pattern", type=PATTERN)
@click.argument("shifts", type=PATTERN)
@rule_options
@click.option("--exclusive", is_flag=True, help="Let copies cancel in pairs where they overlap.")
@pattern_output_options
def convolve(
    *, pattern: str, shifts: str, rule: str | None, marks: bool, exclusive: bool, output: PatternOutput
) -> None:
    """Lay a copy of one pattern at each cell of another.

    PATTERN is shifted by each (x, y) of SHIFTS. Each is a file, a bundled name such as gosper, an apgcode,
    or - for standard input.

    \b
    Example:
      hashlife find xs4_33 acorn -g 5206 --shifts - | hashlife convolve xs4_33 -
    """
    require_one_input(PATTERN=pattern, SHIFTS=shifts)
    copied = open_pattern(pattern, rule=rule, marks=marks)
    output.check_holds(copied)
    places = open_beside(shifts, copied, "the pattern", rule=rule, marks=marks)
    output.give(copied.convolve(places, exclusive=exclusive))
