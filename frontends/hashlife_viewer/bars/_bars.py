"""The bars round the picture: the toolbar, the tools, the tabs, the timeline and the status line."""

from hashlife_viewer.bars._buttons import draw_buttons, draw_search
from hashlife_viewer.bars._status import draw_status
from hashlife_viewer.bars._tabs import draw_tabs
from hashlife_viewer.bars._time import draw_time
from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._widgets import (
    MARGIN,
    STATUS_HEIGHT,
    TABS_HEIGHT,
    TIMELINE_HEIGHT,
    TOOLBAR_HEIGHT,
    Frame,
    Spot,
)

_SEARCH_WIDTH = 150
_RIM = 8  # hides the marks that spill out of the picture


def draw_bars(frame: Frame) -> None:
    window, picture = frame.window, frame.picture
    for bar, rim in (
        (Area(0, 0, window.width, picture.y), Area(0, picture.y - _RIM, window.width, _RIM)),
        (Area(0, 0, picture.x, window.height), picture._replace(x=picture.x - _RIM, width=_RIM)),
        (window._replace(y=picture.bottom), Area(0, picture.bottom, window.width, _RIM)),
    ):
        frame.spots.append(Spot(bar))
        frame.sheet.box(rim, frame.theme.panel)
    frame.sheet.box(Area(picture.x, picture.y - 1, picture.width, 1), frame.edge)
    frame.sheet.box(Area(picture.x - 1, TOOLBAR_HEIGHT, 1, picture.bottom - TOOLBAR_HEIGHT), frame.edge)
    frame.sheet.box(Area(0, picture.bottom, window.width, 1), frame.edge)
    frame.sheet.box(Area(0, TOOLBAR_HEIGHT - 1, window.width, 1), frame.edge)
    draw_buttons(frame)
    draw_tabs(frame, Area(picture.x, TOOLBAR_HEIGHT, picture.width - _SEARCH_WIDTH, TABS_HEIGHT))
    draw_search(frame, Area(window.right - _SEARCH_WIDTH, TOOLBAR_HEIGHT, _SEARCH_WIDTH, TABS_HEIGHT))
    row = Area(MARGIN, picture.bottom + 4, window.width - 2 * MARGIN, TIMELINE_HEIGHT - 4)
    draw_time(frame, row)
    draw_status(frame, row._replace(y=row.bottom, height=STATUS_HEIGHT))
