"""`hashlife first-contact`."""

import click

from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import grouped, parse_coordinate
from hashlife._support.text import quoted
from hashlife.analysis.tracing import _first_contact as tracing
from hashlife.cli._opening import open_beside, open_pattern, require_one_input
from hashlife.cli._options import COUNT, rule_options
from hashlife.cli._output import json_option, print_json
from hashlife.cli._progress import progress_bar
from hashlife.cli._words import PATTERN


def _as_move(_: click.Context, __: click.Parameter, text: str) -> tuple[int, int]:
    if text.count(",") != 1:
        raise click.BadParameter(f"{quoted(text)} is not DX,DY, such as 30,-20")
    try:
        right, down = map(parse_coordinate, text.split(","))
    except ArgumentError as error:
        raise click.BadParameter(str(error)) from None
    return right, down


@click.command("first-contact")
@click.argument("a", type=PATTERN)
@click.argument("b", type=PATTERN)
@click.option("-g", "--generations", type=COUNT, required=True, metavar="N", help="How far to look.")
@click.option("--shift", default="0,0", callback=_as_move, metavar="DX,DY", help="Move B first.")
@rule_options
@json_option
def first_contact(
    *, a: str, b: str, generations: int, shift: tuple[int, int], rule: str | None, marks: bool, as_json: bool
) -> None:
    """Tell the first generation in which two patterns affect each other.

    A and B are each a file, a bundled name such as gosper, an apgcode, or - for standard input.

    \b
    Example:
      hashlife first-contact glider xs4_33 --shift 1e12,1e12 -g 1e18
    """
    require_one_input(A=a, B=b)
    first = open_pattern(a, rule=rule, marks=marks)
    second = open_beside(b, first, "the first pattern", rule=rule, marks=marks)
    with progress_bar("advancing") as progress:
        contact = tracing.first_contact(first, second.shift(*shift), generations, progress=progress)
    if as_json:
        print_json({"first_contact": contact, "generations": generations})
    elif contact is None:
        click.echo(f"no contact up to generation {grouped(generations)}")
    else:
        click.echo(f"first contact in generation {grouped(contact)}")
