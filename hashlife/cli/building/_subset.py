"""`hashlife subset`."""

import click

from hashlife.cli._opening import open_beside, open_pattern, require_one_input
from hashlife.cli._options import rule_options
from hashlife.cli._output import json_option, print_json
from hashlife.cli._words import PATTERN


@click.command()
@click.argument("part", type=PATTERN)
@click.argument("whole", type=PATTERN)
@rule_options
@json_option
def subset(*, part: str, whole: str, rule: str | None, marks: bool, as_json: bool) -> None:
    """Say whether one pattern lies within another.

    The answer is yes if every cell of PART is in WHOLE, in the same place and state. Each is a file, a
    bundled name such as gosper, an apgcode, or - for standard input.

    \b
    Example:
      hashlife subset catalysts.rle result.rle
    """
    require_one_input(PART=part, WHOLE=whole)
    larger = open_pattern(whole, rule=rule, marks=marks)
    smaller = open_beside(part, larger, "the whole", rule=rule, marks=marks)
    if as_json:
        print_json({"subset": smaller <= larger, "equal": smaller == larger})
    else:
        click.echo("yes" if smaller <= larger else "no")
