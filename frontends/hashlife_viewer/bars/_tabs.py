"""The row of tabs."""

from functools import partial
from weakref import WeakKeyDictionary

from hashlife.player import Player, TabEntry
from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import BODY, SMALL
from hashlife_viewer.drawing._widgets import Frame, Spot

_WIDEST = 190
_NARROWEST = 104
_BUTTON_WIDTH = 30
_MORE_WIDTH = 34
_CLOSE_SIDE = 18
_PADDING = 10

# How far each row is scrolled. It stays as it is while it can, so that a click moves no tab.
_first_in_view: WeakKeyDictionary[Player, int] = WeakKeyDictionary()


def draw_tabs(frame: Frame, row: Area) -> None:
    """Draw as many tabs as fit, and at each end the number of those that do not."""
    tabs = frame.player.tabs
    entries, room = tabs.entries, row.width - _BUTTON_WIDTH - 4
    is_crowded = len(entries) > 1 and len(entries) * _NARROWEST > room
    margin = _MORE_WIDTH if is_crowded else 0
    count = max(1, min(len(entries), int((room - 2 * margin) // _NARROWEST)))
    width = min(_WIDEST, (room - 2 * margin) // count)
    first = max(
        min(_first_in_view.get(frame.player, 0), tabs.index, len(entries) - count), tabs.index - count + 1
    )
    _first_in_view[frame.player] = first
    for place, index in enumerate(range(first, first + count)):
        _tab(frame, row._replace(x=row.x + margin + place * width, width=width), index, entries[index])
    end = row.x + margin + count * width
    if is_crowded:
        after = len(entries) - first - count
        _more(frame, row._replace(width=margin), "‹ {}", first, first - 1)
        _more(frame, row._replace(x=end, width=margin), "{} ›", after, first + count)
    frame.icon_button("new_tab", Area(end + margin + 3, row.y + 3, _BUTTON_WIDTH - 4, row.height - 7))


def _tab(frame: Frame, area: Area, index: int, entry: TabEntry) -> None:
    sheet, theme, tabs = frame.sheet, frame.theme, frame.player.tabs
    is_shown, y = index == tabs.index, area.middle[1]
    close = Area(area.right - _CLOSE_SIDE - 5, y - _CLOSE_SIDE / 2, _CLOSE_SIDE, _CLOSE_SIDE)
    if is_shown:
        sheet.box(area, theme.background)
        sheet.box(area._replace(height=2), theme.accent)
    elif frame.hovered in (area, close):
        sheet.box(area._replace(height=area.height - 1), theme.muted, alpha=0.14)
    sheet.box(Area(area.right - 1, area.y, 1, area.height), frame.edge)
    x, color = area.x + _PADDING, theme.text if is_shown else theme.muted
    if entry.has_error or entry.is_working:
        sheet.box(Area(x, y - 3, 6, 6), theme.warning if entry.has_error else theme.accent, radius=3)
        x += 11
    star = "*" if entry.has_unsaved_edits else ""
    room = close.x - x - sheet.fonts.measure(star, BODY) - 2
    sheet.text(sheet.fonts.shorten(entry.name, BODY, room) + star, x, y, color)
    if frame.hovered == close:
        sheet.box(close, theme.muted, radius=4, alpha=0.3)
    sheet.icon("close_tab", close, theme.text if frame.hovered == close else theme.muted)
    scroll = partial(_scroll, frame.player)
    frame.spots.append(Spot(area, click=lambda: tabs.select(index), scroll=scroll, tip=_tip(entry)))
    tip = "Close the tab (Ctrl+W)" if is_shown else "Close this tab"
    frame.spots.append(Spot(close, click=lambda: tabs.close(index), scroll=scroll, tip=tip))


def _more(frame: Frame, area: Area, label: str, count: int, nearest: int) -> None:
    if count:
        if area == frame.hovered:
            frame.sheet.box(area.inset(3), frame.theme.muted, radius=6, alpha=0.2)
        frame.sheet.text(label.format(count), *area.middle, frame.theme.text, SMALL, align=0.5)
        select, scroll = partial(frame.player.tabs.select, nearest), partial(_scroll, frame.player)
        frame.spots.append(Spot(area, click=select, scroll=scroll, tip=f"{count} more this way"))


def _scroll(player: Player, notches: int) -> None:
    tabs = player.tabs
    tabs.select(max(0, min(tabs.index + notches, len(tabs.entries) - 1)))


def _tip(entry: TabEntry) -> str:
    parts = [entry.path or f"{entry.name} (no file)"]
    parts += ["has unsaved edits"] * entry.has_unsaved_edits
    parts += ["is at work"] * entry.is_working + ["has an error to show"] * entry.has_error
    return ", ".join(parts)
