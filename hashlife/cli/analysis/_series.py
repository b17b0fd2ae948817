"""`hashlife series`."""

import click

from hashlife._support.atomic import writable_format
from hashlife.analysis.series import _series
from hashlife.cli._opening import open_pattern
from hashlife.cli._options import (
    COUNT,
    count_option,
    memory_option,
    method_option,
    rule_options,
    threads_option,
)
from hashlife.cli._output import json_option
from hashlife.cli._progress import progress_bar
from hashlife.cli._words import FILE, PATTERN
from hashlife.engine import Engine
from hashlife.picture._theme import THEMES


@click.command()
@click.argument("source", type=PATTERN, metavar="PATTERN")
@click.option(
    "-g",
    "--generations",
    type=COUNT,
    default=1000,
    show_default=True,
    metavar="N",
    help="Advance by N generations in all: 1000, 1e12, 2**100 or 10**30+7.",
)
@count_option("--samples", _series.DEFAULT_SAMPLES, "Measure at most N times.")
@click.option("--log", "logarithmic", is_flag=True, help="Space the samples in even ratios, from 1.")
@click.option("-o", "--output", type=FILE, help="Save the table as .csv or .json, and do not print it.")
@click.option("--plot", type=FILE, help="Draw a chart too: .png or .svg. This needs matplotlib.")
@click.option(
    "--theme",
    type=click.Choice(list(THEMES)),
    default="light",
    show_default=True,
    help="The chart's colours.",
)
@rule_options
@memory_option
@threads_option
@method_option
@json_option
def series(
    source: str,
    generations: int,
    samples: int,
    logarithmic: bool,
    output: str | None,
    plot: str | None,
    theme: str,
    rule: str | None,
    marks: bool,
    memory: int | None,
    threads: int | None,
    method: str,
    as_json: bool,
) -> None:
    """Print population and bounding box over time, as CSV.

    PATTERN is a file, a bundled name such as gosper, an apgcode, or - for standard input. The fitted growth
    exponent goes to standard error, or into the JSON.

    \b
    Examples:
      hashlife series acorn -g 6000 --samples 601 --plot acorn.png
      hashlife series gosper -g "2^100" --log --json
    """
    if output is not None:
        if as_json:
            raise click.UsageError("--json cannot be used with -o: name the file .json")
        writable_format(output, _series.TABLE_FORMATS)
    if plot is not None:
        from hashlife.analysis.series._plot import plot_destination

        plot_destination(plot)
    pattern = open_pattern(
        source, rule=rule, marks=marks, engine=Engine(max_bytes=memory, threads=threads, method=method)
    )
    with progress_bar("series") as progress:
        result = _series.series(
            pattern, generations, samples=samples, logarithmic=logarithmic, progress=progress
        )

    # Neither a closed pipe nor a file that fails may lose the other result.
    try:
        if output is not None:
            result.save(output)
        else:
            click.echo(result.to_json() if as_json else result.to_csv(), nl=False)
    finally:
        if plot is not None:
            result.plot(plot, theme=theme)
    if not as_json and result.growth_exponent is not None:
        click.echo(f"growth exponent {result.growth_exponent:.3f}", err=True)
