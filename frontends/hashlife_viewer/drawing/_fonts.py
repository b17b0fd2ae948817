"""Text as quads. pyglet finds the fonts and renders each letter; its labels are too slow for every frame."""

import functools
import itertools
from typing import NamedTuple

import numpy as np
import pyglet
from numpy.typing import NDArray

from hashlife_viewer.opengl._quads import TEXTURED

_SANS = ("Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans")
_MONO = ("JetBrains Mono", "Cascadia Mono", "Menlo", "Consolas", "DejaVu Sans Mono")
_LONGEST_LINE = 400


class Style(NamedTuple):
    size: float
    is_mono: bool = False
    is_bold: bool = False


TINY = Style(7.5)
SMALL = Style(8.25)
BODY = Style(9.75)
STRONG = Style(9.75, is_bold=True)
HEADING = Style(12.75, is_bold=True)
NUMBER = Style(10.5, is_mono=True)
KEY = Style(9, is_mono=True)


class Line(NamedTuple):
    """One line of text, in pixels from the start of its baseline."""

    runs: list[tuple[int, NDArray[np.float32]]]
    """Quads, with the name of the texture that holds their letters."""
    ends: list[float]
    """Where each letter ends, after a first entry of 0."""


class Typesetter:
    """The measuring and laying out of text, in points. `scale` is the pixels in a point."""

    def __init__(self, scale: float) -> None:
        self._scale = scale
        self._fonts: dict[Style, pyglet.font.base.Font] = {}
        self.line = functools.lru_cache(1024)(self._line)

    def measure(self, text: str, style: Style) -> float:
        return self.line(text, style).ends[-1] / self._scale

    def shorten(self, text: str, style: Style, width: float) -> str:
        """`text`, or as much of it as fits in `width` with an ellipsis."""
        if self.measure(text, style) <= width:
            return text
        return text[: self._fitting(text, style, width - self.measure("…", style))].rstrip() + "…"

    def elide(self, text: str, style: Style, width: float) -> str:
        """As `shorten`, but with the ellipsis inside, since the end of a path or a number says much."""
        if self.measure(text, style) <= width:
            return text
        start = text[: self._fitting(text, style, width / 3)] + "…"
        count = self._fitting(text[::-1], style, width - self.measure(start + " ", style))
        return start + text[len(text) - count :]

    def wrap(self, text: str, style: Style, width: float, *, max_lines: int) -> list[str]:
        """The text as lines no wider than `width`, broken between words where possible."""
        lines: list[str] = []
        while self.measure(text, style) > width and len(lines) < max_lines - 1:
            end = max(1, self._fitting(text, style, width))
            end = space if (space := text.rfind(" ", 0, end + 1)) > 0 else end
            lines.append(text[:end])
            text = text[end:].lstrip()
        return [*lines, self.shorten(text, style, width)]

    def _fitting(self, text: str, style: Style, width: float) -> int:
        return sum(end <= width * self._scale for end in self.line(text, style).ends[1:])

    def _line(self, text: str, style: Style) -> Line:
        glyphs, positions = self._font(style).get_glyphs(text[:_LONGEST_LINE])
        quads, ends = [], [0.0]
        for glyph, position in zip(glyphs, positions, strict=True):
            left, bottom, right, top = glyph.vertices
            x, y = round(ends[-1] + position.x_offset), -round(position.y_offset)
            texture_edges = (*glyph.tex_coords[9:11], *glyph.tex_coords[3:5])
            quad = (x + left, y - top, x + right, y - bottom, *texture_edges, 0, 0, 0, 0, TEXTURED, 0)
            quads.append((glyph.id, quad))
            ends.append(ends[-1] + glyph.advance + position.x_advance)
        runs = itertools.groupby(quads, key=lambda pair: pair[0])
        return Line([(name, np.array([quad for _, quad in run], np.float32)) for name, run in runs], ends)

    def _font(self, style: Style) -> pyglet.font.base.Font:
        if style not in self._fonts:
            names = list(_MONO if style.is_mono else _SANS)
            weight = "bold" if style.is_bold else "normal"
            self._fonts[style] = pyglet.font.load(names, style.size * self._scale, weight=weight)
        return self._fonts[style]
