"""A period map in colours, with a legend on its right."""

import colorsys
import io
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from hashlife._support.numbers import abbreviated
from hashlife.picture._colors import Color, contrast, mix
from hashlife.picture._drawable import Drawable
from hashlife.picture._raster import rasterize
from hashlife.picture._theme import Theme, hex_color
from hashlife.picture.images._look import Look
from hashlife.picture.images._svg import svg_shapes

# In pixels.
_FONT_SIZE = 13
_LETTER_WIDTH = 7.5
_ROW_HEIGHT = 22
_SWATCH_SIDE = 14
_PADDING = 16

_LEAST_ROWS = 12  # in a column of the legend, which may then be taller than the map
_GOLDEN_TURN = 0.381966  # of the colour wheel: it keeps neighbours in the legend far apart, however many
_FIRST_HUE = 0.56
_LIGHTNESSES = 0.55, 0.38, 0.75
_LEAST_CONTRAST = 2.5


class _Entry(NamedTuple):
    """A row of the legend, and the top-left pixel of its swatch."""

    x: int
    y: int
    color: Color
    label: str
    cells: str


class MapPicture:
    """A period map that is laid out, ready to be encoded. `cells` has the cells of each period, least first.

    Where cells are smaller than pixels, a block shows the longest period in it.
    """

    def __init__(self, period: int, cells: Mapping[int, Drawable], look: Look) -> None:
        self._theme = theme = look.theme
        self._layout = layout = look.layout(list(cells.values()), 1)
        self._has_grid = look.grid and layout.has_room_for_grid
        self._palette = [theme.background, *_colors(list(cells), period, theme)]
        self._blocks = np.zeros(layout.blocks[::-1], np.uint16)
        for number, pattern in enumerate(cells.values(), 1):
            raster = rasterize(pattern.crop(layout.region), layout.region, scale_log2=layout.scale_log2)
            self._blocks[raster.values > 0] = number

        labels = ["stator" if each == 1 else f"period {abbreviated(each)}" for each in cells]
        counts = [abbreviated(pattern.population) for pattern in cells.values()]
        self._title = f"Period {abbreviated(period)}"
        letters = max(max(map(len, labels)) + max(map(len, counts)) + 2, len(self._title) + len("cells"))
        self._text_width = round(_LETTER_WIDTH * letters)
        column_width = _ROW_HEIGHT + self._text_width + _PADDING
        width, height = layout.pixels
        self._title_corner = left, top = width + _PADDING, _PADDING
        rows = max(_LEAST_ROWS, (height - 2 * _PADDING) // _ROW_HEIGHT - 1)
        self._entries = [
            _Entry(left + number // rows * column_width, top + (number % rows + 1) * _ROW_HEIGHT, *entry)
            for number, entry in enumerate(zip(self._palette[:0:-1], labels[::-1], counts[::-1], strict=True))
        ]
        bottom = max(entry.y for entry in self._entries) + _SWATCH_SIDE + _PADDING
        self._size = self._entries[-1].x + column_width, max(height, bottom)

    def _texts(self) -> Iterator[tuple[int, int, str, Color, bool]]:
        """The x and baseline of each text, the text, its colour, and whether it ends at x."""
        left, top = self._title_corner
        yield left, top + _SWATCH_SIDE - 2, self._title, self._theme.text, False
        yield self._size[0] - _PADDING, top + _SWATCH_SIDE - 2, "cells", self._theme.muted, True
        for entry in self._entries:
            x, y = entry.x + _ROW_HEIGHT, entry.y + _SWATCH_SIDE - 2
            yield x, y, entry.label, self._theme.text, False
            yield x + self._text_width, y, entry.cells, self._theme.muted, True

    def png(self) -> bytes:
        side = self._layout.block_pixels
        pixels = np.array(self._palette, np.uint8)[self._blocks].repeat(side, axis=1).repeat(side, axis=0)
        if self._has_grid:
            pixels[::side] = pixels[:, ::side] = self._theme.grid
        image = Image.new("RGB", self._size, tuple(self._theme.panel))
        image.paste(Image.fromarray(pixels))
        pen, font = ImageDraw.Draw(image), ImageFont.load_default(_FONT_SIZE)
        for x, y, color, _, _ in self._entries:
            pen.rectangle((x, y, x + _SWATCH_SIDE - 1, y + _SWATCH_SIDE - 1), tuple(color))
        for x, y, text, color, ends_there in self._texts():
            pen.text((x, y), text, tuple(color), font, anchor="rs" if ends_there else "ls")
        stream = io.BytesIO()
        image.save(stream, "PNG")
        return stream.getvalue()

    def svg(self) -> bytes:
        (width, height), layout = self._size, self._layout
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="{_FONT_SIZE}">',
            f'<rect width="{width}" height="{height}" fill="{hex_color(self._theme.panel)}"/>',
            f'<g transform="scale({layout.block_pixels})" shape-rendering="crispEdges">',
            *svg_shapes(self._blocks, self._palette, layout, self._theme, grid=self._has_grid),
            "</g>",
        ]
        for x, y, color, _, _ in self._entries:
            size = f'width="{_SWATCH_SIDE}" height="{_SWATCH_SIDE}"'
            lines.append(f'<rect x="{x}" y="{y}" {size} fill="{hex_color(color)}"/>')
        for x, y, text, color, ends_there in self._texts():
            anchor = ' text-anchor="end"' if ends_there else ""
            lines.append(f'<text x="{x}" y="{y}" fill="{hex_color(color)}"{anchor}>{text}</text>')
        return "\n".join([*lines, "</svg>\n"]).encode()


def _colors(periods: list[int], full_period: int, theme: Theme) -> Iterator[Color]:
    """Grey for the stator, the colour of a live cell for the full period, and a hue for each other."""
    for number, period in enumerate(periods, -(1 in periods)):
        if period == 1:
            yield mix(theme.muted, theme.background, 0.35)
        else:
            yield theme.cell if period == full_period else _hue(number, theme)


def _hue(number: int, theme: Theme) -> Color:
    """A colour that stands out from the background, and from those of nearby numbers."""
    lightness = _LIGHTNESSES[number // 5 % len(_LIGHTNESSES)]  # every fifth hue is close
    channels = colorsys.hls_to_rgb(_FIRST_HUE - number * _GOLDEN_TURN, lightness, 0.85)
    red, green, blue = (round(255 * channel) for channel in channels)
    shades = [mix((red, green, blue), theme.cell, tenths / 10) for tenths in range(6)]
    return max(shades, key=lambda shade: min(contrast(shade, theme.background), _LEAST_CONTRAST))
