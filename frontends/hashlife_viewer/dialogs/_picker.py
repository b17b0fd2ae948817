"""The pattern picker: a list with thumbnails, beside a large preview of the chosen row."""

from functools import partial

from hashlife.player import Picker, PickerEntry
from hashlife_viewer.cards._notices import draw_offer
from hashlife_viewer.dialogs._field import draw_field
from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import BODY, HEADING, SMALL, STRONG
from hashlife_viewer.drawing._widgets import LINE, MARGIN, Frame, Spot
from hashlife_viewer.plane._thumbnails import portrait

_PADDING = 18
_ROW_HEIGHT = 52
_MIN_WIDTH_FOR_PREVIEW = 520


class PickerBox:
    """The picker as the window draws it. It remembers only how far the list has scrolled."""

    def __init__(self) -> None:
        self._first_row = 0

    def draw(self, frame: Frame, picker: Picker) -> None:
        sheet, theme, window = frame.sheet, frame.theme, frame.window
        frame.veil(lambda: frame.player.press("escape"))
        top = draw_offer(frame, window, MARGIN)
        area = window.centred(min(1040, window.width - 2 * MARGIN), min(680, window.height - MARGIN - top))
        area = area._replace(y=max(area.y, top))
        inner = area.inset(_PADDING)
        frame.card(area)
        frame.spots.append(Spot(area, scroll=picker.move))

        title_style = HEADING if picker.shows_bundled else STRONG
        title = sheet.fonts.elide(picker.title, title_style, inner.width - 204)
        sheet.text(title, inner.x, inner.y + 13, theme.text, title_style)
        other = "Browse files" if picker.shows_bundled else "Patterns"
        frame.key_button("tab", Area(inner.right - 196, inner.y - 2, 108, 30), other)
        frame.key_button("escape", Area(inner.right - 80, inner.y - 2, 80, 30), "Close")
        field = Area(inner.x, inner.y + 38, inner.width, 32)
        draw_field(frame, field, picker.filter, (picker.anchor, picker.cursor), placeholder="Type to filter")
        color = theme.warning if picker.error else theme.muted
        sheet.text(picker.error or picker.hint, inner.x, inner.bottom - 3, color, SMALL, room=inner.width)

        body = Area(inner.x, inner.y + 80, inner.width, inner.height - 98)
        if not picker.entries:
            text = "Nothing matches" if picker.filter else "No patterns here"
            sheet.text(text, *body.middle, theme.muted, align=0.5)
            return
        if body.width >= _MIN_WIDTH_FOR_PREVIEW:
            body, width = body._replace(width=round(body.width * 0.52)), body.width
            _details(frame, picker, body._replace(x=body.right + 14, width=width - body.width - 14))
        self._list(frame, picker, body)

    def _list(self, frame: Frame, picker: Picker, area: Area) -> None:
        total, shown = len(picker.entries), max(1, int(area.height // _ROW_HEIGHT))
        first = min(max(self._first_row, picker.index - shown + 1), picker.index)
        first = self._first_row = max(0, min(first, total - shown))
        height = area.height // shown
        for index in range(first, min(first + shown, total)):
            _row(
                frame, picker, index, Area(area.x, area.y + (index - first) * height, area.width - 10, height)
            )
        frame.scrollbar(area._replace(x=area.right - 4, width=4), first, shown, total)


def _row(frame: Frame, picker: Picker, index: int, area: Area) -> None:
    sheet, theme, entry = frame.sheet, frame.theme, picker.entries[index]

    def choose() -> None:
        picker.select(index)
        frame.player.press("enter")

    frame.spots.append(Spot(area, click=choose, hover=partial(picker.select, index), scroll=picker.move))
    is_chosen = index == picker.index
    if is_chosen:
        sheet.box(area, theme.accent, radius=7, alpha=0.14)
    x, y = area.x + 74, area.middle[1]
    _preview(frame, picker, entry, Area(area.x + 5, round(y) - 21, 58, 42), icon_side=24)
    description, room = picker.description(entry), area.right - x - 8
    color = theme.accent if is_chosen else theme.text
    sheet.text(entry.title, x, y - 9 if description else y, color, STRONG, room=room)
    sheet.text(description, x, y + 10, theme.muted, SMALL, room=room)


def _details(frame: Frame, picker: Picker, area: Area) -> None:
    sheet, theme, entry = frame.sheet, frame.theme, picker.entries[picker.index]
    picture = area._replace(height=max(0, area.height - 54 - 3 * LINE))
    _preview(frame, picker, entry, picture, icon_side=64)
    sheet.text(entry.title, area.x, picture.bottom + 20, theme.text, HEADING, room=area.width)
    facts = [entry.author] if entry.author else []
    if (pattern := picker.preview(entry)) is not None:
        facts.append(str(pattern.rule))
    sheet.text(" · ".join(facts), area.x, picture.bottom + 42, theme.muted, SMALL, room=area.width)
    lines = sheet.fonts.wrap(picker.description(entry), BODY, area.width, max_lines=3)
    frame.paragraph(lines, area.x, picture.bottom + 54, theme.text)


def _preview(frame: Frame, picker: Picker, entry: PickerEntry, area: Area, *, icon_side: int) -> None:
    pattern = picker.preview(entry)
    if pattern is None:
        frame.sheet.box(area, frame.theme.background)
        icon = "folder" if entry.kind == "folder" else "file"
        frame.sheet.icon(icon, area.centred(icon_side, icon_side), frame.disabled)
    else:
        frame.sheet.image(area, (id(pattern), frame.theme), partial(portrait, pattern, frame.theme))
    frame.sheet.box(area, frame.edge, line=1)
