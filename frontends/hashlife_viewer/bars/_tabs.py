"""The row of tabs."""

from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._widgets import MARGIN, Frame


def draw_tabs(frame: Frame, row: Area) -> None:
    name = frame.player.title.rpartition(" - ")[0]
    frame.sheet.text(name, row.x + MARGIN, row.middle[1], frame.theme.text, room=row.width - MARGIN)
