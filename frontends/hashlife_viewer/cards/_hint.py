"""The card that states Life's rule, in three pictures."""

from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import BODY, SMALL, STRONG
from hashlife_viewer.drawing._widgets import MARGIN, Frame

_CELL = 12
_COLUMN = 128
_PADDING = 14
_HEIGHT = 176
# A cell among its neighbours, whether it is alive next, and the words for that.
_CASES = (
    (("O..", "..O", ".O."), True, "Born", "with exactly 3"),
    ((".O.", ".O.", "O.."), True, "Survives", "with 2 or 3"),
    (("O.O", ".OO", "O.."), False, "Dies", "with fewer or more"),
)


def draw_hint(frame: Frame) -> None:
    sheet, theme, picture = frame.sheet, frame.theme, frame.picture
    width = len(_CASES) * _COLUMN + 2 * _PADDING
    area = Area(picture.x + MARGIN, picture.bottom - MARGIN - _HEIGHT, width, _HEIGHT)
    left = area.x + _PADDING
    frame.card(area)
    sheet.text("Life's rule", left, area.y + 20, theme.text, STRONG)
    frame.text_button("hint", Area(area.right - 68, area.y + 7, 60, 26), "Got it")
    sheet.text("Each cell counts the live ones among its 8 neighbours.", left, area.y + 45, theme.text, BODY)
    for index, (rows, lives, name, condition) in enumerate(_CASES):
        x, y = left + index * _COLUMN, area.y + 64
        _neighbourhood(frame, rows, x, y)
        sheet.text("→", x + 3 * _CELL + 14, y + 1.5 * _CELL, theme.muted, align=0.5)
        _cell(frame, x + 3 * _CELL + 28, y + _CELL, is_alive=lives, is_middle=True)
        sheet.text(name, x, y + 3 * _CELL + 13, theme.text, STRONG)
        sheet.text(condition, x, y + 3 * _CELL + 30, theme.muted, SMALL)
    sheet.text("Enter runs, Space steps, and / finds any command.", left, area.bottom - 19, theme.muted)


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
