"""`hashlife census`."""

import threading
from functools import partial
from typing import Any

import click

from hashlife._support.numbers import abbreviated
from hashlife._support.text import printable
from hashlife.analysis._geometry import box_of
from hashlife.analysis.census import _census
from hashlife.analysis.census._parts import Part
from hashlife.analysis.census._result import Census
from hashlife.cli._opening import open_pattern
from hashlife.cli._options import memory_option, rule_options
from hashlife.cli._output import json_option, print_fields, print_json, print_table
from hashlife.cli._progress import progress_bar
from hashlife.cli._words import PATTERN
from hashlife.cli.analysis._batch import Answer, Batch, batch_options
from hashlife.cli.analysis._budget import budget_options
from hashlife.engine import Engine
from hashlife.pattern import Pattern


@click.command()
@click.argument("source", type=PATTERN, metavar="PATTERN")
@rule_options
@budget_options("Give up")
@memory_option
@click.option("--parts", "has_parts", is_flag=True, help="List each object, with its place at the lifespan.")
@batch_options
@json_option
def census(
    source: str,
    rule: str | None,
    marks: bool,
    memory: int | None,
    has_parts: bool,
    batch: Batch | None,
    as_json: bool,
    **budget: Any,
) -> None:
    """Say how long a pattern lives, and count what it leaves.

    The lifespan is the first generation from which there are only still lifes, oscillators and spaceships
    that will never meet. PATTERN is a file, a bundled name, an apgcode, or - for standard input.

    \b
    Examples:
      hashlife census acorn
      hashlife census soup.rle --max-generations 1e6 --json
      hashlife census soups.txt --all
    """
    if batch is not None:
        if has_parts and not as_json:
            raise click.UsageError("with --all, --parts needs --json: the parts do not fit on one line")
        answer = partial(_answer, has_parts=has_parts, as_json=as_json, **budget)
        batch.print_answers(source, rule, answer, marks=marks, as_json=as_json, max_bytes=memory)
        return
    pattern = open_pattern(source, rule=rule, marks=marks, engine=Engine(max_bytes=memory))
    with progress_bar("census") as progress:
        result = _census.census(pattern, progress=progress, **budget)
    if as_json:
        print_json(result.to_dict(parts=has_parts))
        return
    _print_as_text(pattern, result, is_too_large=result.population > budget["max_population"])
    if has_parts and result.parts:
        click.echo()
        print_table([_as_row(part) for part in result.parts])


def _answer(
    pattern: Pattern, cancel: threading.Event, *, has_parts: bool, as_json: bool, **budget: Any
) -> Answer:
    result = _census.census(pattern, cancel=cancel, **budget)
    if as_json:
        return result.to_dict(parts=has_parts)
    population = f"population {abbreviated(result.population)}"
    if result.lifespan is None:
        return f"unsettled at generation {abbreviated(result.generation)}, {population}"
    objects = (f"{count:,} {result.names.get(code, code)}" for code, count in result.objects.items())
    return ", ".join([f"lifespan {abbreviated(result.lifespan)}", population, *objects])


def _as_row(part: Part) -> dict[str, str]:
    box = box_of(part.pattern)
    return {
        "x": abbreviated(box.x),
        "y": abbreviated(box.y),
        "size": f"{abbreviated(box.width)} by {abbreviated(box.height)}",
        "name": part.name or "",
        "apgcode": part.apgcode,
    }


def _print_as_text(pattern: Pattern, result: Census, *, is_too_large: bool) -> None:
    if result.lifespan is not None:
        lifespan = abbreviated(result.lifespan)
    else:
        flags = "--max-population" if is_too_large else "--max-generations or --max-period"
        lifespan = (
            f"unsettled at generation {abbreviated(result.generation)} (to look further, raise {flags})"
        )
    fields = {
        "name": printable(pattern.name),
        "rule": str(pattern.rule),
        "lifespan": lifespan,
        "population": abbreviated(result.population),
        "objects": abbreviated(sum(result.objects.values())) if result.settled else "",
    }
    print_fields({label: value for label, value in fields.items() if value})
    if result.objects:
        click.echo()
        count_width = len(f"{max(result.objects.values()):,}")
        name_width = max(map(len, result.names.values()), default=0)
        for code, count in result.objects.items():
            name = f"{result.names.get(code, ''):{name_width}}  " if name_width else ""
            click.echo(f"{count:{count_width},}  {name}{code}")
