"""`hashlife run`."""

import os
from functools import partial

import click

from hashlife._support.numbers import abbreviated
from hashlife._support.rect import Rect
from hashlife._support.signals import unwinding_on_termination
from hashlife._support.text import printable
from hashlife.cli._opening import open_pattern
from hashlife.cli._options import (
    COUNT,
    STANDARD_STREAM,
    check_interval,
    checkpoint_options,
    memory_option,
    method_option,
    rule_options,
    threads_option,
)
from hashlife.cli._output import duration, json_option, print_fields, print_json
from hashlife.cli._pattern_output import PatternOutput, pattern_keys
from hashlife.cli._progress import progress_bar, warn
from hashlife.cli._words import FILE, PATTERN
from hashlife.engine import Engine
from hashlife.rules import RulePlace
from hashlife.runs._periodic_saving import RUN_INTERVAL_SECONDS
from hashlife.runs._run import Outcome, run_hashlife

_DIGITS_IN_FULL = 64


@click.command()
@click.argument("source", type=PATTERN, metavar="PATTERN")
@click.option(
    "-g",
    "--generations",
    type=COUNT,
    default=0,
    metavar="N",
    help="Advance by N generations: 1000, 1e12, 2**100 or 10**30+7.  [default: 0]",
)
@click.option(
    "-o",
    "--output",
    type=FILE,
    help="Save the result: .rle, .mc, .cells or .lif; add .gz to compress. - prints it as RLE.",
)
@rule_options
@click.option(
    "--engine",
    "stepper",
    type=click.Choice(["hashlife", "dense"], case_sensitive=False),
    default="hashlife",
    show_default=True,
    help="dense visits every cell in every generation.",
)
@click.option("--verify", is_flag=True, help="Run both engines and compare their cells.")
@memory_option
@threads_option
@method_option
@checkpoint_options(seconds=RUN_INTERVAL_SECONDS)
@json_option
def run(
    source: str,
    generations: int,
    output: str | None,
    rule: str | None,
    marks: bool,
    stepper: str,
    verify: bool,
    memory: int | None,
    threads: int | None,
    method: str,
    checkpoint: str | None,
    checkpoint_seconds: float,
    as_json: bool,
) -> None:
    """Advance a pattern, and print its population and bounding box.

    PATTERN is a file, a bundled name such as gosper, an apgcode, or - for standard input.

    \b
    Examples:
      hashlife run gosper -g "2^100"
      hashlife run acorn -g 5206 -o ash.rle
    """
    if checkpoint is not None:
        _check_checkpoint_usage(
            checkpoint, checkpoint_seconds, output, needs_dense=verify or stepper == "dense"
        )
    if output == STANDARD_STREAM and as_json:
        raise click.UsageError("--json cannot be used with -o -: both would go to standard output")
    destination = None if output is None else PatternOutput.checked(output, None)
    engine = Engine(max_bytes=memory, threads=threads, method=method)
    start = open_pattern(source, rule=rule, marks=marks, engine=engine, places=_spare_places(checkpoint))
    if destination is not None and destination.file is not None:
        destination.check_holds(start, generations)
    # Saving comes before the figures, so that a closed pipe cannot lose the result.
    deliver = partial(_delivered, destination=destination, checkpoint=checkpoint, is_new=generations > 0)
    # Each is imported only if it is used: the dense stepper brings NumPy, and a checkpoint hashlib and gzip.
    if verify:
        from hashlife.runs._verifying import run_verified

        outcome = deliver(run_verified(start, generations, progress_bar, reports_dense=stepper == "dense"))
    elif stepper == "dense":
        from hashlife.runs._verifying import run_dense

        outcome = deliver(run_dense(start, generations, progress_bar))
    elif checkpoint is not None:
        from hashlife.runs._checkpoint import run_checkpointed

        with unwinding_on_termination():
            outcome = run_checkpointed(
                start, generations, checkpoint, checkpoint_seconds, progress_bar, warn, deliver
            )
    else:
        outcome = deliver(run_hashlife(start, generations, progress_bar))

    try:
        if as_json:
            _print_as_json(outcome, verified=verify)
        else:
            _print_as_text(outcome, verified=verify, err=output == STANDARD_STREAM)
    finally:
        if outcome.failure:
            raise outcome.failure


def _spare_places(checkpoint: str | None) -> tuple[RulePlace, ...]:
    """Where else the rule may be, should its file be gone."""
    if checkpoint is None or not os.path.lexists(checkpoint):
        return ()
    from hashlife.runs._checkpoint import rule_place

    return (rule_place(checkpoint),)


def _delivered(
    outcome: Outcome, *, destination: PatternOutput | None, checkpoint: str | None, is_new: bool
) -> Outcome:
    """The outcome once its pattern is written, or else rescued. A mere conversion needs no rescue."""
    failure = destination and destination.write(outcome.pattern, is_new=is_new, checkpoint=checkpoint)
    return outcome._replace(failure=failure) if failure else outcome


def _check_checkpoint_usage(path: str, seconds: float, output: str | None, *, needs_dense: bool) -> None:
    if needs_dense:
        raise click.UsageError("--checkpoint cannot be used with --verify or --engine dense")
    check_interval(seconds)
    if output is not None and os.path.realpath(output) == os.path.realpath(path):
        raise click.UsageError("--checkpoint and -o must name different files")


def _print_as_json(outcome: Outcome, *, verified: bool) -> None:
    methods = list(outcome.pattern.engine.methods_used)
    print_json(
        pattern_keys(outcome.pattern) | {"methods": methods, "seconds": outcome.seconds, "verified": verified}
    )


def _print_as_text(outcome: Outcome, *, verified: bool, err: bool) -> None:
    pattern = outcome.pattern
    fields = {
        "name": printable(pattern.name),
        "rule": str(pattern.rule),
        "generation": _number(pattern.generation),
        "population": _number(pattern.population),
        "bounding box": _box(pattern.bbox),
        "time": duration(outcome.seconds),
        "verified": "HashLife and the dense stepper agree on every cell" if verified else "",
    }
    print_fields({label: value for label, value in fields.items() if value}, err=err)


def _box(box: Rect | None) -> str:
    if box is None:
        return "none"
    return f"{_number(box.width)} by {_number(box.height)}, from x = {_number(box.x)}, y = {_number(box.y)}"


def _number(number: int) -> str:
    return abbreviated(number, _DIGITS_IN_FULL)
