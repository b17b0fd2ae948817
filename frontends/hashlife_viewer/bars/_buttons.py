"""The toolbar, and the tools at the left."""

from hashlife.player import COMMANDS
from hashlife_viewer.drawing._area import Area
from hashlife_viewer.drawing._widgets import RAIL_WIDTH, TOOLBAR_HEIGHT, Frame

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


def draw_buttons(frame: Frame) -> None:
    _tools(frame, _toolbar(frame))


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
        top = TOOLBAR_HEIGHT + 4 + index * (_BUTTON_HEIGHT + 2) + (10 if index >= tools else 0)
        area = Area(4, top, RAIL_WIDTH - 9, _BUTTON_HEIGHT)
        if area.bottom > frame.picture.bottom:
            break
        if index == tools:
            frame.sheet.box(Area(area.x + 6, top - 6, area.width - 12, 1), frame.edge)
        frame.icon_button(name, area, label, tint=ink if name == "palette" else None)
