"""A line of text that is being edited, with its cursor or its selection."""

from hashlife.picture import Theme
from hashlife_terminal.drawing._ink import Ink, Line, Span

_SCROLLS_PER_WIDTH = 4


def field_line(text: str, cursor: int, anchor: int, theme: Theme, ink: Ink, columns: int) -> Line:
    """The text in exactly so many columns, scrolled to show the cursor. `anchor` may be beyond either end."""
    start = _first_shown(text, cursor, ink, columns)
    low, high = sorted((cursor, anchor))
    if cursor != anchor:
        marked = Span(text[max(low, start) : high], theme.accent, theme.panel, is_reversed=True)
    elif cursor == len(text):
        marked = Span("█", theme.text, theme.panel)
    else:
        # An accent has no column of its own, so the cursor covers it together with its letter.
        while low > start and not ink.length(text[low]):
            low -= 1
        high += 1
        while high < len(text) and not ink.length(text[high]):
            high += 1
        marked = Span(text[low:high], theme.text, theme.panel, is_reversed=True)
    before = Span("…" * (start > 0) + text[start : max(low, start)], theme.text, theme.panel)
    return ink.fit([before, marked, Span(text[high:], theme.text, theme.panel)], columns)


def _first_shown(text: str, cursor: int, ink: Ink, columns: int) -> int:
    """The first character on show. It moves in strides, so that the text is still for most keys."""
    stride = max(1, columns // _SCROLLS_PER_WIDTH)
    start = max(0, cursor - columns) // stride * stride
    room = columns - 2  # There may be an ellipsis at each end.
    while start < cursor and ink.length(text[start : cursor + 1]) > room:
        start += stride
    return min(start, cursor)
