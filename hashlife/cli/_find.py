"""`hashlife find`."""

import click

from hashlife._support.numbers import grouped, to_decimal
from hashlife.analysis import _find as analysis
from hashlife.analysis.identify._budget import MAX_GENERATIONS
from hashlife.cli._options import COUNT, STANDARD_STREAM, count_option, open_pattern, rule_options
from hashlife.cli._output import json_option, print_json
from hashlife.cli._progress import progress_bar
from hashlife.rules import place_of


@click.command()
@click.argument("needle")
@click.argument("haystack")
@click.option("-g", "--generations", type=COUNT, default=0, metavar="N", help="Advance HAYSTACK first.")
@rule_options
@click.option("--any-orientation", is_flag=True, help="Also find NEEDLE turned or flipped.")
@click.option("--any-phase", is_flag=True, help="Also find the other phases of an oscillator or spaceship.")
@count_option("--margin", 1, "How far round NEEDLE's cells the others must be dead.")
@count_option("--max-matches", analysis.MAX_MATCHES, "Fail rather than list more than this many.")
@count_option("--max-generations", MAX_GENERATIONS, "The longest period of NEEDLE, for --any-phase.")
@json_option
def find(
    *,
    needle: str,
    haystack: str,
    generations: int,
    rule: str | None,
    marks: bool,
    any_orientation: bool,
    any_phase: bool,
    margin: int,
    max_matches: int,
    max_generations: int,
    as_json: bool,
) -> None:
    """List the places where one pattern occurs in another.

    NEEDLE and HAYSTACK are each a file, a bundled name such as gosper, an apgcode, or - for standard input.
    A place is the top left corner of the match's bounding box.

    \b
    Example:
      hashlife find glider acorn -g 5206 --any-orientation --any-phase
    """
    if needle == haystack == STANDARD_STREAM:
        raise click.UsageError("only one of NEEDLE and HAYSTACK can be standard input")
    searched = open_pattern(haystack, rule=rule, marks=marks)
    # The rule's file may be embedded in the haystack, or beside it, and nowhere near the needle.
    override = None if rule is None else searched.rule
    wanted = open_pattern(
        needle, rule=override, marks=marks, places=(place_of(searched.rule, "the haystack"),)
    )
    with progress_bar("advancing") as progress:
        searched = searched.advance(generations, progress=progress)
    with progress_bar("finding") as progress:
        matches = analysis.find(
            wanted,
            searched,
            any_orientation=any_orientation,
            any_phase=any_phase,
            margin=margin,
            max_matches=max_matches,
            max_generations=max_generations,
            progress=progress,
        )
    if as_json:
        print_json({"count": len(matches), "matches": [match.to_dict() for match in matches]})
        return
    for match in matches:
        place = f"({to_decimal(match.bbox.x)}, {to_decimal(match.bbox.y)})"
        click.echo(f"{place}  {match.orientation}  phase {match.phase}")
    click.echo(f"{grouped(len(matches))} {'match' if len(matches) == 1 else 'matches'}")
