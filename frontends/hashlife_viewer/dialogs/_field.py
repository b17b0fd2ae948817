"""A field of text, with its cursor and its selection. It scrolls to keep the cursor in view."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

from hashlife_viewer.dialogs._rows import rows_of
from hashlife_viewer.drawing._area import Area, Point
from hashlife_viewer.drawing._fonts import NUMBER
from hashlife_viewer.drawing._widgets import LINE, Frame, Spot

_PADDING = 10
_MOST_COLUMNS = 250  # More than any field shows, so that no more than these are typeset.


@dataclass
class _State:
    """What a field remembers from one frame to the next."""

    row: int = 0
    column: int = 0
    """The first row and the first column in view."""
    followed: object = None
    """What the view last moved to show. Until that changes, the wheel may move it away."""
    pressed_at: int = 0
    clicks: int = 1
    aim: tuple[int, int] = (-1, 0)
    """Where Up or Down last put the cursor, and the column that they are keeping to."""


def draw_field(
    frame: Frame,
    area: Area,
    text: str,
    selection: tuple[int, int] | None,
    *,
    name: str = "",
    placeholder: str = "",
    wraps: bool = False,
    focus: Callable[[], object] = lambda: None,
) -> None:
    """Draw a field, with as many rows as fit. `name` tells it from the others in the frame.

    `selection` is the anchor and the cursor, or None if keys go to another field until `focus` is called.
    """
    theme = frame.theme
    frame.sheet.box(area, theme.background, radius=6)
    frame.sheet.box(area, theme.accent if selection else frame.edge, radius=6, line=1)
    field = _Field(frame, area, text, frame.sheet.kept(("field", name), _State), wraps=wraps)
    if selection:
        field.follow(selection[1])
    field.draw(selection)
    if not text:
        frame.sheet.text(placeholder, area.x + 16, area.middle[1], theme.muted, room=area.width - 24)

    def start_selecting(point: Point, clicks: int, extends: bool) -> None:
        focus()
        field.start_selecting(point, clicks, selection[0] if extends and selection else None)

    if wraps:
        frame.take_keys(field.move_by_rows)
    frame.spots.append(Spot(area, select=start_selecting, drag=field.select_to, scroll=field.turn))


class _Field:
    """A field as one frame lays it out."""

    def __init__(self, frame: Frame, area: Area, text: str, state: _State, *, wraps: bool) -> None:
        self._frame, self._text, self._state = frame, text, state
        self._rows_shown = max(1, int((area.height - _PADDING) // LINE))
        self._area = area.centred(area.width - 2 * _PADDING, self._rows_shown * LINE)
        self._columns = max(2, int(self._area.width // self._width("0")) if wraps else len(text))
        self._rows = rows_of(text, self._columns)
        self.turn(0)

    def follow(self, cursor: int) -> None:
        """Scroll no further than is needed to show the cursor, and as much of its row as will fit."""
        state = self._state
        if state.followed == (followed := (self._text, cursor, self._area)):
            return
        row, column = self._rows.locate(cursor)
        line = self._rows.text(row)
        # A character on each side of the cursor stays in view, clear of the ellipsis.
        least = self._first_column(line[: column + 2])
        most = max(least, min(column - 2, self._first_column(line)))
        state.column = max(least, min(state.column, most))
        state.row, state.followed = max(row - self._rows_shown + 1, min(state.row, row)), followed

    def draw(self, selection: tuple[int, int] | None) -> None:
        sheet, theme = self._frame.sheet, self._frame.theme
        area, rows, first = self._area, self._rows, self._state.row
        ends = [rows.locate(place) for place in selection or ()]
        for row in range(first, min(first + self._rows_shown, len(rows))):
            top, line = area.y + (row - first) * LINE, self._scrolled(rows.text(row))
            if ends and min(ends)[0] <= row <= max(ends)[0]:
                left = self._x_of(line, min(ends)[1]) if min(ends)[0] == row else area.x
                right = self._x_of(line, max(ends)[1]) if max(ends)[0] == row else area.right
                sheet.box(Area(left, top, right - left, LINE), theme.accent, alpha=0.3)
            if ends and ends[1][0] == row:
                sheet.box(Area(self._x_of(line, ends[1][1]) - 1, top, 2, LINE), theme.accent)
            sheet.text(line, area.x, top + LINE / 2, theme.text, NUMBER, room=area.width)
        self._frame.scrollbar(area._replace(x=area.right + 2, width=4), first, self._rows_shown, len(rows))

    def move_by_rows(self, key: str) -> bool:
        """Whether the key has moved the cursor by rows, or to the end of one. The player knows only lines."""
        player, state, motion = self._frame.player, self._state, key.removeprefix("shift+")
        page, prompt = self._rows_shown - 1, player.prompt  # which keys may have changed since this frame
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": 0, "end": 0}
        if motion not in steps or not (
            prompt and prompt.fields and prompt.fields[prompt.field_index].is_multiline
        ):
            return False
        rows = rows_of(prompt.text, self._columns)
        row, column = rows.locate(prompt.cursor)
        column = state.aim[1] if state.aim[0] == prompt.cursor else column
        column = {"home": 0, "end": self._columns}.get(motion, column)
        cursor = rows.place(row + steps[motion], column)
        state.aim = cursor, column
        player.select_text(cursor if key == motion else prompt.anchor, cursor)
        return True

    # The mouse

    def turn(self, notches: int) -> None:
        self._state.row = max(0, min(self._state.row + 3 * notches, len(self._rows) - self._rows_shown))

    def start_selecting(self, point: Point, clicks: int, anchor: int | None) -> None:
        self._state.pressed_at = self._place_at(point) if anchor is None else anchor
        self._state.clicks = clicks

    def select_to(self, point: Point) -> None:
        """Select from the press to here: by words after two clicks, and by lines after three."""
        anchor, cursor, clicks = self._state.pressed_at, self._place_at(point), self._state.clicks
        if clicks > 2:
            text, (start, end) = self._text + "\n", sorted((anchor, cursor))
            anchor, cursor = text.rfind("\n", 0, start) + 1, text.find("\n", end)
        self._frame.player.select_text(anchor, cursor, whole_words=clicks == 2)

    def _place_at(self, point: Point) -> int:
        """The nearest place. One beyond an edge is out of view, so that a drag there scrolls."""
        row = self._state.row + int((point[1] - self._area.y) // LINE)
        row, first, x = max(0, min(row, len(self._rows) - 1)), self._state.column, point[0] - self._area.x
        if x < 0:
            return self._rows.place(row, first + round(x / self._width("0")))
        rest = self._rows.text(row)[first : first + _MOST_COLUMNS]

        def middle(index: int) -> float:
            return (self._width(rest[:index]) + self._width(rest[: index + 1])) / 2

        return self._rows.place(row, first + bisect_left(range(len(rest)), x, key=middle))

    # Measuring

    def _scrolled(self, line: str) -> str:
        """A row from the first column in view, which has an ellipsis if any text comes before it."""
        first = self._state.column
        return "…" + line[first + 1 : first + _MOST_COLUMNS] if first and line else line[:_MOST_COLUMNS]

    def _x_of(self, scrolled: str, column: int) -> float:
        before = scrolled[: max(0, column - self._state.column)]
        return min(self._area.x + self._width(before), self._area.right)

    def _first_column(self, line: str) -> int:
        """The first column from which the rest of a row fits."""
        columns = range(max(0, len(line) - _MOST_COLUMNS), len(line) + 1)
        return columns[bisect_left(columns, True, key=lambda at: self._width(line[at:]) <= self._area.width)]

    def _width(self, text: str) -> float:
        return self._frame.sheet.fonts.measure(text, NUMBER)
