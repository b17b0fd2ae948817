"""What lies on the picture: the border, the selection, the minimap, the graph, notes and messages."""

import math
from collections.abc import Hashable
from typing import NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from hashlife import Pattern, Rect
from hashlife.player import Camera
from hashlife_viewer._area import Area, Point
from hashlife_viewer._bars import brief
from hashlife_viewer._fonts import BODY, SMALL, STRONG
from hashlife_viewer._sheet import Color
from hashlife_viewer._thumbnails import thumbnail
from hashlife_viewer._widgets import LINE, MARGIN, Frame, Spot

_TURNS = {"flip_x": "Flip ↔", "flip_y": "Flip ↕", "rotate_right": "Rotate"}
_SELECTION_ACTIONS = {"cut": "Cut", "copy": "Copy", "delete": "Delete", "random_fill": "Random", **_TURNS}
_STRIP_HEIGHT = 36


def draw_marks(frame: Frame) -> None:
    """What belongs to the plane. It may spill out of the picture, so the bars are drawn after it."""
    sheet, theme, player = frame.sheet, frame.theme, frame.player
    if player.border:
        _border(frame, player.border)
    for rect, alpha in ((player.editor.selection, 0.16), (player.editor.floating_rect, 0.06)):
        if rect:
            area = _place(frame, rect)
            sheet.box(area, theme.accent, alpha=alpha)
            sheet.box(area.inset(-1), theme.accent, line=1)
    is_drawing = player.editor.tool in ("draw", "erase") and not player.editor.floating_rect
    if is_drawing and player.pointed_cell and player.camera.scale_log2 <= -2:
        sheet.box(_place(frame, Rect(*player.pointed_cell, 1, 1)), theme.muted, line=1)


def _place(frame: Frame, rect: Rect) -> Area:
    return _project(rect, frame.player.camera, frame.picture, frame.sheet.scale, spill=4)


def _project(rect: Rect, camera: Camera, view: Area, scale: float, *, spill: int) -> Area:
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


class _Map(NamedTuple):
    key: Hashable
    pattern: Pattern  # kept so that its id, which is in the key, is not given to another
    camera: Camera
    pixels: NDArray[np.uint8]


