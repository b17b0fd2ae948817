"""`hashlife substitute`."""

import click

from hashlife.building import _substitute as building
from hashlife.cli._match_options import match_options
from hashlife.cli._opening import open_beside, open_pattern, require_one_input
from hashlife.cli._options import COUNT, rule_options
from hashlife.cli._pattern_output import PatternOutput, pattern_output_options
from hashlife.cli._progress import progress_bar
from hashlife.cli._words import PATTERN
from hashlife.pattern import Pattern


@click.command()
@click.argument("pattern", type=PATTERN)
@click.argument("old", type=PATTERN)
@click.argument("new", type=PATTERN, required=False)
@click.option("-g", "--generations", type=COUNT, default=0, metavar="N", help="Advance PATTERN first.")
@rule_options
@match_options("OLD")
@pattern_output_options
def substitute(
    *,
    pattern: str,
    old: str,
    new: str | None,
    generations: int,
    rule: str | None,
    marks: bool,
    any_orientation: bool,
    any_phase: bool,
    margin: int,
    dead: str | None,
    max_generations: int,
    output: PatternOutput,
) -> None:
    """Replace or remove each occurrence of one pattern in another.

    NEW is placed as it lies beside OLD, by their coordinates. With no NEW, the matches are removed. Each
    argument is a file, a bundled name such as gosper, an apgcode, or - for standard input.

    \b
    Example:
      hashlife substitute acorn glider -g 5206 --any-orientation --any-phase -o ash.rle
    """
    require_one_input(PATTERN=pattern, OLD=old, NEW=new, DEAD=dead)
    start = open_pattern(pattern, rule=rule, marks=marks)
    output.check_holds(start, generations)
    needle, replacement, cleared = (
        Pattern() if source is None else open_beside(source, start, "the pattern", rule=rule, marks=marks)
        for source in (old, new, dead)
    )
    with progress_bar("advancing") as progress:
        searched = start.advance(generations, progress=progress)
    with progress_bar("substituting") as progress:
        result = building.substitute(
            searched,
            needle,
            replacement,
            any_orientation=any_orientation,
            any_phase=any_phase,
            margin=margin,
            dead=cleared,
            max_generations=max_generations,
            progress=progress,
        )
    output.give(result)
