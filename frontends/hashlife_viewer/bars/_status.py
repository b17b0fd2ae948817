"""The status line."""

from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import NUMBER, TINY
from hashlife_viewer.drawing._widgets import Frame

# A narrow window shortens the numbers, and then leaves these out in turn.
_DISPENSABLE = ("Scale", "Memory", "Rule", "Cell")


def draw_status(frame: Frame, row: Area) -> None:
    sheet, theme = frame.sheet, frame.theme
    digit = sheet.fonts.measure("0", NUMBER)
    x = row.x
    for label, value, width in _status_columns(frame, row.width, digit):
        if row.right - x < 5 * digit:
            break
        sheet.text(label, x, row.y + 9, theme.muted, TINY)
        sheet.text(value, x, row.y + 26, theme.text, NUMBER, room=min(width - digit, row.right - x))
        x += width


def _status_columns(frame: Frame, room: float, digit: float) -> list[tuple[str, str, float]]:
    """The label, value and width of as much as fits. Spare digits keep the columns from twitching."""
    roomy = {"Generation": 13, "Population": 13, "Scale": 13, "Rule": 9, "Memory": 19, "Cell": 12}
    tight = {"Generation": 8, "Population": 8, "Cell": 10}
    attempts = [(30, roomy, 0), (15, roomy, 0), (15, tight, 0)]
    for max_digits, least, dropped in attempts + [(6, tight, count) for count in range(5)]:
        status = frame.player.status(max_digits=max_digits)
        status.setdefault("Cell", "")
        columns = [
            (label, value, (min(max(len(value), least.get(label, 0)), 24 + 2 * max_digits) + 2) * digit)
            for label, value in status.items()
            if label not in ("Speed", *_DISPENSABLE[:dropped])
        ]
        if sum(width for *_, width in columns) <= room + 2 * digit:
            break
    return [column for column in columns if column[1]]
