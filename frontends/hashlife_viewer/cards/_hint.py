"""The card that states Life's rule, in three pictures."""

from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import BODY, SMALL, STRONG
from hashlife_viewer.drawing._widgets import MARGIN, Frame

_CELL = 12
_WIDTH = 550
_COLUMN_SHARE = 0.35  # The last case has the fewest words.
_PADDING = 14
_HEIGHT = 92
# A cell among its neighbours, whether it is alive next, and the words for that.
_CASES = (
    (("O..", "..O", ".O."), True, "Born", "with exactly 3"),
    ((".O.", ".O.", "O.."), True, "Survives", "with 2 or 3"),
    (("O.O", ".OO", "O.."), False, "Dies", "otherwise"),
)


def draw_hint(frame: Frame, top: float) -> Area | None:
    """The card's area once it is drawn, or None if it has no room below the y `top`."""
    sheet, theme, picture = frame.sheet, frame.theme, frame.picture
    width = min(_WIDTH, picture.width - 2 * MARGIN)
    area = Area(picture.x + MARGIN, picture.bottom - MARGIN - _HEIGHT, width, _HEIGHT)
    if area.y < top:
        return None
    inner = area.inset(_PADDING)
    frame.card(area)
    left = inner.x + sheet.text("Life's rule", inner.x, area.y + 20, theme.text, STRONG) + 10
    words = "Each cell counts the live ones of its 8 neighbours."
    sheet.text(words, left, area.y + 20, theme.text, BODY, room=inner.right - 58 - left)
    frame.text_button("hint", Area(area.right - 64, area.y + 7, 56, 26), "Got it")
    column = inner.width * _COLUMN_SHARE
    for index, (rows, lives, name, condition) in enumerate(_CASES):
        x, y = round(inner.x + index * column), area.y + 43
        _neighbourhood(frame, rows, x, y)
        sheet.text("→", x + 3 * _CELL + 10, y + 1.5 * _CELL - 1, theme.muted, align=0.5)
        _cell(frame, x + 3 * _CELL + 21, y + _CELL, is_alive=lives, is_middle=True)
        sheet.text(name, x + 78, y + 9, theme.text, STRONG, room=column - 78)
        sheet.text(condition, x + 78, y + 26, theme.muted, SMALL, room=column - 78)
    return area


def _neighbourhood(frame: Frame, rows: tuple[str, ...], x: float, y: float) -> None:
    for down, row in enumerate(rows):
        for right, cell in enumerate(row):
            _cell(
                frame, x + right * _CELL, y + down * _CELL, is_alive=cell == "O", is_middle=right == down == 1
            )


def _cell(frame: Frame, x: float, y: float, *, is_alive: bool, is_middle: bool) -> None:
    theme, area = frame.theme, Area(x, y, _CELL - 1, _CELL - 1)
    live = theme.accent if is_middle else theme.text
    frame.sheet.box(area, live if is_alive else frame.edge)
    if is_middle:
        frame.sheet.box(area, theme.accent, line=1)
