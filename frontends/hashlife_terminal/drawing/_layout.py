"""Fitting text and lists into so many columns and rows."""

import textwrap
from collections.abc import Iterable

from hashlife.picture import Theme
from hashlife_terminal.drawing._ink import Color, Line, Span


def paragraph(text: str, color: Color, theme: Theme, columns: int, most_rows: int) -> list[Line]:
    """The text as the lines of a bar, of which there is at least one."""
    texts = wrapped([text], columns - 1, most_lines=max(most_rows, 1)) or [""]
    return [[Span(f" {each}", color, theme.panel)] for each in texts]


def wrapped(paragraphs: Iterable[str], columns: int, *, most_lines: int | None = None) -> list[str]:
    """The paragraphs as lines. One that needs more than `most_lines` ends in an ellipsis."""
    wrapper = textwrap.TextWrapper(max(1, columns), max_lines=most_lines, placeholder="…")
    return [line for text in paragraphs for line in wrapper.wrap(text)]


def around(index: int, count: int, rows: int) -> range:
    """As many of `count` indices as there are rows, with `index` as near their middle as it can be."""
    first = max(0, min(index - rows // 2, count - rows))
    return range(first, min(first + rows, count))
