"""`hashlife search`."""

import shlex
from collections.abc import Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING

import click

from hashlife._catagolue import SYMMETRIES
from hashlife._support.numbers import abbreviated
from hashlife._support.signals import unwinding_on_termination
from hashlife._support.text import printable
from hashlife.analysis.census._budget import Budget
from hashlife.cli._options import (
    COUNT,
    SIZE,
    check_interval,
    checkpoint_options,
    rules_option,
    workers_option,
)
from hashlife.cli._output import json_option, print_fields, print_json
from hashlife.cli._progress import soup_bar, warn
from hashlife.cli._words import RULE
from hashlife.cli.analysis._budget import budget_options
from hashlife.formats.assembling._rule_choice import loaded_if_path
from hashlife.rules import Rule, as_rule
from hashlife.runs._periodic_saving import SEARCH_INTERVAL_SECONDS
from hashlife.soups._batch import Job
from hashlife.soups._soup import soup_text, soup_word

if TYPE_CHECKING:
    from hashlife.soups._result import SearchResult

_RARE_ONE_IN = 100


@click.command()
@click.option("--soups", type=COUNT, required=True, metavar="N", help="How many soups to run: 1000, 1e6.")
@click.option("--rule", default="B3/S23", show_default=True, type=RULE, help="The rule to run.")
@rules_option
@click.option("--seed", default="0", show_default=True, metavar="TEXT", help="One seed, one series of soups.")
@click.option("--symmetry", metavar="NAME", help=f"Run Catagolue's soups, in one of {', '.join(SYMMETRIES)}.")
@workers_option
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster, on a trusted network.")
@click.option("--memory", type=SIZE, help="Cap the memory of all the workers' engines together: 512M, 4G.")
@checkpoint_options(seconds=SEARCH_INTERVAL_SECONDS)
@budget_options("Give up on a soup")
@json_option
def search(
    soups: int,
    rule: str,
    seed: str,
    symmetry: str | None,
    workers: int | None,
    scheduler: str | None,
    memory: int | None,
    checkpoint: str | None,
    checkpoint_seconds: float,
    as_json: bool,
    **budget: int,
) -> None:
    """Run many random soups, and count what they leave.

    The soups are 16x16, or with --symmetry they are Catagolue's. The result is the same on any machine, with
    any number of workers. Each soup in the report is spelt as a word that hashlife-view opens.

    \b
    Examples:
      hashlife search --soups 1000
      hashlife search --soups 1e6 --rule B36/S23 --seed mine --checkpoint highlife.search
      hashlife search --soups 1000 --symmetry D8_1 --seed k_mine
    """
    # `hashlife --help` loads every command, and should not wait for multiprocessing.
    from hashlife.soups._search import prepared_search

    check_interval(checkpoint_seconds)
    job = Job(rule=as_rule(loaded_if_path(rule)), seed=seed, symmetry=symmetry, budget=Budget(**budget))
    with unwinding_on_termination(), ExitStack() as stack:
        work = stack.enter_context(
            prepared_search(job, soups, checkpoint, checkpoint_seconds=checkpoint_seconds, warn=warn)
        )
        executor = None
        if scheduler is not None:
            import logging

            from hashlife.soups._dask import dask_workers

            # Dask logs tracebacks for what we report in a line, even as the process exits. Its loggers and
            # Tornado's set their own levels, so quietening their parents is not enough.
            logging.disable()
            executor, threads = stack.enter_context(dask_workers(scheduler))
            if not threads:
                warn("the scheduler has no workers; waiting for one")
            workers = workers or threads or None
        result = work.finish(executor, workers, memory, stack.enter_context(soup_bar(work.done, soups)))
    if as_json:
        print_json(result.to_dict())
    else:
        _print_as_text(result)


def _print_as_text(result: "SearchResult") -> None:
    def soup(number: int) -> list[str]:
        text = [] if result.symmetry is None else [printable(soup_text(result.seed, number))]
        return [f"soup {number}", *text, soup_word(result.seed, result.symmetry, number)]

    print_fields(
        {
            "rule": f"{result.rule} (explosive)" if result.explosive else str(result.rule),
            "seed": printable(result.seed),
            **({} if result.symmetry is None else {"symmetry": result.symmetry}),
            "soups": f"{result.soups:,}",
            "unsettled": f"{len(result.unsettled):,}",
            "objects": f"{sum(result.objects.values()):,}",
        }
    )
    counts = {code: f"{count:,}" for code, count in result.objects.items()}
    rare = [code for code, count in result.objects.items() if count <= max(result.soups // _RARE_ONE_IN, 1)]
    overgrown = set(result.overgrown)
    _print_table("Objects", [[counts[code], result.names.get(code, ""), code] for code in counts])
    _print_table(
        "Rare objects, and the first soup to leave each",
        [[counts[code], result.names.get(code, code), *soup(result.samples[code])] for code in rare],
    )
    _print_table(
        "Longest-lived soups, in generations",
        [[abbreviated(lifespan), *soup(number)] for number, lifespan in result.longest.items()],
    )
    _print_table(
        "Unsettled soups",
        [["too large" if n in overgrown else "still active", *soup(n)] for n in result.unsettled],
    )
    if result.soups:
        example = soup_word(result.seed, result.symmetry, next(iter(result.longest or result.unsettled)))
        flag = "" if result.rule == Rule.conways_life() else f" --rule {shlex.quote(str(result.rule))}"
        click.echo(f"\nTo watch a soup: hashlife-view {example}{flag}")


def _print_table(title: str, rows: Sequence[Sequence[str]]) -> None:
    """Print rows under a title, if there are any.

    The first column is set to the right. One very long apgcode does not widen the other rows.
    """
    if not rows:
        return
    widths = [min(max(map(len, column)), 30) for column in zip(*rows, strict=True)]
    click.echo(f"\n{title}")
    for first, *rest in rows:
        cells = [cell.ljust(width) for cell, width in zip(rest, widths[1:], strict=True) if width]
        click.echo("  ".join([first.rjust(widths[0]), *cells]).rstrip())
