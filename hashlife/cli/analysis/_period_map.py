"""`hashlife identify --period-map`."""

from collections.abc import Mapping

import click

from hashlife._support.atomic import writable_format
from hashlife.analysis.identify._identification import Identification
from hashlife.cli._progress import progress_bar
from hashlife.cli._words import FILE
from hashlife.pattern import Pattern


def _checked(context: click.Context, option: click.Parameter, path: str | None) -> str | None:
    if path is not None:
        from hashlife.export._period_map import MAP_FORMATS

        writable_format(path, MAP_FORMATS)
    return path


period_map_option = click.option(
    "--period-map",
    "map_path",
    type=FILE,
    callback=_checked,
    help="Draw the period of each cell of an oscillator in this .png or .svg file.",
)


def save_period_map(pattern: Pattern, found: Identification, path: str, budget: Mapping[str, int]) -> None:
    from hashlife.export._period_map import map_of

    with progress_bar("mapping") as progress:
        periods = map_of(
            pattern,
            found,
            max_generations=budget["max_generations"],
            max_cells=budget["max_cells"],
            progress=progress,
        )
    periods.save(path)
