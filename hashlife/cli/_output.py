"""Printing results, for people and as JSON."""

from collections.abc import Mapping, Sequence

import click

from hashlife._numbers import to_decimal

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object, with exact integers."
)


def print_json(result: Mapping[str, object]) -> None:
    click.echo(_encode(result))


def print_fields(fields: Mapping[str, str]) -> None:
    width = max(map(len, fields))
    click.echo("\n".join(f"{label:{width}}  {value}" for label, value in fields.items()))


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.2f} ms" if seconds < 1 else f"{seconds:,.2f} s"


def _encode(value: object) -> str:
    """`json.dumps`, except that it refuses an integer of more than 4,300 digits and this does not."""
    import json

    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{json.dumps(key)}: {_encode(item)}" for key, item in value.items()) + "}"
    if isinstance(value, Sequence) and not isinstance(value, str):
        return "[" + ", ".join(map(_encode, value)) + "]"
    return to_decimal(value) if type(value) is int else json.dumps(value)
