"""A picture as SVG: one path for each colour, in units of one cell or block."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from hashlife.picture._colors import Color
from hashlife.picture._drawable import Drawable
from hashlife.picture._theme import Theme, hex_color
from hashlife.picture.images._layout import Layout
from hashlife.picture.images._markup import escaped


def encode_svg(pattern: Drawable, layout: Layout, theme: Theme, *, grid: bool) -> bytes:
    """The picture as an SVG file, with the pattern's name, author and comments in it."""
    raster, theme = layout.raster(pattern), theme.for_rule(pattern.rule)
    palette = theme.palette(raster).tolist()
    (columns, rows), (width, height) = layout.blocks, layout.pixels
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {columns} {rows}" shape-rendering="crispEdges">'
    ]
    if pattern.name:
        lines.append(f"<title>{escaped(pattern.name)}</title>")
    if notes := "\n".join(escaped(note) for note in (pattern.author, *pattern.comments) if note):
        lines.append(f"<desc>{notes}</desc>")
    lines += svg_shapes(raster.values, palette, layout, theme, grid=grid)
    return "\n".join([*lines, "</svg>\n"]).encode()


def svg_shapes(
    values: NDArray[np.unsignedinteger], palette: Sequence[Color], layout: Layout, theme: Theme, *, grid: bool
) -> list[str]:
    """The elements for the background, the blocks with these values and the grid."""
    columns, rows = layout.blocks
    lines = [f'<rect width="{columns}" height="{rows}" fill="{hex_color(theme.background)}"/>']
    for value, outlines in sorted(_outlines(values).items()):
        lines.append(f'<path fill="{hex_color(palette[value])}" d="{"".join(outlines)}"/>')
    if grid and layout.has_room_for_grid:
        across = "".join(f"M0 {row}H{columns}" for row in range(rows + 1))
        down = "".join(f"M{column} 0V{rows}" for column in range(columns + 1))
        lines.append(
            f'<path fill="none" stroke="{hex_color(theme.grid)}" '
            f'stroke-width="{1 / layout.block_pixels:.4f}" shape-rendering="auto" d="{across}{down}"/>'
        )
    return lines


def _outlines(values: NDArray[np.unsignedinteger]) -> dict[int, list[str]]:
    """For each value but 0, a rectangle round each run of it."""
    outlines = defaultdict(list)
    for y, row in enumerate(values):
        x = 0
        for value, run in groupby(row.tolist()):
            length = len(list(run))
            if value:
                outlines[value].append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    return outlines
