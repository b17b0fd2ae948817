"""`hashlife envelope`."""

import click

from hashlife.analysis.tracing import _envelope as tracing
from hashlife.cli._opening import open_pattern
from hashlife.cli._options import COUNT, rule_options
from hashlife.cli._pattern_output import PatternOutput, pattern_output_options
from hashlife.cli._progress import progress_bar
from hashlife.cli._words import PATTERN


@click.command()
@click.argument("source", type=PATTERN, metavar="PATTERN")
@click.option("-g", "--generations", type=COUNT, required=True, metavar="N", help="The last generation.")
@rule_options
@pattern_output_options
def envelope(*, source: str, generations: int, rule: str | None, marks: bool, output: PatternOutput) -> None:
    """Give every cell that is alive in generations 0 to N.

    PATTERN is a file, a bundled name such as gosper, an apgcode, or - for standard input.

    \b
    Example:
      hashlife envelope gosper -g 1e9 -o envelope.mc
    """
    pattern = open_pattern(source, rule=rule, marks=marks)
    output.check_holds(pattern)
    with progress_bar("advancing") as progress:
        cells = tracing.envelope(pattern, generations, progress=progress)
    output.give(cells, {"generations": generations})
