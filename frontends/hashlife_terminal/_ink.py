"""Turning text and colours into what this terminal can show."""

import os
import sys
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import NamedTuple

from blessed import Terminal

Color = tuple[int, int, int]

BRAILLE = 0x2800
_SHAPES = "▀▄█…" + chr(BRAILLE)
_ASCII = {ord("▀"): '"', ord("▄"): "o", ord("█"): "#", ord("…"): "~"} | {
    BRAILLE + dots: ".:*#"[(dots.bit_count() - 1) // 2] for dots in range(1, 256)
}


class Span(NamedTuple):
    """Text in one style."""

    text: str
    color: Color
    background: Color


Line = list[Span]


class Ink:
    """The layout and colouring of lines for one terminal.

    `fit` also blanks control characters, so no text can act as an escape.
    """

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._encoding = sys.stdout.encoding or "ascii"
        self._has_shapes = b"?" not in _SHAPES.encode(self._encoding, "replace")
        self._style = cache(self._escapes)
        self.has_color = terminal.number_of_colors >= 256 and not os.environ.get("NO_COLOR")

    def length(self, text: str) -> int:
        """How many columns the text takes."""
        return len(text) if text.isascii() else self._terminal.length(text)

    def fit(self, line: Line, columns: int) -> Line:
        """The line cut short, or padded in its last style, to exactly so many columns."""
        fitted = []
        for span in line:
            text = "".join(character if character.isprintable() else " " for character in span.text)
            if self.length(text) > columns:
                text = self._terminal.truncate(text, columns - 1) + "…" if columns else ""
            fitted.append(span._replace(text=text))
            columns -= self.length(text)
        return [*fitted, line[-1]._replace(text=" " * columns)]

    def render(self, line: Iterable[Span]) -> str:
        text = "".join(
            self._style(*style) + "".join(span.text for span in spans)
            for style, spans in groupby(line, lambda span: (span.color, span.background))
        )
        if not self._has_shapes:
            text = text.translate(_ASCII)
        return text.encode(self._encoding, "replace").decode(self._encoding)

    def _escapes(self, color: Color, background: Color) -> str:
        if not self.has_color:
            return ""
        return f"{self._terminal.color_rgb(*color)}{self._terminal.on_color_rgb(*background)}"
