"""The buttons for the look-ahead and the envelope."""

from dataclasses import replace
from functools import partial

from hashlife.player import LookAhead, Player
from hashlife_viewer.cards._strip import STRIP_HEIGHT
from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import BODY
from hashlife_viewer.drawing._widgets import LINE, MARGIN, Frame, brief
from hashlife_viewer.plane._inks import future_ink

# The widths are fixed, so that a button stays under the mouse whatever it changes.
_WIDTH, _SWITCH_WIDTH, _STEP_WIDTH, _COUNT_WIDTH = 556, 104, 24, 144
_MIN_OUTCOME_WIDTH = 70
_PADDING = 4
_SWATCH = 10
_MAX_SPELLED_POWER = 512


def draw_look_ahead_strip(frame: Frame, top: float) -> float:
    """The top of the next strip, once this one is drawn."""
    look_ahead, sheet = frame.player.look_ahead, frame.sheet
    if not (look_ahead.is_placing or look_ahead.shows_envelope):
        return top
    width = min(_WIDTH, frame.picture.width - MARGIN)
    note = sheet.fonts.wrap(look_ahead.note, BODY, width - 28, max_lines=3) if look_ahead.note else []
    height = STRIP_HEIGHT + (LINE * len(note) + 6 if note else 0)
    area = frame.picture.centred(width, height)._replace(y=top)
    first_spot = len(frame.spots)
    frame.card(area)
    first = Area(area.x + _PADDING, top + _PADDING, _SWITCH_WIDTH, STRIP_HEIGHT - 2 * _PADDING)
    last = first._replace(x=area.right - _PADDING - _SWITCH_WIDTH)
    ink = future_ink(frame.theme, frame.player.pattern.rule)
    sheet.box(_switch(frame, "look_ahead", first, "Look ahead"), ink, line=2)
    sheet.box(_switch(frame, "envelope", last, "Envelope"), ink, alpha=0.35)
    _numbers(frame, first._replace(x=first.right + _PADDING, width=last.x - first.right - 2 * _PADDING))
    scroll = partial(_scroll, frame.player)
    frame.spots[first_spot:] = [replace(spot, scroll=scroll) for spot in frame.spots[first_spot:]]
    if (progress := look_ahead.progress) is not None:
        sheet.box(Area(area.x + 8, area.bottom - 3, max(8, (width - 16) * progress), 2), ink)
    frame.paragraph(note, area.x + 14, top + STRIP_HEIGHT - 2, frame.theme.muted)
    return area.bottom + 8


def _switch(frame: Frame, name: str, area: Area, label: str) -> Area:
    """The place for a sample of its layer, once the switch is drawn."""
    indented = " " * 4 + label
    frame.text_button(name, area, indented)
    left = area.middle[0] - frame.sheet.fonts.measure(indented, BODY) / 2
    return area.centred(_SWATCH, _SWATCH)._replace(x=round(left))


def _numbers(frame: Frame, area: Area) -> None:
    """Draw the count between its buttons, and what comes of it in the rest of `area`."""
    look_ahead = frame.player.look_ahead
    nearer = area._replace(width=_STEP_WIDTH)
    count = area._replace(x=nearer.right, width=min(_COUNT_WIDTH, area.width - 2 * _STEP_WIDTH))
    further = nearer._replace(x=count.right)
    label = _count(look_ahead.generations)
    if frame.sheet.fonts.measure(label, BODY) > count.width:
        label = label.removesuffix(" generations")
    frame.text_button("look_nearer", nearer, "−")
    frame.text_button("look_ahead_generations", count, label)
    frame.text_button("look_further", further, "+")
    rest = area._replace(x=further.right, width=area.right - further.right)
    if rest.width >= _MIN_OUTCOME_WIDTH:
        frame.sheet.text(_outcome(look_ahead), *rest.middle, frame.theme.muted, align=0.5, room=rest.width)


def _count(generations: int) -> str:
    if generations > _MAX_SPELLED_POWER and generations.bit_count() == 1:
        return f"2^{generations.bit_length() - 1} generations"
    return "1 generation" if generations == 1 else f"{brief(generations)} generations"


def _outcome(look_ahead: LookAhead) -> str:
    if (future := look_ahead.future) is not None:
        return f"Population {brief(future.population)}"
    if (progress := look_ahead.progress) is not None:
        return f"Working, {progress:.0%}"
    if (envelope := look_ahead.envelope) is not None:
        return f"Area {brief(envelope.population)}"
    return ""


def _scroll(player: Player, notches: int) -> None:
    for _ in range(abs(notches)):
        player.perform("look_nearer" if notches > 0 else "look_further")
