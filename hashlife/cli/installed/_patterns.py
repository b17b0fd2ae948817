"""`hashlife patterns`: list the bundled patterns."""

import click

from hashlife.cli._output import json_option, print_fields, print_json
from hashlife.formats._api import load
from hashlife.formats._sources import bundled_names, bundled_path


@click.command()
@json_option
def patterns(as_json: bool) -> None:
    """List the bundled patterns.

    Any command takes one of these names in place of a file: try hashlife-view acorn.
    """
    bundled = {name: load(bundled_path(name)) for name in bundled_names()}
    if not as_json:
        print_fields({name: pattern.comments[0] for name, pattern in bundled.items()})
        return
    rows = [
        {
            "name": name,
            "title": pattern.name,
            "author": pattern.author or None,
            "description": pattern.comments[0],
            "rule": str(pattern.rule),
            "population": pattern.population,
        }
        for name, pattern in bundled.items()
    ]
    print_json({"patterns": rows})
