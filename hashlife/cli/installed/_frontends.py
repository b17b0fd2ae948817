"""`hashlife frontends`: list the installed frontends."""

import click

from hashlife._support.text import printable
from hashlife.cli._output import json_option, print_fields, print_json
from hashlife.plugins import discover, problem_with


@click.command()
@json_option
def frontends(as_json: bool) -> None:
    """List the installed frontends, without importing them.

    Choose one with hashlife-view --frontend NAME.
    """
    entries, unreadable = discover()
    for package in unreadable:
        click.echo(f"the entry points of the package {package!r} cannot be read", err=True)
    rows = [
        {
            "name": name,
            "package": entry.dist.name if entry.dist else None,
            "version": entry.dist.version if entry.dist else None,
            "target": entry.value,
            "problem": problem_with(entry),
        }
        for name, entry in sorted(entries.items())
    ]
    if as_json:
        print_json({"frontends": rows})
    elif rows:
        print_fields({printable(str(row["name"])): printable(_summary(row)) for row in rows})


def _summary(row: dict[str, str | None]) -> str:
    problem = f" (broken: {row['problem']})" if row["problem"] else ""
    return f"from {row['package']} {row['version']}{problem}"
