"""The speed and the timeline."""

from hashlife_viewer.drawing._area import Area, Point
from hashlife_viewer.drawing._fonts import SMALL
from hashlife_viewer.drawing._widgets import Frame, Spot, brief


def draw_time(frame: Frame, row: Area) -> None:
    left = _speed(frame, row)
    _timeline(frame, row._replace(x=left, width=row.right - left))


def _speed(frame: Frame, row: Area) -> float:
    """The x at which the rest of the row begins, once the speed's controls are drawn."""
    sheet, y = frame.sheet, row.middle[1]
    left = row.x + sheet.text("Speed", row.x, y, frame.theme.muted, SMALL) + 6
    width = 112
    frame.icon_button("slower", Area(left, y - 12, 24, 24))
    sheet.text(frame.player.speed, left + 24 + width / 2, y, frame.theme.text, align=0.5, room=width)
    frame.icon_button("faster", Area(left + 24 + width, y - 12, 24, 24))
    return left + 48 + width + 18


def _timeline(frame: Frame, row: Area) -> None:
    sheet, theme, player, y = frame.sheet, frame.theme, frame.player, row.middle[1]
    timeline = player.timeline
    # The track keeps its place as the numbers beside it grow, so that it never moves during a drag.
    sheet.text("Timeline", row.x, y, theme.muted, SMALL)
    track = Area(row.x + 62, y - 2, row.width - 62 - 76, 4)
    if track.width < 30:
        return
    sheet.text(brief(timeline.last), row.right, y, theme.muted, SMALL, align=1, room=66)

    def scrub(point: Point) -> None:
        player.go_to(timeline.generation_at(min(max((point[0] - track.x) / track.width, 0), 1)))

    tip = "Drag to travel in time. The scale is logarithmic"
    spot = Spot(Area(track.x - 8, row.y, track.width + 16, row.height), drag=scrub, tip=tip)
    frame.spots.append(spot)
    done = track.width * timeline.position
    radius = 7 if spot.area == frame.hovered else 6
    sheet.box(track, frame.edge, radius=2)
    sheet.box(track._replace(width=done), theme.accent, radius=2)
    knob = Area(round(track.x + done) - radius, y - radius, 2 * radius, 2 * radius)
    sheet.box(knob, theme.accent, radius=radius)
