"""The picture: half blocks while a cell fills one, and Braille dots from further away."""

import math

import attrs
import numpy as np
from numpy.typing import NDArray

from hashlife import Pattern, Rect
from hashlife.picture import Raster, Theme
from hashlife.player import Camera
from hashlife_terminal.drawing._ink import BRAILLE, Color, Line, Span

# A character counts as a typical font's pixels, so fitting and zooming feel as they do in a window.
CHARACTER_WIDTH, CHARACTER_HEIGHT = 8, 16
_HALF_BLOCK_LOG2, _DOT_LOG2 = 3, 2
# A fitted pattern has a margin, most of which is better spent than dropping to half the size.
_SLACK_OCTAVES = 1 / 8

_DOT_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]]).reshape(1, 4, 1, 2)

# A spot's value is an index into the colours; where spots share a character, the highest wins.
# Those up to `_ENVELOPE` only tint the background.
_EMPTY, _SELECTED, _ENVELOPE, _FUTURE, _BORDER = range(5)
_FAINTEST = 5  # a raster's 256 values count up from here, by how far their colours are from the background's
_FLOATING = _FAINTEST + 256

_AHEAD_COLOR = (64, 200, 48)
_ENVELOPE_OPACITY, _FUTURE_OPACITY = 0.2, 0.8

_Spots = NDArray[np.uint16]


def drawn_scale_log2(camera: Camera) -> int:
    """The scale at which a camera's view is drawn, to compare with its `scale_log2`."""
    return math.ceil(camera.scale_log2 - _SLACK_OCTAVES)


class Picture:
    """A grid of square spots, each a half block or a dot, that shows at least what a camera does.

    Spots are so coarse that cells must be a whole number of them, so the scale is a power of two.
    """

    def __init__(self, camera: Camera, theme: Theme, columns: int, rows: int) -> None:
        scale_log2 = drawn_scale_log2(camera)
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
        self._add_layer(pattern, _FLOATING)

    def add_look_ahead(self, envelope: Pattern | None, future: Pattern | None) -> None:
        for pattern, value in ((envelope, _ENVELOPE), (future, _FUTURE)):
            if pattern is not None:
                self._add_layer(pattern, value)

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
        for value, opacity in ((_ENVELOPE, _ENVELOPE_OPACITY), (_FUTURE, _FUTURE_OPACITY)):
            colors[value] = _mixed(theme.background, _AHEAD_COLOR, opacity)
        colors |= dict(enumerate(self._cell_colors, _FAINTEST)) | {_FLOATING: theme.accent}
        blanks = [Span(" ", theme.cell, colors[tint]) for tint in range(_ENVELOPE + 1)]
        if not has_color:
            blanks[_SELECTED] = blanks[_SELECTED]._replace(text="·")
        return self._dots(colors, blanks) if self._uses_dots else self._half_blocks(colors, blanks, has_color)

    def _add_layer(self, pattern: Pattern, value: int) -> None:
        self._spots[self._sample(self._camera.capture(pattern)) > 0] = value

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

    def _half_blocks(self, colors: dict[int, Color], blanks: Line, has_color: bool) -> list[Line]:
        def character(upper: int, lower: int) -> Span:
            low, high = sorted((upper, lower))
            if high <= _ENVELOPE and (low == high or not has_color):
                return blanks[high]
            if low == high or (low > _ENVELOPE and not has_color):
                return Span("█", colors[high], colors[_EMPTY])
            return Span("▀" if upper > lower else "▄", colors[high], colors[low])

        pairs = zip(self._spots[::2].tolist(), self._spots[1::2].tolist(), strict=True)
        return [list(map(character, upper, lower)) for upper, lower in pairs]

    def _dots(self, colors: dict[int, Color], blanks: Line) -> list[Line]:
        def character(dots: int, highest: int, tint: int) -> Span:
            return Span(chr(BRAILLE + dots), colors[highest], colors[tint]) if dots else blanks[tint]

        spots = self._spots.reshape(self._camera.height // 4, 4, -1, 2)
        highest = spots.max(axis=(1, 3))
        # A character's dots have one colour, so a future cell beside a live one would pass for alive.
        is_lit = (spots > _FUTURE) | ((spots == _FUTURE) & (highest == _FUTURE)[:, None, :, None])
        dots, tints = (is_lit * _DOT_BITS).sum(axis=(1, 3)), (spots * (spots <= _ENVELOPE)).max(axis=(1, 3))
        rows = zip(dots.tolist(), highest.tolist(), tints.tolist(), strict=True)
        return [list(map(character, *row)) for row in rows]


def _mixed(under: Color, over: Color, opacity: float) -> Color:
    red, green, blue = (round(a + (b - a) * opacity) for a, b in zip(under, over, strict=True))
    return red, green, blue
