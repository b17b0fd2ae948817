"""What is marked on the plane: the grid's border, the selection and the cell to be drawn."""

import math

from hashlife import Rect
from hashlife.player import Camera
from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._widgets import Frame


def draw_marks(frame: Frame) -> None:
    """Draw the marks. They may spill out of the picture, so the bars are drawn after them."""
    sheet, theme, player = frame.sheet, frame.theme, frame.player
    if player.border:
        _border(frame, player.border)
    editor = player.editor
    paste = editor.floating_rect if editor.backdrop is None else None
    for rect, alpha in ((editor.selection, 0.16), (paste, 0.06)):
        if rect:
            area = _place(frame, rect)
            sheet.box(area, theme.accent, alpha=alpha)
            sheet.box(area.inset(-1), theme.accent, line=1)
    is_drawing = editor.tool in ("draw", "erase", "line") and not paste
    if is_drawing and player.pointed_cell and player.camera.scale_log2 <= -2:
        sheet.box(_place(frame, Rect(*player.pointed_cell, 1, 1)), theme.muted, line=1)


def _place(frame: Frame, rect: Rect) -> Area:
    return project(rect, frame.player.camera, frame.picture, frame.sheet.scale, spill=4)


def project(rect: Rect, camera: Camera, view: Area, scale: float, *, spill: int) -> Area:
    """Where `camera` shows `rect`, cut off `spill` pixels outside `view`. A side of 0 is endless."""
    left, top = camera.pixel_of((rect.x, rect.y))
    right, bottom = camera.pixel_of((rect.x + rect.width, rect.y + rect.height))
    spans = []
    for start, end, size in ((left, right, camera.width), (top, bottom, camera.height)):
        first, last = (min(max(math.ceil(edge), -spill), size + spill) for edge in (start, end))
        if start == end:
            first, last = -spill, size + spill
        spans.append((first / scale, (last - first + 1) / scale))
    (x, width), (y, height) = spans
    return Area(view.x + x, view.y + y, width, height)


def _border(frame: Frame, border: Rect) -> None:
    inside, picture = _place(frame, border), frame.picture
    for outside in (
        picture._replace(height=inside.y - picture.y),
        picture._replace(y=inside.bottom, height=picture.bottom - inside.bottom),
        picture._replace(width=inside.x - picture.x),
        picture._replace(x=inside.right, width=picture.right - inside.right),
    ):
        frame.sheet.box(outside, frame.theme.panel)
    frame.sheet.box(inside.inset(-2), frame.theme.accent, line=2)
