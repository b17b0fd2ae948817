"""`hashlife coordinates`."""

import click

from hashlife._support.errors import LimitError
from hashlife._support.limits import MAX_LISTED_CELLS
from hashlife._support.numbers import to_decimal
from hashlife.cli._opening import open_pattern
from hashlife.cli._options import rule_options
from hashlife.cli._output import json_option, print_json
from hashlife.cli._words import PATTERN


@click.command()
@click.argument("pattern", type=PATTERN)
@rule_options
@click.option("--states", is_flag=True, help="Give each cell's state too.")
@json_option
def coordinates(*, pattern: str, rule: str | None, marks: bool, states: bool, as_json: bool) -> None:
    """List the cells that are not dead, as CSV in reading order.

    PATTERN is a file, a bundled name such as gosper, an apgcode, or - for standard input.

    \b
    Example:
      hashlife coordinates glider
    """
    start = open_pattern(pattern, rule=rule, marks=marks)
    if start.population > MAX_LISTED_CELLS:
        raise LimitError(f"at most {MAX_LISTED_CELLS:,} cells can be listed")
    cells = sorted(start.states() if states else start.cells(), key=lambda cell: (cell[1], cell[0]))
    if as_json:
        print_json({"count": len(cells), "cells": cells})
    else:
        lines = (",".join(map(to_decimal, cell)) for cell in cells)
        click.echo("\n".join(["x,y,state" if states else "x,y", *lines]))
