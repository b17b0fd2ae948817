"""The list of a prompt's choices."""

from dataclasses import dataclass
from functools import partial

from hashlife.player import Choice, Prompt
from hashlife_viewer.drawing._area import Area, Point
from hashlife_viewer.drawing._fonts import BODY, KEY, SMALL
from hashlife_viewer.drawing._sheet import mix
from hashlife_viewer.drawing._widgets import Frame, Spot

ROW_HEIGHT = 26
_GAP = 14


@dataclass
class _Scroll:
    first: int = 0
    followed: object = None
    """What the list last moved to show. Until that changes, the wheel may move it away."""


def draw_choices(frame: Frame, prompt: Prompt, area: Area) -> None:
    """Draw as many rows as fit. A history goes upwards from the bottom."""
    total, shown = len(prompt.choices), int(area.height // ROW_HEIGHT)
    scroll, direction = frame.sheet.kept("choices", _Scroll), -1 if prompt.is_history else 1
    if scroll.followed != (followed := (prompt.choices, prompt.index, shown)):
        index = prompt.index or 0
        scroll.first, scroll.followed = max(index - shown + 1, min(scroll.first, index)), followed
    first = scroll.first = max(0, min(scroll.first, total - shown))

    def turn(notches: int) -> None:
        scroll.first += 3 * direction * notches

    def drag_bar(point: Point) -> None:
        share = (point[1] - area.y) / area.height
        scroll.first = round((1 - share if prompt.is_history else share) * total - shown / 2)

    frame.spots.append(Spot(area, scroll=turn))
    if not total:
        frame.sheet.text("No suggestions", *area.middle, frame.disabled, align=0.5)
    choices = prompt.choices[first : first + shown]
    # The details make a column, unless a long label pushes its own along.
    widest = max((frame.sheet.fonts.measure(choice.label, BODY) for choice in choices), default=0)
    column = area.width * (0.3 if widest < area.width * 0.3 else 0.45)
    for offset, choice in enumerate(choices):
        top = area.y + ROW_HEIGHT * (shown - 1 - offset if prompt.is_history else offset)
        row = Area(area.x, top, area.width - (10 if total > shown else 0), ROW_HEIGHT)
        _row(frame, choice, row, column, is_marked=first + offset == prompt.index)
        choose = partial(_choose, frame, first + offset)
        frame.spots.append(Spot(row, click=choose, scroll=turn, is_replaced=True))
    if total > shown:
        above = total - shown - first if prompt.is_history else first
        frame.scrollbar(area._replace(x=area.right - 4, width=4), above, shown, total)
        frame.spots.append(Spot(area._replace(x=area.right - 10, width=16), drag=drag_bar, scroll=turn))


def _choose(frame: Frame, index: int) -> None:
    frame.player.select_in_prompt(index)
    frame.player.press("enter")


def _row(frame: Frame, choice: Choice, area: Area, column: float, *, is_marked: bool) -> None:
    sheet, theme = frame.sheet, frame.theme
    if is_marked or area == frame.hovered:
        sheet.box(area, theme.accent if is_marked else theme.muted, radius=6, alpha=0.16)
    color, muted = theme.accent if is_marked else theme.text, theme.muted
    if not choice.is_available:
        color = muted = mix(frame.disabled, theme.muted, 0.3)
    left, right, y = area.x + 10, area.right - 10, area.middle[1]
    if choice.keys:
        right -= sheet.text(choice.keys, right, y, muted, KEY, align=1, room=area.width / 3) + _GAP
    width = sheet.text(sheet.fonts.elide(choice.label, BODY, right - left), left, y, color)
    x = left + max(column, width) + _GAP
    if right - x > 2 * _GAP:
        sheet.text(choice.detail, x, y, muted, SMALL, room=right - x)
