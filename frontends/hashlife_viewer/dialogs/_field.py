"""A field of text, with its cursor and its selection. It scrolls to keep the cursor in view."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

from hashlife_viewer.drawing._area import Area, Point
from hashlife_viewer.drawing._fonts import NUMBER
from hashlife_viewer.drawing._widgets import LINE, Frame, Spot

_PADDING = 10
_MOST_COLUMNS = 250  # More than any field shows, so that no more than these are typeset.


@dataclass
class _Scroll:
    """How far a field has scrolled, and how the latest drag in it began."""

    row: int = 0
    column: int = 0
    followed: object = None
    """What the view last moved to show. Until that changes, the wheel may move it away."""
    pressed_at: int = 0
    clicks: int = 1


def draw_field(
    frame: Frame,
    area: Area,
    text: str,
    selection: tuple[int, int] | None,
    *,
    name: str = "",
    placeholder: str = "",
    focus: Callable[[], object] = lambda: None,
) -> None:
    """Draw a field, with as many lines as fit. `name` tells it from the others in the frame.

    `selection` is the anchor and the cursor, or None if keys go to another field until `focus` is called.
    """
    theme = frame.theme
    frame.sheet.box(area, theme.background, radius=6)
    frame.sheet.box(area, theme.accent if selection else frame.edge, radius=6, line=1)
    field = _Field(frame, area, text, frame.sheet.kept(("field", name), _Scroll))
    if selection:
        field.follow(selection[1])
    field.draw(selection)
    if not text:
        frame.sheet.text(placeholder, area.x + 16, area.middle[1], theme.muted, room=area.width - 24)

    def start_selecting(point: Point, clicks: int, extends: bool) -> None:
        focus()
        field.start_selecting(point, clicks, selection[0] if extends and selection else None)

    frame.spots.append(Spot(area, select=start_selecting, drag=field.select_to, scroll=field.scroll_by))


class _Field:
    """A field as one frame lays it out. A place counts the characters before it in the whole text."""

    def __init__(self, frame: Frame, area: Area, text: str, scroll: _Scroll) -> None:
        self._frame, self._text, self._scroll = frame, text, scroll
        self._lines = text.split("\n")
        self._rows = max(1, int((area.height - _PADDING) // LINE))
        self._area = area.centred(area.width - 2 * _PADDING, self._rows * LINE)
        self.scroll_by(0)

    def follow(self, cursor: int) -> None:
        """Scroll no further than is needed to show the cursor, and as much of its line as will fit."""
        scroll = self._scroll
        if scroll.followed == (followed := (self._text, cursor, self._area)):
            return
        row = self._text.count("\n", 0, cursor)
        line, column = self._lines[row], cursor - self._start_of(row)
        # A character on each side of the cursor stays in view, clear of the ellipsis.
        least = self._first_column(line[: column + 2])
        most = max(least, min(column - 2, self._first_column(line)))
        scroll.column = max(least, min(scroll.column, most))
        scroll.row, scroll.followed = max(row - self._rows + 1, min(scroll.row, row)), followed

    def scroll_by(self, notches: int) -> None:
        self._scroll.row = max(0, min(self._scroll.row + 3 * notches, len(self._lines) - self._rows))

    def draw(self, selection: tuple[int, int] | None) -> None:
        sheet, theme, area, first = self._frame.sheet, self._frame.theme, self._area, self._scroll.row
        start = self._start_of(first)
        for row, line in enumerate(self._lines[first : first + self._rows]):
            top, shown = area.y + row * LINE, self._scrolled(line)
            if selection:
                anchor, cursor = (self._x_of(shown, end - start) for end in selection)
                has_newline = min(selection) <= start + len(line) < max(selection)
                marked = Area(min(anchor, cursor), top, abs(anchor - cursor) + 5 * has_newline, LINE)
                sheet.box(marked, theme.accent, alpha=0.3)
                if start <= selection[1] <= start + len(line):
                    sheet.box(Area(cursor - 1, top, 2, LINE), theme.accent)
            sheet.text(shown, area.x, top + LINE / 2, theme.text, NUMBER, room=area.width)
            start += len(line) + 1
        self._frame.scrollbar(area._replace(x=area.right + 2, width=4), first, self._rows, len(self._lines))

    # The mouse

    def start_selecting(self, point: Point, clicks: int, anchor: int | None) -> None:
        self._scroll.pressed_at = self._place_at(point) if anchor is None else anchor
        self._scroll.clicks = clicks

    def select_to(self, point: Point) -> None:
        """Select from the press to here: by words after two clicks, and by lines after three."""
        anchor, cursor, clicks = self._scroll.pressed_at, self._place_at(point), self._scroll.clicks
        if clicks > 2:
            first, last = sorted(self._text.count("\n", 0, place) for place in (anchor, cursor))
            anchor, cursor = self._start_of(first), self._start_of(last + 1) - 1
        self._frame.player.select_text(anchor, cursor, whole_words=clicks == 2)

    def _place_at(self, point: Point) -> int:
        """The nearest place. One beyond an edge is out of view, so that a drag there scrolls."""
        row = self._scroll.row + int((point[1] - self._area.y) // LINE)
        row = max(0, min(row, len(self._lines) - 1))
        line, first, x = self._lines[row], self._scroll.column, point[0] - self._area.x
        if x < 0:
            return self._start_of(row) + max(0, min(first + round(x / self._width("0")), len(line)))
        rest = line[first : first + _MOST_COLUMNS]

        def middle(index: int) -> float:
            return (self._width(rest[:index]) + self._width(rest[: index + 1])) / 2

        return self._start_of(row) + min(first + bisect_left(range(len(rest)), x, key=middle), len(line))

    # Measuring

    def _scrolled(self, line: str) -> str:
        """A line from the first column in view, which has an ellipsis if any text comes before it."""
        first = self._scroll.column
        return "…" + line[first + 1 : first + _MOST_COLUMNS] if first and line else line[:_MOST_COLUMNS]

    def _x_of(self, shown: str, column: int) -> float:
        return min(
            self._area.x + self._width(shown[: max(0, column - self._scroll.column)]), self._area.right
        )

    def _first_column(self, line: str) -> int:
        """The first column from which the rest of a line fits."""
        columns = range(max(0, len(line) - _MOST_COLUMNS), len(line) + 1)
        return columns[bisect_left(columns, True, key=lambda at: self._width(line[at:]) <= self._area.width)]

    def _start_of(self, row: int) -> int:
        return sum(map(len, self._lines[:row])) + row

    def _width(self, text: str) -> float:
        return self._frame.sheet.fonts.measure(text, NUMBER)
