"""`hashlife find`."""

import click

from hashlife._support.numbers import grouped, to_decimal
from hashlife.analysis.find import _find as analysis
from hashlife.cli._match_options import match_options
from hashlife.cli._opening import open_beside, open_pattern, require_one_input
from hashlife.cli._options import COUNT, count_option, rule_options
from hashlife.cli._output import json_option, print_json
from hashlife.cli._pattern_output import PatternOutput
from hashlife.cli._progress import progress_bar
from hashlife.cli._words import FILE, PATTERN


@click.command()
@click.argument("needle", type=PATTERN)
@click.argument("haystack", type=PATTERN)
@click.option("-g", "--generations", type=COUNT, default=0, metavar="N", help="Advance HAYSTACK first.")
@rule_options
@match_options("NEEDLE")
@count_option("--max-matches", analysis.MAX_MATCHES, "Fail rather than list more than this many.")
@click.option(
    "--shifts",
    type=FILE,
    help="List nothing, but save a pattern with a cell at each shift that makes NEEDLE a match; - prints it.",
)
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
    dead: str | None,
    max_matches: int,
    max_generations: int,
    shifts: str | None,
    as_json: bool,
) -> None:
    """List the places where one pattern occurs in another.

    NEEDLE and HAYSTACK are each a file, a bundled name such as gosper, an apgcode, or - for standard input.
    A place is the top left corner of the match's bounding box.

    \b
    Example:
      hashlife find glider acorn -g 5206 --any-orientation --any-phase
    """
    if shifts is not None and (any_orientation or any_phase):
        raise click.UsageError("--shifts is for one phase and orientation of NEEDLE")
    output = None if shifts is None else PatternOutput.checked(shifts, None, as_json=as_json)
    require_one_input(NEEDLE=needle, HAYSTACK=haystack, DEAD=dead)
    searched = open_pattern(haystack, rule=rule, marks=marks)
    wanted = open_beside(needle, searched, "the haystack", rule=rule, marks=marks)
    cleared = None if dead is None else open_beside(dead, searched, "the haystack", rule=rule, marks=marks)
    with progress_bar("advancing") as progress:
        searched = searched.advance(generations, progress=progress)
    if output is not None:
        found = analysis.find_shifts(wanted, searched, margin=margin, dead=cleared)
        output.give(found, {"count": found.population})
        return
    with progress_bar("finding") as progress:
        matches = analysis.find(
            wanted,
            searched,
            any_orientation=any_orientation,
            any_phase=any_phase,
            margin=margin,
            dead=cleared,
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
