"""The picture: half blocks while a cell fills one, and Braille dots from further away."""

import math

import attrs
import numpy as np
from numpy.typing import NDArray

from hashlife import Pattern, Rect
from hashlife.picture import Raster, Theme
from hashlife.player import Camera
from hashlife_terminal._ink import BRAILLE, Color, Line, Span

# A character counts as a typical font's pixels, so fitting and zooming feel as they do in a window.
CHARACTER_WIDTH, CHARACTER_HEIGHT = 8, 16
_HALF_BLOCK_LOG2, _DOT_LOG2 = 3, 2
# A fitted pattern has a margin, most of which is better spent than dropping to half the size.
_SLACK_OCTAVES = 1 / 8

_DOT_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]]).reshape(1, 4, 1, 2)

# A spot's value is an index into the colours; where spots share a character, the highest wins.
_EMPTY, _SELECTED, _BORDER = 0, 1, 2
_FAINTEST = 3  # a raster's 256 values count up from here, by how far their colours are from the background's
_FLOATING = _FAINTEST + 256

_Spots = NDArray[np.uint16]


class Picture:
    """A grid of square spots, each a half block or a dot, that shows at least what a camera does.

    Spots are so coarse that cells must be a whole number of them, so the scale is a power of two.
    """

    def __init__(self, camera: Camera, theme: Theme, columns: int, rows: int) -> None:
        scale_log2 = math.ceil(camera.scale_log2 - _SLACK_OCTAVES)
        self._uses_dots = scale_log2 > -_HALF_BLOCK_LOG2
        spot_log2 = _DOT_LOG2 if self._uses_dots else _HALF_BLOCK_LOG2
        self._camera = attrs.evolve(
            camera,
            width=columns * CHARACTER_WIDTH >> spot_log2,
            height=rows * CHARACTER_HEIGHT >> spot_log2,
            scale_log2=scale_log2 + spot_log2,
        )
        self._spots: _Spots = np.zeros((self._camera.height, self._camera.width), np.uint16)
        self._theme = theme
        self._cell_colors: list[Color] = []

    @property
    def scale(self) -> str:
        """The scale in cells to spots, as on a map."""
        log2 = int(self._camera.scale_log2)
        return f"1:{2**-log2}" if log2 <= 0 else f"{2**log2}:1" if log2 < 10 else f"2^{log2}:1"

    def add_cells(self, pattern: Pattern) -> None:
        self._theme = theme = self._theme.for_rule(pattern.rule)
        raster = self._camera.capture(pattern)
        palette = theme.palette(raster)
        if raster.scale_log2 and theme.rule_colors(pattern.rule) == theme.state_colors(raster.states):
            palette[:] = theme.cell  # dots are too thin to be shaded, unless that tells states apart
        order = np.linalg.norm(palette.astype(int) - theme.background, axis=1).argsort()
        self._cell_colors = list(map(tuple, palette[order].tolist()))
        values = self._sample(raster)
        self._spots = np.where(values, _FAINTEST + order.argsort()[values], self._spots).astype(np.uint16)

    def add_floating(self, pattern: Pattern) -> None:
        self._spots[self._sample(self._camera.capture(pattern)) > 0] = _FLOATING

    def add_cursor(self, cell: tuple[int, int]) -> None:
        """Mark the four spots at the corners of a cell, which keeps its own colour."""
        (x, y), around = cell, self._mask(Rect(*cell, 1, 1), 1)
        self._spots[around & ~self._mask(Rect(x, y, 1, 0), 0) & ~self._mask(Rect(x, y, 0, 1), 0)] = _FLOATING

    def cell_at(self, column: int, row: int) -> tuple[int, int]:
        """The cell at the top left of a character."""
        across, down = (2, 4) if self._uses_dots else (1, 2)
        return self._camera.cell_at((column * across + 0.999, row * down + 0.999))

    def add_selection(self, rect: Rect) -> None:
        self._spots[self._mask(rect, 0)] = _SELECTED

    def add_border(self, rect: Rect) -> None:
        self._spots[self._mask(rect, 1) & ~self._mask(rect, 0)] = _BORDER

    def lines(self, *, has_color: bool) -> list[Line]:
        theme = self._theme
        colors = {_EMPTY: theme.background, _SELECTED: theme.grid, _BORDER: theme.muted}
        colors |= dict(enumerate(self._cell_colors, _FAINTEST)) | {_FLOATING: theme.accent}
        return self._dots(colors) if self._uses_dots else self._half_blocks(colors, has_color)

    def _sample(self, raster: Raster) -> NDArray[np.uint8]:
        """The raster's value at each spot."""
        left, top = map(math.floor, self._camera.pixel_of((raster.x, raster.y)))
        magnify_log2 = max(0, -int(self._camera.scale_log2))
        # Rounding the corner down can leave the last spot just beyond the raster.
        values = np.pad(raster.values, (0, 1))
        rows = (np.arange(self._camera.height) - top) >> magnify_log2
        columns = (np.arange(self._camera.width) - left) >> magnify_log2
        return values.take(rows, axis=0).take(columns, axis=1)

    def _mask(self, rect: Rect, margin: int) -> NDArray[np.bool_]:
        """The spots that show `rect`, and `margin` more all round. A side of 0 is unlimited."""
        left, top = self._spot_of(rect.x, rect.y)
        right, bottom = self._spot_of(rect.x + rect.width - 1, rect.y + rect.height - 1)
        cell = 1 << max(0, -int(self._camera.scale_log2))

        def between(first: int, last: int, count: int) -> NDArray[np.bool_]:
            inside = np.zeros(count, np.bool_)
            inside[max(0, first - margin) : max(0, last + cell + margin)] = True
            return inside

        across = between(left, right, self._camera.width) | (rect.width == 0)
        down = between(top, bottom, self._camera.height) | (rect.height == 0)
        return down[:, None] & across

    def _spot_of(self, x: int, y: int) -> tuple[int, int]:
        """The first spot of a cell, or of the block that holds it."""
        log2 = max(0, int(self._camera.scale_log2))
        # A raster's blocks meet at the top-left corner of the cell (0, 1).
        column, row = self._camera.pixel_of((x >> log2 << log2, ((y - 1) >> log2 << log2) + 1))
        return math.floor(column), math.floor(row)

    def _half_blocks(self, colors: dict[int, Color], has_color: bool) -> list[Line]:
        def character(upper: int, lower: int) -> Span:
            low, high = sorted((upper, lower))
            if high <= _SELECTED and (low == high or not has_color):
                return Span(" ", self._theme.cell, colors[high])
            if low == high or (low > _SELECTED and not has_color):
                return Span("█", colors[high], colors[_EMPTY])
            return Span("▀" if upper > lower else "▄", colors[high], colors[low])

        pairs = zip(self._spots[::2].tolist(), self._spots[1::2].tolist(), strict=True)
        return [list(map(character, upper, lower)) for upper, lower in pairs]

    def _dots(self, colors: dict[int, Color]) -> list[Line]:
        def character(dots: int, highest: int, is_selected: bool) -> Span:
            background = colors[_SELECTED if is_selected else _EMPTY]
            if not dots:
                return Span(" ", self._theme.cell, background)
            return Span(chr(BRAILLE + dots), colors[highest], background)

        spots = self._spots.reshape(self._camera.height // 4, 4, -1, 2)
        dots = ((spots > _SELECTED) * _DOT_BITS).sum(axis=(1, 3)).tolist()
        highest, selected = spots.max(axis=(1, 3)).tolist(), (spots == _SELECTED).any(axis=(1, 3)).tolist()
        return [list(map(character, *row)) for row in zip(dots, highest, selected, strict=True)]
