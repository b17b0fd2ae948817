"""`hashlife identify`."""

from typing import Any

import click

from hashlife.analysis.identify import _identify as analysis
from hashlife.analysis.identify._budget import MAX_CELLS, MAX_GENERATIONS, MAX_GROWTH, SECONDS
from hashlife.analysis.identify._wording import facts_of
from hashlife.cli._options import COUNT, count_option, open_pattern, rule_options
from hashlife.cli._output import json_option, print_fields, print_json
from hashlife.cli._period_map import period_map_option, save_period_map
from hashlife.cli._progress import progress_bar


@click.command()
@click.argument("source", metavar="PATTERN")
@rule_options
@click.option("--period", type=COUNT, metavar="N", help="Check this period directly, however large it is.")
@click.option(
    "--max-seconds",
    type=float,
    metavar="SECONDS",
    help=f"Give up after so long.  [default: {SECONDS}, unless another budget is changed]",
)
@count_option("--max-generations", MAX_GENERATIONS, "Give up after watching this many generations.")
@count_option("--max-cells", MAX_CELLS, "Give up when their populations add up to this.")
@count_option("--max-growth", MAX_GROWTH, "Give up when it has gained more cells than this.")
@period_map_option
@json_option
def identify(
    source: str, rule: str | None, marks: bool, map_path: str | None, as_json: bool, **budget: Any
) -> None:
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
        print_json(result.to_dict())
    else:
        print_fields(facts_of(result))
    if map_path is not None:
        save_period_map(pattern, result, map_path, budget)
    if result.kind == "unknown" and not as_json:
        advice = "To look further, raise --max-seconds, --max-generations, --max-cells or --max-growth."
        click.echo("That period was not proved." if budget["period"] else advice, err=True)
