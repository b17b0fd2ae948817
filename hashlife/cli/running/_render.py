"""`hashlife render`."""

from typing import Any

import click

from hashlife._support.atomic import writable_format
from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import parse_coordinate, parse_count
from hashlife._support.rect import Rect
from hashlife._support.text import quoted
from hashlife.cli._opening import open_pattern
from hashlife.cli._options import COUNT, memory_option, method_option, rule_options, threads_option
from hashlife.cli._progress import progress_bar
from hashlife.cli._words import FILE, PATTERN
from hashlife.engine import Engine
from hashlife.export import _render
from hashlife.export._animation import DEFAULT_FPS
from hashlife.picture._theme import THEMES
from hashlife.picture.images._look import DEFAULT_SIZE


class _Region(click.ParamType[Rect]):
    name = "region"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Rect:
        parts = value.split(",")
        if len(parts) != 4:
            self.fail(f"{quoted(value)} is not X,Y,WIDTH,HEIGHT, such as -50,-50,100,100", param, ctx)
        x, y, width, height = parts
        try:
            return Rect(parse_coordinate(x), parse_coordinate(y), parse_count(width), parse_count(height))
        except ArgumentError as error:
            self.fail(str(error), param, ctx)


@click.command()
@click.argument("source", type=PATTERN, metavar="PATTERN")
@click.option("-o", "--output", required=True, type=FILE, help="The picture: .png, .svg or .gif.")
@click.option(
    "-g",
    "--generations",
    type=COUNT,
    default=0,
    metavar="N",
    help="Advance by N generations first: 1000, 1e12, 2**100 or 10**30+7.  [default: 0]",
)
@click.option("--region", type=_Region(), metavar="X,Y,W,H", help="Show these cells.  [default: all]")
@click.option("--size", type=COUNT, metavar="N", help=f"Fit in N by N pixels.  [default: {DEFAULT_SIZE}]")
@click.option(
    "--cell-size", type=COUNT, metavar="N", help="Make each cell N pixels across, in place of --size."
)
@click.option(
    "--theme", type=click.Choice(list(THEMES)), default="dark", show_default=True, help="The colours."
)
@click.option("--grid/--no-grid", default=True, help="Rule lines between large cells.  [default: on]")
@click.option("--frames", type=COUNT, metavar="N", help="GIF: N frames.  [default: 60; 16 with --doubling]")
@click.option("--step", type=COUNT, default=1, metavar="N", help="GIF: N generations a frame.  [default: 1]")
@click.option("--doubling", is_flag=True, help="GIF: show 0, 1, 2, 4, 8, ... steps, zooming out to fit.")
@click.option("--follow", is_flag=True, help="GIF: follow a spaceship or oscillator, and loop on its period.")
@click.option(
    "--fps",
    type=float,
    default=DEFAULT_FPS,
    show_default=True,
    metavar="N",
    help="GIF: frames a second.",
)
@rule_options
@memory_option
@threads_option
@method_option
def render(
    source: str,
    output: str,
    rule: str | None,
    marks: bool,
    memory: int | None,
    threads: int | None,
    method: str,
    **options: Any,
) -> None:
    """Draw a pattern as PNG, SVG or animated GIF.

    PATTERN is a file, a bundled name such as gosper, an apgcode, or - for standard input.

    \b
    Examples:
      hashlife render acorn -g 5206 -o ash.png
      hashlife render copperhead --follow -o copperhead.gif
      hashlife render gosper --doubling -o gun.gif
    """
    writable_format(output, _render.PICTURE_FORMATS)
    pattern = open_pattern(
        source, rule=rule, marks=marks, engine=Engine(max_bytes=memory, threads=threads, method=method)
    )
    with progress_bar("render") as progress:
        _render.render(pattern, output, progress=progress, **options)
