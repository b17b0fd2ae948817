"""The box that asks a question."""

from hashlife.player import Prompt
from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import BODY, STRONG
from hashlife_viewer.drawing._widgets import LINE, MARGIN, Frame

_PADDING = 20


def draw_prompt(frame: Frame, prompt: Prompt) -> None:
    sheet, theme, window = frame.sheet, frame.theme, frame.window
    width = min(480, window.width - 2 * MARGIN - 2 * _PADDING)
    label = sheet.fonts.wrap(prompt.label, STRONG, width, max_lines=3)
    notes = sheet.fonts.wrap(prompt.error or prompt.hint, BODY, width, max_lines=5)
    has_field = bool(prompt.text) or not prompt.is_yes_or_no
    height = LINE * (len(label) + len(notes)) + (94 if has_field else 48) + 2 * _PADDING
    area = window.centred(width + 2 * _PADDING, height)._replace(y=(window.height - height) // 3)
    frame.veil(None)
    frame.card(area)
    inner = area.inset(_PADDING)
    top = frame.paragraph(label, inner.x, inner.y - 2, theme.text, STRONG)
    if has_field:
        frame.field(Area(inner.x, top + 10, width, 36), prompt.text)
        top += 46
    frame.paragraph(notes, inner.x, top + 8, theme.warning if prompt.error else theme.muted)
    frame.key_button("escape", Area(inner.right - 168, inner.bottom - 30, 80, 30), "Cancel")
    frame.key_button("enter", Area(inner.right - 80, inner.bottom - 30, 80, 30), "OK", is_default=True)
