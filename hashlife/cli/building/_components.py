"""`hashlife components`."""

import click

from hashlife._support.limits import MAX_COMPONENTS
from hashlife.cli._opening import open_pattern
from hashlife.cli._options import COUNT, count_option, rule_options
from hashlife.cli._output import json_option, print_json
from hashlife.cli._pattern_output import PatternOutput, pattern_keys
from hashlife.cli._progress import progress_bar
from hashlife.cli._words import PATTERN
from hashlife.formats._api import dumps


@click.command()
@click.argument("pattern", type=PATTERN)
@click.option("-g", "--generations", type=COUNT, default=0, metavar="N", help="Advance PATTERN first.")
@rule_options
@count_option("--distance", 1, "How far apart, along each axis, two cells can be and still be connected.")
@count_option("--max-components", MAX_COMPONENTS, "Fail rather than list more than this many.")
@json_option
def components(
    *,
    pattern: str,
    generations: int,
    rule: str | None,
    marks: bool,
    distance: int,
    max_components: int,
    as_json: bool,
) -> None:
    """Print the connected parts of a pattern, each as RLE and in its place.

    PATTERN is a file, a bundled name such as gosper, an apgcode, or - for standard input.

    \b
    Example:
      hashlife components acorn -g 5206 --distance 2 | hashlife identify - --all
    """
    start = open_pattern(pattern, rule=rule, marks=marks).replace(name="", author="", comments=())
    with progress_bar("advancing") as progress:
        whole = start.advance(generations, progress=progress)
    parts = whole.components(distance, max_components=max_components)
    if as_json:
        listed = [{**pattern_keys(part), "pattern": dumps(part, "rle")} for part in parts]
        print_json({"count": len(parts), "components": listed})
        return
    for part in parts:
        PatternOutput(None, "rle").give(part, is_new=False)
