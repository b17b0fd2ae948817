"""`hashlife identify`."""

import threading
from functools import partial
from typing import Any

import click

from hashlife.analysis.identify import _identify as analysis
from hashlife.analysis.identify._budget import MAX_CELLS, MAX_GENERATIONS, MAX_GROWTH, SECONDS
from hashlife.analysis.identify._identification import facts_of
from hashlife.cli._opening import open_pattern
from hashlife.cli._options import COUNT, count_option, rule_options
from hashlife.cli._output import json_option, print_fields, print_json
from hashlife.cli._progress import progress_bar
from hashlife.cli._words import PATTERN
from hashlife.cli.analysis._batch import Answer, Batch, batch_options
from hashlife.cli.analysis._period_map import period_map_option, save_period_map
from hashlife.pattern import Pattern

# The facts that a single line has room for, in order, and those of them that need no label.
_BRIEF = (
    "kind, settled at, into, name, period, speed, apgcode, emits, leaves, objects, "
    "empty at, looked to, growth"
)
_UNLABELLED = ("kind", "name", "speed", "apgcode")


@click.command()
@click.argument("source", type=PATTERN, metavar="PATTERN")
@rule_options
@click.option("--period", type=COUNT, metavar="N", help="Check this period directly, however large it is.")
@click.option(
    "--traits/--no-traits",
    default=True,
    help="Whether to work out what needs every phase, such as the apgcode.",
)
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
@batch_options
@json_option
def identify(
    source: str,
    rule: str | None,
    marks: bool,
    map_path: str | None,
    batch: Batch | None,
    as_json: bool,
    **budget: Any,
) -> None:
    """Say what a pattern is, with its period and speed.

    PATTERN is a file, a bundled name such as gosper, an apgcode, or - for standard input. The kind is still
    life, oscillator, spaceship, gun, puffer, dies or settles, or unknown if none is proved within the budget.

    \b
    Examples:
      hashlife identify xq4_153
      hashlife identify results.txt --all --json
    """
    if batch is not None:
        if map_path is not None:
            raise click.UsageError("--period-map draws one pattern, so it cannot be used with --all")
        answer = partial(_answer, as_json=as_json, **budget)
        batch.print_answers(source, rule, answer, marks=marks, as_json=as_json)
        return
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


def _answer(pattern: Pattern, cancel: threading.Event, *, as_json: bool, **budget: Any) -> Answer:
    found = analysis.identify(pattern, cancel=cancel, **budget)
    if as_json:
        return found.to_dict()
    facts = facts_of(found)
    labels = (label for label in _BRIEF.split(", ") if label in facts)
    return ", ".join(facts[label] if label in _UNLABELLED else f"{label} {facts[label]}" for label in labels)
