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
_SHAPES = "▀▄█…·←→↑↓" + chr(BRAILLE)
_ASCII = dict(zip(map(ord, "▀▄█…·←→↑↓"), '"o#~,<>^v', strict=True)) | {
    BRAILLE + dots: ".:*#"[(dots.bit_count() - 1) // 2] for dots in range(1, 256)
}


class Span(NamedTuple):
    """Text in one style."""

    text: str
    color: Color
    background: Color
    is_reversed: bool = False
    """Whether the two colours change places, which shows even where there is no colour."""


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

    def shortened(self, text: str, columns: int) -> str:
        """The text, ending in an ellipsis if it would take more than so many columns."""
        if self.length(text) <= columns:
            return text
        return self._terminal.truncate(text, columns - 1) + "…" if columns > 0 else ""

    def fit(self, line: Line, columns: int) -> Line:
        """The line cut short, or padded in its last style, to exactly so many columns."""
        fitted = []
        for span in line:
            text = "".join(character if character.isprintable() else " " for character in span.text)
            fitted.append(span._replace(text=self.shortened(text, columns)))
            columns -= self.length(fitted[-1].text)
        return [*fitted, line[-1]._replace(text=" " * columns)]

    def render(self, line: Iterable[Span]) -> str:
        text = "".join(
            self._style(*style).format("".join(span.text for span in spans))
            for style, spans in groupby(line, lambda span: span[1:])
        )
        if not self._has_shapes:
            text = text.translate(_ASCII)
        return text.encode(self._encoding, "replace").decode(self._encoding)

    def _escapes(self, color: Color, background: Color, is_reversed: bool) -> str:
        """A format that puts text in this style."""
        terminal = self._terminal
        colors = f"{terminal.color_rgb(*color)}{terminal.on_color_rgb(*background)}" if self.has_color else ""
        return colors + (f"{terminal.reverse}{{}}{terminal.normal}" if is_reversed else "{}")
