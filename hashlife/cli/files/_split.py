"""`hashlife split`: list the patterns in a file that holds many, and save them apart."""

import os

import click

from hashlife._support.errors import ArgumentError, FileError, FormatError
from hashlife._support.numbers import abbreviated
from hashlife.cli._opening import listing_of
from hashlife.cli._options import STANDARD_STREAM, rule_options
from hashlife.cli._output import json_option, print_json, print_table
from hashlife.cli._pattern_output import pattern_keys
from hashlife.cli._progress import warn
from hashlife.cli._words import FILE
from hashlife.formats._api import dumps, save
from hashlife.formats._reading import Listed
from hashlife.formats._registry import check_holds, format_of_path
from hashlife.formats.scanning._lines import located


@click.command()
@click.argument("source", type=FILE, metavar="FILE")
@click.option(
    "-n",
    "--number",
    "numbers",
    type=click.IntRange(min=1),
    multiple=True,
    metavar="N",
    help="Take only the Nth pattern of the list. It may be repeated.",
)
@click.option(
    "-o",
    "--output",
    type=FILE,
    help="Save each pattern: ship.rle gives ship-1.rle, ship-2.rle and so on. With one -n the name is used "
    "as it is, and - prints RLE.",
)
@click.option("--force", is_flag=True, help="Replace files that exist.")
@rule_options
@json_option
def split(
    source: str,
    numbers: tuple[int, ...],
    output: str | None,
    force: bool,
    rule: str | None,
    marks: bool,
    as_json: bool,
) -> None:
    """List the patterns in a file that holds many, or save them apart.

    FILE is a search program's output, a list of apgcodes, a forum post, a zip, or - for standard input.

    \b
    Examples:
      hashlife split results.txt
      hashlife split results.txt -o ship.rle
      hashlife split results.txt -n 7 -o - | hashlife identify -
    """
    if output == STANDARD_STREAM and as_json:
        raise click.UsageError("--json and -o - cannot share standard output")
    listing, origin = listing_of(source, rule, marks=marks)
    for message in listing.left_out:
        warn(message)
    if not listing.patterns:
        raise FormatError(f"{origin}: no pattern could be read")
    count = len(listing.patterns)
    if numbers and max(numbers) > count:
        raise ArgumentError(f"{origin} has no pattern {abbreviated(max(numbers))}: the last is {count}")
    chosen = {number: listing.patterns[number - 1] for number in numbers or range(1, count + 1)}

    if output == STANDARD_STREAM:
        for listed in chosen.values():
            click.echo(dumps(listed.pattern), nl=False)
        return
    paths = {}
    if output is not None:
        paths = {n: output if len(numbers) == 1 else _numbered(output, n, count) for n in chosen}
        _save_each({paths[number]: listed for number, listed in chosen.items()}, force)
    if as_json:
        rows = [_as_json(number, listed, paths.get(number)) for number, listed in chosen.items()]
        print_json({"patterns": rows, "warnings": list(listing.left_out)})
    else:
        print_table([_as_row(number, listed, paths.get(number)) for number, listed in chosen.items()])


def _numbered(path: str, number: int, count: int) -> str:
    """The path with the number before its suffix, padded so that the files sort in order."""
    with located(path):
        format_of_path(path)
    dot = path.rindex(".", 0, -len(".gz") if path.lower().endswith(".gz") else None)
    return f"{path[:dot]}-{number:0{len(str(count))}}{path[dot:]}"


def _save_each(files: dict[str, Listed], force: bool) -> None:
    """Save the patterns. A refusal that can be foreseen comes before the first is written."""
    for path, listed in files.items():
        with located(path):
            check_holds(format_of_path(path), listed.pattern.rule, listed.pattern.generation)
        if not force and os.path.lexists(path):
            raise FileError(f"{path} exists: choose another name, or add --force to replace it")
    for path, listed in files.items():
        save(listed.pattern, path)


def _as_json(number: int, listed: Listed, path: str | None) -> dict[str, object]:
    return {
        "number": number,
        "member": listed.member,
        "line": listed.line,
        "name": listed.pattern.name or None,
        **pattern_keys(listed.pattern),
        "output": path,
    }


def _as_row(number: int, listed: Listed, path: str | None) -> dict[str, str]:
    pattern, box = listed.pattern, listed.pattern.bbox
    return {
        "number": str(number),
        "member": listed.member or "",
        "line": str(listed.line),
        "population": abbreviated(pattern.population),
        "size": f"{abbreviated(box.width)} by {abbreviated(box.height)}" if box else "empty",
        "rule": str(pattern.rule),
        "saved as": path or "",
        "name": pattern.name or next(filter(None, pattern.comments), ""),
    }
