"""The population graph and the minimap, in a corner of the picture."""

from collections.abc import Hashable
from typing import NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from hashlife import Pattern, Rect
from hashlife.player import Camera
from hashlife_viewer.drawing._area import Area, Point
from hashlife_viewer.drawing._fonts import SMALL
from hashlife_viewer.drawing._widgets import MARGIN, Frame, Spot, brief
from hashlife_viewer.plane._marks import project
from hashlife_viewer.plane._thumbnails import thumbnail


class _Map(NamedTuple):
    key: Hashable
    pattern: Pattern  # kept so that its id, which is in the key, is not given to another
    camera: Camera
    pixels: NDArray[np.uint8]


class Insets:
    """The graph and the minimap. The last map is kept, to be shown while the engine is busy."""

    def __init__(self) -> None:
        self._map: _Map | None = None

    def draw(self, frame: Frame, top: float, taken: Area | None) -> None:
        """Draw those that have room below the y `top`, and clear of a card at the foot of the picture."""
        player, picture = frame.player, frame.picture
        width = min(196, picture.width // 4.4)
        left, bottom = picture.right - MARGIN - width, picture.bottom - MARGIN
        if taken and taken.right + 8 > left:
            bottom = taken.y - 8
        if player.shows_graph and len(player.timeline.populations) > 1 and bottom - width // 2 >= top:
            area = Area(left, bottom - width // 2, width, width // 2)
            _graph(frame, area)
            bottom = area.y - 8
        if player.shows_minimap and bottom - width * 2 // 3 >= top:
            self._minimap(frame, Area(left, bottom - width * 2 // 3, width, width * 2 // 3))

    def _minimap(self, frame: Frame, area: Area) -> None:
        sheet, player, view = frame.sheet, frame.player, area.inset(5)
        width, height = round(view.width * sheet.scale), round(view.height * sheet.scale)
        seen = _seen(player.camera)
        box = player.pattern.bbox
        if box is None or (_covers(seen, box) and area != frame.hovered):
            self._map = None
            return
        camera = Camera(width=width, height=height).fitted(box, sharp=True)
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
        marker = project(seen, camera, view, sheet.scale, spill=0)
        marker = marker.centred(max(marker.width, 7), max(marker.height, 7))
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
