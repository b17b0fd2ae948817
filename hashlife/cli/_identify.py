"""`hashlife identify`."""

from typing import Any

import attrs
import click

from hashlife._support.numbers import grouped
from hashlife.analysis.identify import _identify as analysis
from hashlife.cli._options import count_option, open_pattern, rule_options
from hashlife.cli._output import json_option, print_fields, print_json
from hashlife.cli._progress import progress_bar


@click.command()
@click.argument("source", metavar="PATTERN")
@rule_options
@count_option("--max-generations", analysis.MAX_GENERATIONS, "Give up after watching this many generations.")
@count_option("--max-cells", analysis.MAX_CELLS, "Give up when their populations add up to this.")
@count_option("--max-growth", analysis.MAX_GROWTH, "Give up when it has gained more cells than this.")
@json_option
def identify(source: str, rule: str | None, marks: bool, as_json: bool, **budget: Any) -> None:
    """Say what a pattern is, with its period and speed.

    PATTERN is a file, a bundled name such as gosper, an apgcode, or - for standard input. The kind is still
    life, oscillator, spaceship, gun, puffer, dies or settles, or unknown if none is proved within the budget.

    \b
    Example:
      hashlife identify xq4_153
    """
    pattern = open_pattern(source, rule=rule, marks=marks)
    with progress_bar("identifying") as progress:
        result = analysis.identify(pattern, progress=progress, **budget)
    if as_json:
        print_json(attrs.asdict(result))
        return
    moves = result.speed and result.displacement
    fields = {
        "kind": result.kind,
        "name": result.name,
        "period": result.period and grouped(result.period),
        "displacement": moves and f"({moves[0]}, {moves[1]})",
        "speed": result.speed,
        "apgcode": result.apgcode,
        "heat": result.heat and f"{result.heat:,.2f}",
        "empty at" if result.kind == "dies" else "looked to": (
            None if result.period else f"generation {grouped(result.generation)}"
        ),
    }
    print_fields({label: value for label, value in fields.items() if value})
    if result.kind == "unknown":
        click.echo("To look further, raise --max-generations, --max-cells or --max-growth.", err=True)
