"""The step, the speed and the timeline."""

from collections.abc import Callable

from hashlife_viewer.drawing._area import Area, Point
from hashlife_viewer.drawing._fonts import NUMBER, SMALL
from hashlife_viewer.drawing._sheet import mix
from hashlife_viewer.drawing._widgets import Frame, Spot, brief

_ROOMY_WIDTH = 900
_BUTTON = 24
_DRAG_PER_POWER = 6


def draw_time(frame: Frame, row: Area) -> None:
    is_roomy = row.width >= _ROOMY_WIDTH
    for draw in (_step, _speed):
        left = draw(frame, row, is_roomy=is_roomy) + (24 if is_roomy else 10)
        row = row._replace(x=left, width=row.right - left)
    _timeline(frame, row)


def _step(frame: Frame, row: Area, *, is_roomy: bool) -> float:
    """The x at which the step's controls end, once they are drawn."""
    theme, y = frame.theme, row.middle[1]
    back = Area(_heading(frame, row, "Step"), y - _BUTTON / 2, _BUTTON, _BUTTON)
    box = back._replace(x=back.right + 2, width=132 if is_roomy else 84)
    forward = back._replace(x=box.right + 2)
    frame.icon_button("previous_step", back)
    frame.icon_button("next_step", forward)

    power = frame.player.timeline.step_log2
    is_doubling = frame.is_on("keep_doubling")
    text = f"2^{power}"
    if is_doubling:
        text += " doubling" if is_roomy and power < 10_000 else " ↑"
    elif power < (20 if is_roomy else 10):
        text += f" = {1 << power:,}"
    frame.spots.append(_step_spot(frame, box))
    frame.sheet.box(box, theme.background, radius=6)
    frame.sheet.box(box, theme.accent if box == frame.hovered else frame.edge, radius=6, line=1)
    color = theme.accent if is_doubling else theme.text
    frame.sheet.text(text, *box.middle, color, NUMBER, align=0.5, room=box.width)
    return forward.right


def _step_spot(frame: Frame, box: Area) -> Spot:
    """The spot that changes k: by typing after a click, by a drag right or up, or by the wheel."""
    player, timeline = frame.player, frame.player.timeline
    start: Point = box.middle
    start_power, has_dragged = 0, False

    def press(point: Point) -> None:
        nonlocal start, start_power, has_dragged
        start, start_power, has_dragged = point, timeline.step_log2, False

    def drag(point: Point) -> None:
        nonlocal has_dragged
        powers = int((point[0] - start[0] + start[1] - point[1]) / _DRAG_PER_POWER)
        has_dragged |= powers != 0
        if has_dragged:
            timeline.step_log2 = start_power + powers

    def click() -> None:
        if not has_dragged:
            player.perform("set_step")

    def scroll(notches: int) -> None:
        timeline.step_log2 -= notches

    tip = "Tab and Run go by steps of 2^k generations. Click to type k (^), or drag or scroll"
    return Spot(box, click=click, press=press, drag=drag, scroll=scroll, tip=tip)


def _speed(frame: Frame, row: Area, *, is_roomy: bool) -> float:
    """The x at which the speed's controls end, once they are drawn."""
    player, theme, y = frame.player, frame.theme, row.middle[1]
    timeline, is_flat_out = player.timeline, frame.is_on("flat_out")
    last = len(timeline.rates) - 1

    def choose(position: float) -> None:
        timeline.rate = timeline.rates[round(position * last)]

    def scroll(notches: int) -> None:
        for _ in range(abs(notches)):
            player.perform("lower_rate" if notches > 0 else "raise_rate")

    track = row._replace(x=_heading(frame, row, "Speed") + 6, width=96 if is_roomy else 56)
    position = 1 if is_flat_out else timeline.rates.index(timeline.rate) / last
    _slider(frame, track, position, choose, "Steps a second in a run. Drag, scroll, or press ( and )", scroll)
    unit = "/s" if not is_roomy else " step/s" if timeline.rate == 1 else " steps/s"
    text = "flat out" if is_flat_out else f"{timeline.rate}{unit}"
    frame.sheet.text(text, track.right + 12, y, theme.text)
    button = Area(track.right + (100 if is_roomy else 66), y - _BUTTON / 2, 40, _BUTTON)
    frame.sheet.box(button, mix(theme.panel, theme.muted, 0.14), radius=7)
    frame.text_button("flat_out", button, "Max")
    return button.right


def _timeline(frame: Frame, row: Area) -> None:
    player, timeline = frame.player, frame.player.timeline
    # The track keeps its place as the number beside it grows, so that it never moves during a drag.
    left = row.x + frame.sheet.fonts.measure("Timeline", SMALL) + 12
    track = row._replace(x=left, width=row.right - left - 68)
    if track.width < 30:
        return
    _heading(frame, row, "Timeline")
    frame.sheet.text(
        brief(timeline.last), row.right, row.middle[1], frame.theme.muted, SMALL, align=1, room=60
    )

    def scrub(position: float) -> None:
        player.go_to(timeline.generation_at(position))

    _slider(frame, track, timeline.position, scrub, "Drag to travel in time. The scale is logarithmic")


def _heading(frame: Frame, row: Area, text: str) -> float:
    """The x at which a control can start, once its name is drawn."""
    return round(row.x + frame.sheet.text(text, row.x, row.middle[1], frame.theme.muted, SMALL)) + 6


def _slider(
    frame: Frame,
    area: Area,
    position: float,
    choose: Callable[[float], object],
    tip: str,
    scroll: Callable[[int], object] | None = None,
) -> None:
    """Draw a knob on a track. Its positions go from 0 to 1."""
    sheet, accent, y = frame.sheet, frame.theme.accent, area.middle[1]

    def drag(point: Point) -> None:
        choose(min(max((point[0] - area.x) / area.width, 0), 1))

    spot = Spot(area._replace(x=area.x - 8, width=area.width + 16), drag=drag, scroll=scroll, tip=tip)
    frame.spots.append(spot)
    track, done = area._replace(y=y - 2, height=4), area.width * position
    radius = 7 if spot.area == frame.hovered else 6
    sheet.box(track, frame.edge, radius=2)
    sheet.box(track._replace(width=done), accent, radius=2)
    sheet.box(Area(round(track.x + done) - radius, y - radius, 2 * radius, 2 * radius), accent, radius=radius)
