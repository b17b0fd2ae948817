"""`hashlife bench`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from hashlife._support.errors import HashlifeError
from hashlife._support.numbers import abbreviated
from hashlife.cli._opening import open_pattern
from hashlife.cli._options import COUNT, rule_options
from hashlife.cli._output import duration, json_option, print_json
from hashlife.cli._progress import progress_bar
from hashlife.cli._words import PATTERN

if TYPE_CHECKING:
    from hashlife.runs._benchmark import Row

_COLUMNS = {"generations": 13, "population": 13, "HashLife": 10, "dense": 10, "speed-up": 9, "cells": 6}
_DIGITS_IN_FULL = 10


@click.command()
@click.argument("source", type=PATTERN, metavar="PATTERN")
@click.option(
    "-g",
    "--generations",
    type=COUNT,
    default="2**20",
    show_default=True,
    metavar="N",
    help="The last horizon.",
)
@rule_options
@json_option
def bench(source: str, generations: int, rule: str | None, marks: bool, as_json: bool) -> None:
    """Time HashLife beside the dense stepper, and check that they agree.

    PATTERN is a file, a bundled name such as gosper, an apgcode, or - for standard input. Both engines run
    to rising horizons, until the dense one gets too slow.

    \b
    Example:
      hashlife bench gosper -g "2^100"
    """
    from hashlife.runs._benchmark import Benchmark  # and with it NumPy, which `hashlife --help` does without

    benchmark = Benchmark(open_pattern(source, rule=rule, marks=marks), generations, progress_bar)
    rows = []
    if not as_json:
        _print_line(list(_COLUMNS))
    for row in benchmark.rows():
        rows.append(row)
        if not as_json:
            _print_line(_as_words(row))

    compared = [row for row in rows if row.agree is not None]
    wrong = [row for row in compared if not row.agree]
    if as_json:
        summary = {"agree": not wrong if compared else None, "dense_stopped": benchmark.dense_stopped}
        print_json(_as_json(rows[-1]) | summary | {"rows": [_as_json(row) for row in rows]})
    elif benchmark.dense_stopped:
        horizon = abbreviated(rows[len(compared)].generations)
        click.echo(
            f"The dense stepper was stopped short of {horizon} generations: {benchmark.dense_stopped}."
        )
    if wrong:
        horizon = abbreviated(wrong[0].generations)
        raise HashlifeError(
            f"HashLife and the dense stepper disagree after {horizon} generations: this is a bug in hashlife"
        )


def _as_json(row: "Row") -> dict[str, object]:
    return {**row._asdict(), "speedup": row.speedup}


def _as_words(row: "Row") -> list[str]:
    return [
        abbreviated(row.generations, _DIGITS_IN_FULL),
        abbreviated(row.population, _DIGITS_IN_FULL),
        duration(row.hashlife_seconds),
        "-" if row.dense_seconds is None else duration(row.dense_seconds),
        "-" if row.speedup is None else f"{row.speedup:,.1f}x",
        {None: "-", True: "agree", False: "DIFFER"}[row.agree],
    ]


def _print_line(words: Sequence[str]) -> None:
    click.echo("  ".join(word.rjust(width) for word, width in zip(words, _COLUMNS.values(), strict=True)))
