"""The box that asks a question."""

from dataclasses import dataclass
from functools import partial

from hashlife.player import Prompt
from hashlife_viewer.dialogs._choices import ROW_HEIGHT, draw_choices
from hashlife_viewer.dialogs._field import draw_field
from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import BODY, STRONG, Style
from hashlife_viewer.drawing._widgets import LINE, MARGIN, Frame

_PADDING = 20
_GAP = 8
_FIELD_HEIGHT = 34
_BUTTON_HEIGHT = 30
_LABEL_WIDTH = 84
_MOST_ROWS = 12
_MOST_LINES = 18


@dataclass
class _Room:
    """What an open box has needed so far. It gives none back, so that it stays still as its list changes."""

    width: int
    rows: int = 0
    hint_lines: int = 0
    top: float | None = None


def draw_prompt(frame: Frame, prompt: Prompt) -> None:
    theme, window = frame.theme, frame.window
    widest = 800 if prompt.fields else 620 if prompt.choices and not prompt.is_history else 480
    room = frame.sheet.kept(("prompt", prompt.label, window), partial(_Room, widest))
    width = min(room.width, window.width - 2 * MARGIN - 2 * _PADDING)
    label = _wrapped(frame, prompt.label, STRONG, width, max_lines=3)
    hint = _wrapped(frame, prompt.error or prompt.hint, BODY, width, max_lines=5)
    room.hint_lines = max(room.hint_lines, len(hint))
    has_folders = any(choice.is_partial for choice in prompt.choices[:_MOST_ROWS])
    room.rows = _MOST_ROWS if has_folders else max(room.rows, min(len(prompt.choices), _MOST_ROWS))

    field_count = len(prompt.fields) or int(bool(prompt.text) or not prompt.is_yes_or_no)
    height = LINE * (len(label) + room.hint_lines) + field_count * (_FIELD_HEIGHT + _GAP)
    height += 2 * _GAP + _BUTTON_HEIGHT + 2 * _PADDING
    spare = window.height - 2 * MARGIN - height
    rows = min(room.rows, max(1, int((spare - _GAP) // ROW_HEIGHT)))
    list_height = rows * ROW_HEIGHT + _GAP if rows else 0
    lines = min(_MOST_LINES, int(spare // LINE)) if any(field.is_multiline for field in prompt.fields) else 0
    height += list_height + lines * LINE
    room.top = max(MARGIN, min(room.top or (window.height - height) // 3, window.height - MARGIN - height))
    area = window.centred(width + 2 * _PADDING, height)._replace(y=room.top)
    frame.veil(None)
    frame.card(area)

    inner = area.inset(_PADDING)
    top = frame.paragraph(label, inner.x, inner.y - 2, theme.text, STRONG) + _GAP
    field = Area(inner.x, top + (list_height if prompt.is_history else 0), width, _FIELD_HEIGHT)
    if prompt.fields:
        _draw_fields(frame, prompt, field, lines * LINE)
    elif field_count:
        draw_field(frame, field, prompt.text, (prompt.anchor, prompt.cursor), name=prompt.label)
    if rows:
        list_top = top if prompt.is_history else field.bottom + _GAP
        draw_choices(frame, prompt, Area(inner.x, list_top, width, rows * ROW_HEIGHT))
    buttons = Area(inner.right - 80, inner.bottom - _BUTTON_HEIGHT, 80, _BUTTON_HEIGHT)
    top = buttons.y - _GAP - LINE * room.hint_lines
    frame.paragraph(hint, inner.x, top, theme.warning if prompt.error else theme.muted)
    frame.key_button("escape", buttons._replace(x=buttons.x - 88), "Cancel")
    frame.key_button("ctrl+enter", buttons, "OK", is_default=True)


def _draw_fields(frame: Frame, prompt: Prompt, row: Area, extra_height: float) -> None:
    """Draw each field beside its label, from `row` down. One of several lines is higher."""
    for index, field in enumerate(prompt.fields):
        frame.sheet.text(field.label, row.x, row.middle[1], frame.theme.muted, room=_LABEL_WIDTH - _GAP)
        height = row.height + (extra_height if field.is_multiline else 0)
        area = Area(row.x + _LABEL_WIDTH, row.y, row.width - _LABEL_WIDTH, height)
        selection = (prompt.anchor, prompt.cursor) if index == prompt.field_index else None
        focus = partial(frame.player.select_in_prompt, index)
        draw_field(
            frame, area, field.text, selection, name=field.label, wraps=field.is_multiline, focus=focus
        )
        row = row._replace(y=area.bottom + _GAP)


def _wrapped(frame: Frame, text: str, style: Style, width: float, *, max_lines: int) -> list[str]:
    """The text's lines. A word too long for one, such as a path, keeps its start and its end."""
    fonts = frame.sheet.fonts
    if fonts.measure(text, style) > width:
        text = " ".join(fonts.elide(word, style, width) for word in text.split(" "))
    return fonts.wrap(text, style, width, max_lines=max_lines)
