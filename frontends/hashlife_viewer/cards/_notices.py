"""What the window says over the picture: progress, offers, notes and messages."""

from dataclasses import dataclass

from hashlife_viewer.cards._look_ahead import draw_look_ahead_strip
from hashlife_viewer.cards._selection import draw_selection_strip
from hashlife_viewer.cards._strip import STRIP_HEIGHT, draw_strip
from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import BODY, SMALL, STRONG
from hashlife_viewer.drawing._widgets import LINE, MARGIN, Frame, Spot

_OFFER_ACTIONS = {"recover": "Restore", "dismiss": "Dismiss"}


@dataclass
class _Scroll:
    first: int = 0
    """The first paragraph in view."""


def draw_strips(frame: Frame) -> float:
    """The top of what comes next, once the strips that have something to say are drawn in a stack."""
    player = frame.player
    top = frame.picture.y + MARGIN
    if player.progress is not None:
        top = _progress(frame, top, player.progress)
    if not player.picker:  # which would cover the offer, and so draws it itself
        top = draw_offer(frame, frame.picture, top)
    return draw_look_ahead_strip(frame, draw_selection_strip(frame, top))


def draw_text_card(frame: Frame, top: float) -> float:
    """The top of what comes next, once the notes or what Identify found are drawn, if either is on show."""
    player = frame.player
    if player.shows_notes:
        card = _text_card(frame, top, "Notes", player.notes or ("This pattern has no notes.",))
        frame.text_button("edit_notes", Area(card.right - 82, top + 8, 46, 24), "Edit")
    elif player.findings:
        card = _text_card(frame, top, "Identify", player.findings)
    else:
        return top
    return card.bottom + 8


def draw_offer(frame: Frame, within: Area, top: float) -> float:
    """The top of what comes next, once any offer to restore unsaved edits is drawn."""
    if not frame.player.offer:
        return top
    return draw_strip(frame, within, top, frame.player.offer, _OFFER_ACTIONS, frame.theme.warning)


def _progress(frame: Frame, top: float, progress: float) -> float:
    sheet, theme = frame.sheet, frame.theme
    area = frame.picture.centred(250, STRIP_HEIGHT + 8)._replace(y=top)
    frame.card(area)
    track = Area(area.x + 14, area.bottom - 13, area.width - 28, 4)
    sheet.text(f"Jumping {progress:.0%}", track.x, top + 17, theme.text)
    sheet.text("Esc cancels", track.right, top + 17, theme.muted, SMALL, align=1)
    sheet.box(track, frame.edge, radius=2)
    sheet.box(track._replace(width=max(4, track.width * progress)), theme.accent, radius=2)
    return area.bottom + 8


def _text_card(frame: Frame, top: float, heading: str, paragraphs: tuple[str, ...]) -> Area:
    """The card's area, once it is drawn with as much of the text as fits. The wheel shows the rest."""
    fonts, picture = frame.sheet.fonts, frame.picture
    scroll = frame.sheet.kept((heading, paragraphs), _Scroll)
    width = min(560, picture.width * 0.72) - 2 * MARGIN - 28
    room = max(1, int((picture.bottom - top - MARGIN - 46) // LINE))
    lines: list[str] = []
    for paragraph in paragraphs[scroll.first :][: room + 1]:
        lines += fonts.wrap(paragraph, BODY, width, max_lines=room)
    has_more = len(lines) > room
    if has_more or scroll.first:  # The card keeps its size while it scrolls.
        lines = (lines + [""] * room)[:room]
    else:
        width = max(130, *(fonts.measure(line, BODY) for line in lines))

    def turn(notches: int) -> None:
        if notches < 0 or has_more:
            scroll.first = max(0, min(scroll.first + notches, len(paragraphs) - 1))

    area = Area(picture.x + MARGIN, top, width + 28, LINE * len(lines) + 46)
    frame.card(area)
    frame.spots.append(Spot(area, scroll=turn))
    if has_more:
        frame.sheet.text("Scroll for more", area.right - 90, top + 20, frame.theme.muted, SMALL, align=1)
    frame.sheet.text(heading, area.x + 14, top + 20, frame.theme.text, STRONG)
    frame.key_button("escape", Area(area.right - 32, top + 8, 24, 24), "×")
    frame.paragraph(lines, area.x + 14, top + 36, frame.theme.text)
    return area


def draw_message(frame: Frame, message: str, foot: float, *, is_error: bool) -> None:
    """Draw the message above the y `foot`.

    It takes no clicks, so it never gets in the way of drawing.
    """
    sheet, theme, picture = frame.sheet, frame.theme, frame.picture
    lines = sheet.fonts.wrap(message, BODY, min(640, picture.width - 4 * MARGIN - 8), max_lines=5)
    width, height = max(sheet.fonts.measure(line, BODY) for line in lines) + 28, LINE * len(lines) + 16
    area = picture.centred(width, height)._replace(y=foot - MARGIN - height)
    sheet.box(area, theme.panel, radius=8)
    sheet.box(area, theme.warning if is_error else frame.edge, radius=8, line=1)
    frame.paragraph(lines, area.x + 14, area.y + 8, theme.warning if is_error else theme.text)
