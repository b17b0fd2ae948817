"""The toolbar, the tools at the left, and the button that lists all commands."""

from hashlife.player import COMMANDS
from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._fonts import KEY, SMALL
from hashlife_viewer.drawing._widgets import RAIL_WIDTH, TOOLBAR_HEIGHT, Frame

_WIDEST, _NARROWEST = 62, 52
_HEIGHT = 46
_LOWEST_TOOL = 40
_TOOLS = {"move": "Move", "draw": "Draw", "line": "Line", "erase": "Erase", "select": "Select"}
_HISTORY = {"undo": "Undo", "redo": "Redo"}
# In a narrow window, the last of these move under the tools, as far as there is room.
_EXTRAS = {
    "insert": "Insert",
    "identify": "Identify",
    "save_now": "Save",
    "rule": "Rule",
    "notes": "Notes",
    "graph": "Graph",
    "minimap": "Map",
    "grid": "Grid",
    "theme": "Theme",
}
_BUTTONS = [
    command
    for command in COMMANDS
    if command.in_toolbar or command.name in {*_TOOLS, *_HISTORY, *_EXTRAS, "palette"}
]


def draw_buttons(frame: Frame) -> None:
    """Draw the buttons. Listing them is much of a frame's time, so that is done only when they change."""
    player = frame.player
    faces = tuple((command.is_available(player), command.is_on(player)) for command in _BUTTONS)
    key = faces, player.pattern.rule, player.editor.state, player.timeline.step_log2 > 0
    frame.repeat(key, _buttons)


def draw_search(frame: Frame, row: Area) -> None:
    area = Area(row.x + 4, row.y + 3, row.width - 10, row.height - 7)
    y = area.middle[1]
    frame.sheet.box(area, frame.theme.background, radius=6)
    frame.text_button("find_command", area, "")
    frame.sheet.box(area, frame.edge, radius=6, line=1)
    frame.sheet.icon("find_command", Area(area.x + 6, y - 8, 16, 16), frame.theme.muted)
    frame.sheet.text("All commands", area.x + 27, y, frame.theme.text, SMALL)
    frame.sheet.text("/", area.right - 9, y, frame.theme.muted, KEY, align=1)


def _buttons(frame: Frame) -> None:
    _tools(frame, _toolbar(frame))


def _toolbar(frame: Frame) -> dict[str, str]:
    """The buttons for which there was no room, once the toolbar is drawn."""
    commands = [command for command in COMMANDS if command.in_toolbar]
    room = frame.window.width - 8
    count = min(max(int(room // _NARROWEST), len(commands)), len(commands) + len(_EXTRAS))
    width = min(_WIDEST, room // count)
    for index, command in enumerate(commands):
        # The bar below has a step of its own.
        is_lesser_step = command.name == "next_generation" and frame.player.timeline.step_log2 > 0
        label = "Step 1" if is_lesser_step else command.label
        frame.icon_button(command.name, Area(4 + index * width, 4, width - 2, _HEIGHT), label)
    extras = list(_EXTRAS.items())[: count - len(commands)]
    for index, (name, label) in enumerate(extras, -len(extras)):
        frame.icon_button(name, Area(room + 6 + index * width, 4, width - 2, _HEIGHT), label)
    return dict(list(_EXTRAS.items())[len(extras) :])


def _tools(frame: Frame, extras: dict[str, str]) -> None:
    player, states = frame.player, frame.player.pattern.rule.states
    state = player.editor.state
    buttons = _TOOLS | ({"palette": f"State {state}" if state < 10 else f"No. {state}"} if states > 2 else {})
    tools = len(buttons)
    buttons |= _HISTORY | extras
    ink = frame.theme.rule_colors(player.pattern.rule)[state]
    room = frame.picture.bottom - TOOLBAR_HEIGHT - 16
    pitch = min(max(room // len(buttons), _LOWEST_TOOL + 2), _HEIGHT + 2)
    for index, (name, label) in enumerate(buttons.items()):
        top = TOOLBAR_HEIGHT + 4 + index * pitch + (10 if index >= tools else 0)
        area = Area(4, top, RAIL_WIDTH - 9, pitch - 2)
        if area.bottom > frame.picture.bottom:
            break
        if index == tools:
            frame.sheet.box(Area(area.x + 6, top - 6, area.width - 12, 1), frame.edge)
        frame.icon_button(name, area, label, tint=ink if name == "palette" else None)
