"""The palette: the rule's states, listed by name or, if that would not fit, as a table of swatches."""

import math
from functools import partial

from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import BODY, SMALL, STRONG
from hashlife_viewer.drawing._sheet import Color
from hashlife_viewer.drawing._widgets import MARGIN, Frame, Spot

_PADDING = 8
_HEADER = 30
_ROW_HEIGHTS = (24, 18)  # the roomier of these that lets every name be listed
_SWATCH_SIDES = (24, 15)  # for a few states, and for many
_FEW_STATES = 64
_LEAST_WIDTH, _MOST_WIDTH = 132, 256
_NUMBER_WIDTH = 26


def draw_palette(frame: Frame) -> None:
    """Draw the palette at the foot of the picture, beside the tools."""
    player, sheet, theme = frame.player, frame.sheet, frame.theme
    names, chosen = player.state_names, player.editor.state
    room = frame.picture.inset(MARGIN + _PADDING)
    is_named = any(name != str(state) for state, name in enumerate(names))
    fitting = (height for height in _ROW_HEIGHTS if _HEADER + height * len(names) <= room.height)
    row_height = next(fitting, 0) if is_named else 0
    if row_height:
        longest = max(sheet.fonts.measure(name, BODY) for name in names)
        width = min(max(row_height + _NUMBER_WIDTH + longest + 14, _LEAST_WIDTH), _MOST_WIDTH, room.width)
        columns, slot = 1, Area(0, 0, round(width), row_height)
    else:
        side = _SWATCH_SIDES[len(names) > _FEW_STATES]
        columns = 16 if len(names) > _FEW_STATES else 8
        rows_that_fit = max(1, (room.height - _HEADER - side) // side)
        columns, slot = max(columns, math.ceil(len(names) / rows_that_fit)), Area(0, 0, side, side)
    rows = math.ceil(len(names) / columns)
    height = _HEADER + rows * slot.height + (0 if row_height else 22)
    inner = Area(room.x, room.bottom - height, columns * slot.width, height)
    frame.card(inner.inset(-_PADDING))
    sheet.text("States", inner.x + 3, inner.y + 11, theme.text, STRONG)
    frame.key_button("P", Area(inner.right - 24, inner.y - 1, 24, 24), "×")

    described = chosen
    for state, color in enumerate(theme.rule_colors(player.pattern.rule)):
        row, column = divmod(state, columns)
        area = slot._replace(x=inner.x + column * slot.width, y=inner.y + _HEADER + row * slot.height)
        frame.spots.append(
            Spot(area, click=partial(player.choose_state, state), scroll=partial(_step, frame))
        )
        if area == frame.hovered:
            described = state
        if row_height:
            _row(frame, area, state, color)
        else:
            _swatch(frame, area, state, color)
    if not row_height:
        name = names[described]
        caption = f"State {described}" if name == str(described) else f"{described}  {name}"
        sheet.text(caption, inner.x + 3, inner.bottom - 8, theme.text, room=inner.width - 6)


def _step(frame: Frame, notches: int) -> None:
    for _ in range(abs(notches)):
        frame.player.perform("next_state" if notches > 0 else "previous_state")


def _row(frame: Frame, area: Area, state: int, color: Color) -> None:
    sheet, theme, y = frame.sheet, frame.theme, area.middle[1]
    is_chosen, name = state == frame.player.editor.state, frame.player.state_names[state]
    if is_chosen or area == frame.hovered:
        sheet.box(area, theme.accent if is_chosen else theme.muted, radius=5, alpha=0.2)
    swatch = area._replace(width=area.height).inset(3)
    sheet.box(swatch, color, radius=3)
    sheet.box(swatch, frame.edge, radius=3, line=1)
    x = swatch.right + _NUMBER_WIDTH
    sheet.text(str(state), x - 6, y, theme.muted, SMALL, align=1)
    if name != str(state):
        sheet.text(name, x + 2, y, theme.accent if is_chosen else theme.text, room=area.right - x - 6)


def _swatch(frame: Frame, area: Area, state: int, color: Color) -> None:
    sheet, theme = frame.sheet, frame.theme
    is_chosen = state == frame.player.editor.state
    sheet.box(area.inset(3 if is_chosen else 1), color)
    if is_chosen:
        sheet.box(area, theme.text, line=2)
    elif area == frame.hovered or not state:
        sheet.box(area.inset(1), theme.muted, line=1)
