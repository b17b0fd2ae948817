"""The one table of commands. The toolbar, keys, tooltips and help are all read from it."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import attrs

from hashlife.picture import Theme

if TYPE_CHECKING:
    from hashlife.player._player import Player
    from hashlife.player._protocols import Tool

_CAPTIONS = {"escape": "Esc", "left": "←", "right": "→", "up": "↑", "down": "↓"}


@attrs.frozen(kw_only=True)
class Command:
    """Something the user can ask for, by one of its `keys` or through `Player.perform(name)`.

    `label` is short enough for a button, `help` is one line, and `group` is a heading to list it under.
    """

    name: str
    label: str
    keys: tuple[str, ...]
    help: str
    group: str
    in_toolbar: bool
    _action: Callable[[Player], object] = attrs.field(repr=False)
    _condition: Callable[[Player], object] = attrs.field(repr=False)
    _switch: Callable[[Player], bool] = attrs.field(repr=False)
    _reads_tree: bool = attrs.field(repr=False)

    def is_available(self, player: Player) -> bool:
        """Whether the command makes sense right now."""
        return bool(self._condition(player))

    def is_on(self, player: Player) -> bool:
        """Whether this is the chosen tool, or a switch that is on."""
        return self._switch(player)

    @property
    def key_captions(self) -> tuple[str, ...]:
        """The keys as a person would write them: "Ctrl+R", "Shift+Z"."""
        return tuple(
            f"Shift+{key}" if key.isupper() else _CAPTIONS.get(key, key.title()) for key in self.keys
        )

    @property
    def tooltip(self) -> str:
        """`help`, and the first key."""
        return f"{self.help} ({self.key_captions[0]})" if self.keys else self.help


def _command(
    group: str,
    name: str,
    label: str,
    keys: str,
    help: str,
    action: Callable[[Player], object],
    *,
    when: Callable[[Player], object] = lambda player: True,
    on: Callable[[Player], bool] = lambda player: False,
    toolbar: bool = False,
) -> Command:
    return Command(
        name=name,
        label=label,
        keys=tuple(keys.split()),
        help=help,
        group=group,
        in_toolbar=toolbar,
        action=action,
        condition=when,
        switch=on,
        reads_tree=group == "Edit" or name in ("close_up", "identify", "follow"),
    )


_time, _edit, _tools, _view, _file, _program = (
    partial(_command, group) for group in ("Time", "Edit", "Tools", "View", "File", "Program")
)


def _tool(tool: Tool, key: str, help: str) -> Command:
    def choose(player: Player) -> None:
        player._session.bench.choose(tool)

    return _tools(tool, tool.title(), key, help, choose, on=lambda player: player.editor.tool == tool)


def _panel(group: str, name: str, keys: str, help: str, *, toolbar: bool = False) -> Command:
    def toggle(player: Player) -> None:
        player._session.toggle(name)

    def is_shown(player: Player) -> bool:
        return name in player._session.panels

    return _command(group, name, name.title(), keys, help, toggle, on=is_shown, toolbar=toolbar)


def _turn(name: str, label: str, key: str, help: str, transform: str) -> Command:
    def turn(player: Player) -> None:
        player._session.bench.turn(transform)

    return _edit(name, label, key, help, turn, when=lambda player: player.pattern or player.editor.floating)


def _pan(key: str, right: int, down: int) -> Command:
    return _view(
        f"pan_{key}", key.title(), key, "Pan", lambda player: player._session.navigator.nudge(right, down)
    )


def _is_stopped(player: Player) -> bool:
    return not player.is_running


def _is_moving(player: Player) -> bool:
    return player.is_running or player._session.time.is_behind


def _has_moved(player: Player) -> bool:
    return _is_moving(player) or player.pattern.generation != player.timeline.first


def _has_selection(player: Player) -> bool:
    return player.editor.selection is not None


def _can_follow(player: Player) -> bool:
    return bool(player._session.navigator.velocity or (player.pattern and not player.border))


def _clipboard(player: Player) -> str:
    return player.read_clipboard() if player.read_clipboard else player._session.clipboard


def _switch_theme(player: Player) -> None:
    player.theme = Theme.dark() if player.theme == Theme.light() else Theme.light()


def _screenshot(player: Player) -> None:
    assert player.take_screenshot is not None
    player._session.files.ask_for_screenshot(player.take_screenshot)


# A key that several commands share goes to the first that is available.
# fmt: off
COMMANDS: tuple[Command, ...] = (
    _time("run", "Run", "enter", "Run the pattern",
          lambda player: player._session.time.run(), when=_is_stopped, toolbar=True),
    _time("stop", "Stop", "escape enter space", "Stop, or cancel a jump",
          lambda player: player._session.stop(), when=_is_moving, toolbar=True),
    _time("next_generation", "Step", "space", "One generation",
          lambda player: player._session.time.advance(1), when=_is_stopped, toolbar=True),
    _time("go_to", "Jump", "g", "Go to any generation",
          lambda player: player._session.ask_generation(), toolbar=True),
    _time("back", "Back", "backspace", "One generation back",
          lambda player: player._session.time.go_to(player._session.time.goal - 1),
          when=lambda player: player._session.time.goal > player.timeline.first, toolbar=True),
    _time("reset", "Reset", "ctrl+r", "Back to the start",
          lambda player: player._session.reset(), when=_has_moved, toolbar=True),
    _time("next_step", "Leap", "tab", "One step of 2^k generations",
          lambda player: player._session.time.advance(player._session.time.speed.step), when=_is_stopped),
    _time("faster", "Faster", "+ =", "Faster",
          lambda player: player._session.time.speed.change(1)),
    _time("slower", "Slower", "- _", "Slower",
          lambda player: player._session.time.speed.change(-1),
          when=lambda player: not player._session.time.speed.is_slowest),
    _time("keep_doubling", "Doubling", "d", "Keep doubling the step",
          lambda player: player._session.time.speed.toggle_doubling(),
          on=lambda player: player._session.time.speed.keeps_doubling),

    _edit("clear", "Clear", "ctrl+n", "Clear all, to draw your own",
          lambda player: player._session.clear(),
          when=lambda player: player.pattern or player.pattern.generation, toolbar=True),
    _edit("undo", "Undo", "z ctrl+z", "Undo an edit or a run",
          lambda player: player._session.travel(player._session.time.undo),
          when=lambda player: player._session.time.history.past),
    _edit("redo", "Redo", "Z ctrl+shift+z ctrl+y", "Redo",
          lambda player: player._session.travel(player._session.time.redo),
          when=lambda player: player._session.time.history.future),
    _edit("cut", "Cut", "ctrl+x", "Cut",
          lambda player: player._session.copy(player.write_clipboard, cut=True), when=_has_selection),
    _edit("copy", "Copy", "ctrl+c", "Copy as RLE",
          lambda player: player._session.copy(player.write_clipboard), when=_has_selection),
    _edit("paste", "Paste", "ctrl+v", "Paste",
          lambda player: player.paste(_clipboard(player))),
    _edit("select_all", "Select all", "a ctrl+a", "Select all",
          lambda player: player._session.bench.select_all(), when=lambda player: player.pattern),
    _edit("deselect", "Deselect", "k", "Deselect",
          lambda player: player._session.bench.select(None), when=_has_selection),
    _edit("delete", "Delete", "delete", "Clear the selection",
          lambda player: player._session.bench.delete(), when=_has_selection),
    _edit("random_fill", "Random", "ctrl+5 5", "Fill at random",
          lambda player: player._session.fill_randomly()),
    _turn("flip_x", "Mirror", "x", "Flip left to right", "flip_x"),
    _turn("flip_y", "Flip", "y", "Flip top to bottom", "flip_y"),
    _turn("rotate_right", "Turn right", ">", "Rotate clockwise", "rotate90"),
    _turn("rotate_left", "Turn left", "<", "Rotate anticlockwise", "rotate270"),
    _edit("rule", "Rule", "r", "Change the rule",
          lambda player: player._session.ask_rule()),

    _tool("draw", "f2", "Draw cells"),
    _tool("erase", "f3", "Erase cells"),
    _tool("select", "f4", "Select a rectangle"),
    _tool("move", "f5", "Drag the view"),
    _tools("next_state", "State", "s", "Draw the next state",
           lambda player: player._session.bench.next_state(),
           when=lambda player: player.pattern.rule.states > 2),

    _view("fit", "Fit", "f", "Fit the whole pattern",
          lambda player: player._session.navigator.fit(player.pattern), toolbar=True),
    _view("zoom_in", "Zoom in", "]", "Zoom in", lambda player: player.zoom(1)),
    _view("zoom_out", "Zoom out", "[", "Zoom out", lambda player: player.zoom(-1)),
    _view("close_up", "Close up", "c", "Close up near the pointer",
          lambda player: player._session.close_up(player.pointer)),
    _view("keep_fitting", "Keep fitting", "t", "Keep fitting",
          lambda player: player._session.navigator.toggle_fitting(player.pattern),
          on=lambda player: player._session.navigator.keeps_fitting),
    _view("follow", "Follow", "j", "Follow a spaceship",
          lambda player: player._session.toggle_following(), when=_can_follow,
          on=lambda player: player._session.navigator.velocity is not None),
    _view("identify", "Identify", "w", "Identify: what is this?",
          lambda player: player._session.identify(), when=lambda player: player.pattern),
    _view("origin", "Origin", "m", "Centre the origin",
          lambda player: player._session.navigator.go_to_origin()),
    _pan("left", 1, 0),
    _pan("right", -1, 0),
    _pan("up", 0, 1),
    _pan("down", 0, -1),
    _panel("View", "grid", "l", "Grid lines"),
    _panel("View", "notes", "i", "The pattern's notes"),
    _panel("View", "graph", "p", "Population graph"),
    _panel("View", "minimap", "n", "Minimap"),
    _view("theme", "Theme", "b", "Light or dark theme", _switch_theme),

    _file("patterns", "Patterns", "o", "Choose a pattern",
          lambda player: player._session.pick(), toolbar=True),
    _file("open", "Open", "ctrl+o", "Open a file",
          lambda player: player._session.pick(player._session.files.folder)),
    _file("open_clipboard", "Open clipboard", "ctrl+shift+o", "Open the clipboard",
          lambda player: player.open_text(_clipboard(player))),
    _file("save", "Save", "ctrl+s", "Save",
          lambda player: player._session.files.ask_to_save()),
    _file("screenshot", "Screenshot", "f12", "Save a screenshot",
          _screenshot, when=lambda player: player.take_screenshot),
    _file("recover", "Restore", "ctrl+e", "Restore unsaved edits",
          lambda player: player._session.files.recover(),
          when=lambda player: player._session.files.recovery.leftovers),
    _file("dismiss", "Dismiss", "", "Hide the offer to restore",
          lambda player: player._session.files.recovery.dismiss(), when=lambda player: player.offer),

    _panel("Program", "help", "h ? f1", "Show or hide the help", toolbar=True),
    _program("quit", "Quit", "ctrl+q", "Quit", lambda player: player._session.quit()),
)
# fmt: on


def command_for(key: str, player: Player) -> Command | None:
    # A capital that is no command's key acts as its small letter, for the sake of Caps Lock.
    bound = [command for command in COMMANDS if key in command.keys]
    bound = bound or [command for command in COMMANDS if key.lower() in command.keys]
    # Space during a jump adds a generation to its end, though the table lists Stop first.
    bound.sort(key=lambda command: command.name == "stop")
    # An edit may have to wait its turn, and is available or not when that comes.
    return next((command for command in bound if command._reads_tree or command.is_available(player)), None)
