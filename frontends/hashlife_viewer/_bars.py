"""The bars round the picture: the toolbar, the tools, the timeline and the status line."""

from hashlife.player import COMMANDS
from hashlife_viewer._area import Area, Point
from hashlife_viewer._fonts import NUMBER, SMALL, TINY
from hashlife_viewer._widgets import MARGIN, RAIL_WIDTH, STATUS_HEIGHT, TIMELINE_HEIGHT, Frame, Spot, brief

_RIM = 8  # hides the marks that spill out of the picture
_BUTTON_WIDTH = 62
_BUTTON_HEIGHT = 46
_TOOLS = {"move": "Move", "draw": "Draw", "erase": "Erase", "select": "Select"}
_HISTORY = {"undo": "Undo", "redo": "Redo"}
# In a narrow window, the last of these move under the tools, as far as there is room.
_EXTRAS = {
    "save": "Save",
    "rule": "Rule",
    "notes": "Notes",
    "graph": "Graph",
    "minimap": "Map",
    "grid": "Grid",
    "theme": "Theme",
}
# A narrow window shortens the numbers, and then leaves these out in turn.
_DISPENSABLE = ("Scale", "Memory", "Rule", "Cell")


def draw_bars(frame: Frame) -> None:
    window, picture = frame.window, frame.picture
    for bar, rim in (
        (Area(0, 0, window.width, picture.y), Area(0, picture.y - _RIM, window.width, _RIM)),
        (Area(0, 0, picture.x, window.height), picture._replace(x=picture.x - _RIM, width=_RIM)),
        (window._replace(y=picture.bottom), Area(0, picture.bottom, window.width, _RIM)),
    ):
        frame.spots.append(Spot(bar))
        frame.sheet.box(rim, frame.theme.panel)
    frame.sheet.box(Area(0, picture.y - 1, window.width, 1), frame.edge)
    frame.sheet.box(Area(picture.x - 1, picture.y, 1, picture.height), frame.edge)
    frame.sheet.box(Area(0, picture.bottom, window.width, 1), frame.edge)
    _tools(frame, _toolbar(frame))
    row = Area(MARGIN, picture.bottom + 4, window.width - 2 * MARGIN, TIMELINE_HEIGHT - 4)
    left = _speed(frame, row)
    _timeline(frame, row._replace(x=left, width=row.right - left))
    _status(frame, row._replace(y=row.bottom, height=STATUS_HEIGHT))


def _toolbar(frame: Frame) -> dict[str, str]:
    """The buttons for which there was no room, once the toolbar is drawn."""
    commands = [command for command in COMMANDS if command.in_toolbar]
    room = frame.window.width - 8
    width = min(_BUTTON_WIDTH, room // len(commands))
    for index, command in enumerate(commands):
        frame.icon_button(command.name, Area(4 + index * width, 4, width - 2, _BUTTON_HEIGHT), command.label)
    extras = list(_EXTRAS.items())[: int(room // width) - len(commands)]
    for index, (name, label) in enumerate(extras, -len(extras)):
        frame.icon_button(name, Area(room + 6 + index * width, 4, width - 2, _BUTTON_HEIGHT), label)
    return dict(list(_EXTRAS.items())[len(extras) :])


def _tools(frame: Frame, extras: dict[str, str]) -> None:
    player, states = frame.player, frame.player.pattern.rule.states
    state = player.editor.state
    buttons = _TOOLS | ({"palette": f"State {state}" if state < 10 else f"No. {state}"} if states > 2 else {})
    tools = len(buttons)
    buttons |= _HISTORY | extras
    ink = frame.theme.rule_colors(player.pattern.rule)[state]
    for index, (name, label) in enumerate(buttons.items()):
        top = frame.picture.y + 4 + index * (_BUTTON_HEIGHT + 2) + (10 if index >= tools else 0)
        area = Area(4, top, RAIL_WIDTH - 9, _BUTTON_HEIGHT)
        if area.bottom > frame.picture.bottom:
            break
        if index == tools:
            frame.sheet.box(Area(area.x + 6, top - 6, area.width - 12, 1), frame.edge)
        frame.icon_button(name, area, label, tint=ink if name == "palette" else None)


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


def _status(frame: Frame, row: Area) -> None:
    sheet, theme = frame.sheet, frame.theme
    digit = sheet.fonts.measure("0", NUMBER)
    x = row.x
    for label, value, width in _status_columns(frame, row.width, digit):
        if row.right - x < 5 * digit:
            break
        sheet.text(label, x, row.y + 9, theme.muted, TINY)
        sheet.text(value, x, row.y + 26, theme.text, NUMBER, room=min(width - digit, row.right - x))
        x += width


def _status_columns(frame: Frame, room: float, digit: float) -> list[tuple[str, str, float]]:
    """The label, value and width of as much as fits. Spare digits keep the columns from twitching."""
    roomy = {"Generation": 13, "Population": 13, "Scale": 13, "Rule": 9, "Memory": 19, "Cell": 12}
    tight = {"Generation": 8, "Population": 8, "Cell": 10}
    attempts = [(30, roomy, 0), (15, roomy, 0), (15, tight, 0)]
    for max_digits, least, dropped in attempts + [(6, tight, count) for count in range(5)]:
        status = frame.player.status(max_digits=max_digits)
        status.setdefault("Cell", "")
        columns = [
            (label, value, (min(max(len(value), least.get(label, 0)), 24 + 2 * max_digits) + 2) * digit)
            for label, value in status.items()
            if label not in ("Speed", *_DISPENSABLE[:dropped])
        ]
        if sum(width for *_, width in columns) <= room + 2 * digit:
            break
    return [column for column in columns if column[1]]
