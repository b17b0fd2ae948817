"""Printing results, for people and as JSON."""

from collections.abc import Mapping

import click

from hashlife._support.text import printable

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object, with exact integers."
)


def print_json(result: Mapping[str, object]) -> None:
    from hashlife._support.exact_json import exact_json

    click.echo(exact_json(result))


def print_fields(fields: Mapping[str, str], *, err: bool = False) -> None:
    width = max(map(len, fields))
    click.echo("\n".join(f"{label:{width}}  {value}" for label, value in fields.items()), err=err)


def print_table(rows: list[dict[str, str]]) -> None:
    """Print the rows under their headings, without any column that is empty."""
    headings = [heading for heading in rows[0] if any(row[heading] for row in rows)]
    lines = [headings, *([printable(row[heading]) for heading in headings] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    click.echo("\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines))


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.2f} ms" if seconds < 1 else f"{seconds:,.2f} s"
