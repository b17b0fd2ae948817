"""The one table of commands. Keys and help are both read from it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

if TYPE_CHECKING:
    from hashlife.player._player import Player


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
    _action: Callable[[Player], object] = attrs.field(repr=False)
    _condition: Callable[[Player], bool] = attrs.field(repr=False)

    def is_available(self, player: Player) -> bool:
        """Whether the command makes sense right now."""
        return self._condition(player)


def _is_stopped(player: Player) -> bool:
    return not player.is_running


def _is_moving(player: Player) -> bool:
    return player.is_running or player._timeline.is_behind


def _has_moved(player: Player) -> bool:
    return _is_moving(player) or player.pattern.generation != player._timeline.start.generation


def _command(
    group: str,
    name: str,
    label: str,
    keys: str,
    help: str,
    action: Callable[[Player], object],
    when: Callable[[Player], bool] = lambda player: True,
) -> Command:
    return Command(
        name=name,
        label=label,
        keys=tuple(keys.split()),
        help=help,
        group=group,
        action=action,
        condition=when,
    )


# A key that several commands share goes to the first that is available.
# fmt: off
COMMANDS: tuple[Command, ...] = (
    _command("Time", "run", "Run", "enter", "Run",
             lambda player: player._timeline.run(), when=_is_stopped),
    _command("Time", "next_generation", "Step", "space", "One generation",
             lambda player: player._timeline.advance(1), when=_is_stopped),
    _command("Time", "next_step", "Jump", "tab", "One step of 2^k generations",
             lambda player: player._timeline.advance(1 << player.step_log2), when=_is_stopped),
    _command("Time", "stop", "Stop", "escape enter space", "Stop, or cancel a jump",
             lambda player: player._stop(), when=_is_moving),
    _command("Time", "double_step", "Faster", "+ =", "Double the step",
             lambda player: player._change_step(1)),
    _command("Time", "halve_step", "Slower", "- _", "Halve the step",
             lambda player: player._change_step(-1), when=lambda player: player.step_log2 > 0),
    _command("Time", "go_to", "Go to", "g", "Go to a generation",
             lambda player: player._ask_generation()),
    _command("Time", "reset", "Reset", "ctrl+r", "Back to the start",
             lambda player: player._reset(), when=_has_moved),

    _command("View", "zoom_in", "Zoom in", "]", "Zoom in",
             lambda player: player.zoom(1)),
    _command("View", "zoom_out", "Zoom out", "[", "Zoom out",
             lambda player: player.zoom(-1)),
    _command("View", "close_up", "Close up", "c", "Close up on cells near the pointer",
             lambda player: player._close_up()),
    _command("View", "fit", "Fit", "f", "Fit the whole pattern",
             lambda player: player._navigator.fit(player.pattern)),
    _command("View", "keep_fitting", "Keep fitting", "t", "Keep fitting, on or off",
             lambda player: player._navigator.toggle_fitting(player.pattern)),
    _command("View", "origin", "Origin", "m", "Put the origin in the middle",
             lambda player: player._navigator.go_to_origin()),
    _command("View", "pan_left", "Left", "left", "Pan", lambda player: player._nudge(1, 0)),
    _command("View", "pan_right", "Right", "right", "Pan", lambda player: player._nudge(-1, 0)),
    _command("View", "pan_up", "Up", "up", "Pan", lambda player: player._nudge(0, 1)),
    _command("View", "pan_down", "Down", "down", "Pan", lambda player: player._nudge(0, -1)),
    _command("View", "grid", "Grid", "l", "Grid lines, on or off",
             lambda player: player._toggle_grid()),

    _command("Program", "help", "Help", "h ? f1", "Show or hide this help",
             lambda player: player._toggle_help()),
    _command("Program", "quit", "Quit", "ctrl+q", "Quit",
             lambda player: player.close()),
)
# fmt: on
