"""What the window says over the picture: progress, offers, the selection's buttons, notes and messages."""

from hashlife import Rect
from hashlife_viewer._area import Area
from hashlife_viewer._fonts import BODY, SMALL, STRONG
from hashlife_viewer._sheet import Color
from hashlife_viewer._widgets import LINE, MARGIN, Frame, brief

_TURNS = {"flip_x": "Flip ↔", "flip_y": "Flip ↕", "rotate_right": "Rotate"}
_SELECTION_ACTIONS = {"cut": "Cut", "copy": "Copy", "delete": "Delete", "random_fill": "Random", **_TURNS}
_OFFER_ACTIONS = {"recover": "Restore", "dismiss": "Dismiss"}
_STRIP_HEIGHT = 36


def draw_strips(frame: Frame) -> None:
    """Draw cards in a stack from the top of the picture, each only while it has something to say."""
    player, theme = frame.player, frame.theme
    top = frame.picture.y + MARGIN
    if player.progress is not None:
        top = _progress(frame, top, player.progress)
    if not player.picker:  # which would cover the offer, and so draws it itself
        top = draw_offer(frame, frame.picture, top)
    if floating := player.editor.floating_rect:
        top = _strip(frame, frame.picture, top, f"Pasting {_size(floating)}", _TURNS, theme.muted)
    elif selection := player.editor.selection:
        top = _strip(frame, frame.picture, top, _size(selection), _SELECTION_ACTIONS, theme.muted)
    if player.shows_notes:
        _text_card(frame, top, "Notes", player.notes or ("This pattern has no notes.",))
    elif player.findings:
        _text_card(frame, top, "Identify", player.findings)


def draw_offer(frame: Frame, within: Area, top: float) -> float:
    """The top of what comes next, once any offer to restore unsaved edits is drawn."""
    if not frame.player.offer:
        return top
    return _strip(frame, within, top, frame.player.offer, _OFFER_ACTIONS, frame.theme.warning)


def _size(rect: Rect) -> str:
    return f"{brief(rect.width)} × {brief(rect.height)}"


def _strip(frame: Frame, within: Area, top: float, text: str, buttons: dict[str, str], color: Color) -> float:
    """The top of the next strip, once this one is drawn: a line or two of text, then commands' buttons."""
    fonts, room = frame.sheet.fonts, within.width - 2 * MARGIN
    widths = [fonts.measure(label, BODY) + 16 for label in buttons.values()]
    lines = fonts.wrap(text, BODY, max(40, room - sum(widths) - 28), max_lines=3)
    text_width = max(fonts.measure(line, BODY) for line in lines)
    area = within.centred(text_width + sum(widths) + 28, _STRIP_HEIGHT + LINE * (len(lines) - 1))
    area = area._replace(y=top)
    frame.card(area)
    frame.paragraph(lines, area.x + 14, top + (_STRIP_HEIGHT - LINE) / 2, color)
    x = area.right - 4 - sum(widths)
    for (name, label), width in zip(buttons.items(), widths, strict=True):
        frame.text_button(name, Area(x, area.middle[1] - 14, width, 28), label)
        x += width
    return area.bottom + 8


def _progress(frame: Frame, top: float, progress: float) -> float:
    sheet, theme = frame.sheet, frame.theme
    area = frame.picture.centred(250, _STRIP_HEIGHT + 8)._replace(y=top)
    frame.card(area)
    track = Area(area.x + 14, area.bottom - 13, area.width - 28, 4)
    sheet.text(f"Jumping {progress:.0%}", track.x, top + 17, theme.text)
    sheet.text("Esc cancels", track.right, top + 17, theme.muted, SMALL, align=1)
    sheet.box(track, frame.edge, radius=2)
    sheet.box(track._replace(width=max(4, track.width * progress)), theme.accent, radius=2)
    return area.bottom + 8


def _text_card(frame: Frame, top: float, heading: str, paragraphs: tuple[str, ...]) -> None:
    fonts, picture = frame.sheet.fonts, frame.picture
    width = min(560, picture.width * 0.72) - 2 * MARGIN - 28
    room = max(1, int((picture.bottom - top - MARGIN - 52) // LINE))
    lines: list[str] = []
    for paragraph in paragraphs[: room + 1]:
        lines += fonts.wrap(paragraph, BODY, width, max_lines=room)
    if len(lines) > room:
        lines[room - 1 :] = ["…"]
    width = max(120, *(fonts.measure(line, BODY) for line in lines))
    area = Area(picture.x + MARGIN, top, width + 28, LINE * len(lines) + 46)
    frame.card(area)
    frame.sheet.text(heading, area.x + 14, top + 20, frame.theme.text, STRONG)
    frame.key_button("escape", Area(area.right - 32, top + 8, 24, 24), "×")
    frame.paragraph(lines, area.x + 14, top + 36, frame.theme.text)


def draw_message(frame: Frame, message: str, *, is_error: bool) -> None:
    """Draw the message at the foot of the picture.

    It takes no clicks, so it never gets in the way of drawing.
    """
    sheet, theme, picture = frame.sheet, frame.theme, frame.picture
    lines = sheet.fonts.wrap(message, BODY, min(640, picture.width - 4 * MARGIN - 8), max_lines=5)
    width, height = max(sheet.fonts.measure(line, BODY) for line in lines) + 28, LINE * len(lines) + 16
    area = picture.centred(width, height)._replace(y=picture.bottom - MARGIN - height)
    sheet.box(area, theme.panel, radius=8)
    sheet.box(area, theme.warning if is_error else frame.edge, radius=8, line=1)
    frame.paragraph(lines, area.x + 14, area.y + 8, theme.warning if is_error else theme.text)
