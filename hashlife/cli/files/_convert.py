"""`hashlife convert`."""

import click

from hashlife._support.errors import FormatError
from hashlife.cli._opening import listing_of
from hashlife.cli._options import rule_option, rules_option
from hashlife.cli._output import json_option, print_json
from hashlife.cli._pattern_output import PatternOutput, pattern_keys
from hashlife.cli._progress import progress_bar, warn
from hashlife.cli._words import FILE, PATTERN
from hashlife.export._converting import APGCODE, LIST_FORMATS, Converted, converted
from hashlife.formats._api import write_file
from hashlife.formats._reading import Listed
from hashlife.formats._registry import FORMAT_NAMES
from hashlife.formats.scanning._decoding import check_length
from hashlife.formats.scanning._lines import located


@click.command()
@click.argument("source", type=PATTERN, metavar="PATTERN")
@click.argument("target", type=FILE, metavar="[FILE]", required=False)
@click.option("-o", "--output", type=FILE, help="Another way to give FILE.")
@click.option(
    "--format",
    type=click.Choice([*FORMAT_NAMES, APGCODE], case_sensitive=False),
    help="Write this format.  [default: that of the file's suffix, or rle]",
)
@rule_option
@rules_option
@click.option(
    "--marks/--no-marks",
    default=True,
    help="Keep the states of a History or Super file, or only its live cells.  [default: keep them]",
)
@json_option
def convert(
    source: str,
    target: str | None,
    output: str | None,
    format: str | None,
    rule: str | None,
    marks: bool,
    as_json: bool,
) -> None:
    """Write a pattern in another format.

    PATTERN is a file, a bundled name, an apgcode, or - for standard input. FILE ends in .rle, .mc, .cells or
    .lif, with a further .gz to compress it; without one, the result is printed. Several patterns can be
    written as RLE or as apgcodes.

    \b
    Examples:
      hashlife convert gun.lif gun.mc.gz
      hashlife convert xq4_153 --format cells
      hashlife convert ships.txt --format apgcode
    """
    if target is not None and output is not None:
        raise click.UsageError("give the file to write once: either after PATTERN or with -o")
    destination = PatternOutput.checked(output if target is None else target, format)
    listing, origin = listing_of(source, rule, marks=marks)
    for message in listing.left_out:
        warn(message)
    patterns = _as_many_as_fit(listing.patterns, destination.format, origin)
    results = _converted(patterns, destination.format, origin)
    data = (b"" if destination.format == APGCODE else b"\n").join(result.data for result in results)
    with located(origin):
        check_length(len(data))

    if destination.file is not None:
        write_file(destination.file, data)
    elif not as_json:
        click.echo(data, nl=False)
    for result in results if as_json else ():
        text = result.data.decode() if destination.file is None else None
        print_json({**pattern_keys(result.pattern), "pattern": text})
    for message in dict.fromkeys(message for result in results for message in result.left_out):
        warn(message)


def _as_many_as_fit(patterns: list[Listed], format: str, origin: str) -> list[Listed]:
    if not patterns:
        raise FormatError(f"{origin}: no pattern could be read")
    if len(patterns) == 1 or format in LIST_FORMATS:
        return patterns
    warn(
        f"{origin}: there are {len(patterns):,} patterns, and this format holds one, so only the first was "
        "converted: RLE holds them all, and `hashlife split` saves them apart"
    )
    return patterns[:1]


def _converted(patterns: list[Listed], format: str, origin: str) -> list[Converted]:
    """Each pattern in the format. Among several, one that it cannot hold is a warning."""
    results = []
    for pattern, member, line in patterns:
        place = f"line {line}" if len(patterns) > 1 else None
        try:
            with located(origin), located(member), located(place), progress_bar("identifying") as progress:
                results.append(converted(pattern, format, progress))
        except FormatError as error:
            if len(patterns) == 1:
                raise
            warn(f"{error} (left out)")
    if not results:
        raise FormatError(f"{origin}: no pattern could be converted")
    return results