class Insets:
    """The graph and the minimap. The last map is kept, to be shown while the engine is busy."""

    def __init__(self) -> None:
        self._map: _Map | None = None

    def draw(self, frame: Frame) -> None:
        player, picture = frame.player, frame.picture
        width = min(196, picture.width // 4.4)
        left, bottom = picture.right - MARGIN - width, picture.bottom - MARGIN
        if picture.height < 1.5 * width:
            return
        if player.shows_graph and len(player.timeline.populations) > 1:
            area = Area(left, bottom - width // 2, width, width // 2)
            _graph(frame, area)
            bottom = area.y - 8
        if player.shows_minimap:
            self._minimap(frame, Area(left, bottom - width * 2 // 3, width, width * 2 // 3))

    def _minimap(self, frame: Frame, area: Area) -> None:
        sheet, player, view = frame.sheet, frame.player, area.inset(5)
        width, height = round(view.width * sheet.scale), round(view.height * sheet.scale)
        seen = _seen(player.camera)
        box = player.pattern.bbox
        if box is None or (_covers(seen, box) and area != frame.hovered):
            self._map = None
            return
        camera = Camera(width=width, height=height).fitted(box)
        wanted = id(player.pattern), camera, frame.theme
        if not player.is_busy and (self._map is None or self._map.key != wanted):
            self._map = _Map(wanted, player.pattern, camera, thumbnail(player.pattern, camera, frame.theme))
        if self._map is None:
            return
        shown = self._map
        camera = shown.camera

        def move_there(point: Point) -> None:
            x, y = camera.point_at(((point[0] - view.x) * sheet.scale, (point[1] - view.y) * sheet.scale))
            player.camera = attrs.evolve(player.camera, x=x, y=y)

        frame.card(area)
        frame.spots.append(Spot(area, drag=move_there))
        sheet.image(view, shown.key, lambda *_: shown.pixels)
        marker = _project(seen, camera, view, sheet.scale, spill=0)
        marker = marker.centered(max(marker.width, 7), max(marker.height, 7))
        sheet.box(marker, frame.theme.warning, line=1)


def _seen(camera: Camera) -> Rect:
    (left, top), (right, bottom) = camera.cell_at((0, 0)), camera.cell_at((camera.width, camera.height))
    return Rect(left, top, right - left + 1, bottom - top + 1)


def _covers(outer: Rect, inner: Rect) -> bool:
    return (inner.x, inner.y) in outer and (inner.x + inner.width - 1, inner.y + inner.height - 1) in outer


def _graph(frame: Frame, area: Area) -> None:
    sheet, theme, timeline = frame.sheet, frame.theme, frame.player.timeline
    frame.card(area)
    inner = area.inset(9)
    used = sheet.text("Population", inner.x, inner.y + 5, theme.muted, SMALL)
    peak = "peak " + brief(max(population for _, population in timeline.populations))
    if used + 6 + sheet.fonts.measure(peak, SMALL) <= inner.width:
        sheet.text(peak, inner.right, inner.y + 5, theme.text, SMALL, align=1)
    sheet.curve(inner._replace(y=inner.y + 17, height=inner.height - 17), timeline.graph(), theme.accent)


def draw_strips(frame: Frame) -> None:
    """Cards in a stack from the top of the picture, each there only while it has something to say."""
    player, theme = frame.player, frame.theme
    top = frame.picture.y + MARGIN
    if player.progress is not None:
        top = _progress(frame, top, player.progress)
    if player.offer:
        top = _strip(frame, top, player.offer, {"recover": "Restore", "dismiss": "Dismiss"}, theme.warning)
    if floating := player.editor.floating_rect:
        top = _strip(frame, top, f"Pasting {_size(floating)}", _TURNS, theme.muted)
    elif selection := player.editor.selection:
        top = _strip(frame, top, _size(selection), _SELECTION_ACTIONS, theme.muted)
    if player.shows_notes:
        _text_card(frame, top, "Notes", player.notes or ("This pattern has no notes.",))
    elif player.findings:
        _text_card(frame, top, "Identify", player.findings)


def _size(rect: Rect) -> str:
    return f"{brief(rect.width)} × {brief(rect.height)}"


def _strip(frame: Frame, top: float, text: str, buttons: dict[str, str], color: Color) -> float:
    """A line or two of text, then commands' buttons. Returns the top of the next strip."""
    fonts, room = frame.sheet.fonts, frame.picture.width - 2 * MARGIN
    widths = [fonts.measure(label, BODY) + 16 for label in buttons.values()]
    lines = fonts.wrap(text, BODY, max(40, room - sum(widths) - 28), max_lines=3)
    text_width = max(fonts.measure(line, BODY) for line in lines)
    area = frame.picture.centered(text_width + sum(widths) + 28, _STRIP_HEIGHT + LINE * (len(lines) - 1))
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
    area = frame.picture.centered(250, _STRIP_HEIGHT + 8)._replace(y=top)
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
    """It takes no clicks, so it never gets in the way of drawing."""
    sheet, theme, picture = frame.sheet, frame.theme, frame.picture
    lines = sheet.fonts.wrap(message, BODY, min(640, picture.width - 4 * MARGIN - 8), max_lines=5)
    width, height = max(sheet.fonts.measure(line, BODY) for line in lines) + 28, LINE * len(lines) + 16
    area = picture.centered(width, height)._replace(y=picture.bottom - MARGIN - height)
    sheet.box(area, theme.panel, radius=8)
    sheet.box(area, theme.warning if is_error else frame.edge, radius=8, line=1)
    frame.paragraph(lines, area.x + 14, area.y + 8, theme.warning if is_error else theme.text)
