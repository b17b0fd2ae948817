"""A card of one line, with buttons. Strips stack from the top of the picture."""

from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import BODY
from hashlife_viewer.drawing._sheet import Color
from hashlife_viewer.drawing._widgets import LINE, MARGIN, Frame

STRIP_HEIGHT = 36


def draw_strip(
    frame: Frame, within: Area, top: float, text: str, buttons: dict[str, str], color: Color
) -> float:
    """The top of the next strip, once this one is drawn: a line or two of text, then commands' buttons."""
    fonts, room = frame.sheet.fonts, within.width - 2 * MARGIN
    widths = [fonts.measure(label, BODY) + 16 for label in buttons.values()]
    lines = fonts.wrap(text, BODY, max(40, room - sum(widths) - 28), max_lines=3)
    text_width = max(fonts.measure(line, BODY) for line in lines)
    area = within.centred(text_width + sum(widths) + 28, STRIP_HEIGHT + LINE * (len(lines) - 1))
    area = area._replace(y=top)
    frame.card(area)
    frame.paragraph(lines, area.x + 14, top + (STRIP_HEIGHT - LINE) / 2, color)
    x = area.right - 4 - sum(widths)
    for (name, label), width in zip(buttons.items(), widths, strict=True):
        frame.text_button(name, Area(x, area.middle[1] - 14, width, 28), label)
        x += width
    return area.bottom + 8
