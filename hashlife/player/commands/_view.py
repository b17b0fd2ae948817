"""The commands that change what is shown, and leave the cells alone."""

from functools import partial

from hashlife._support.errors import ArgumentError
from hashlife.analysis._states import reduced
from hashlife.picture import Theme
from hashlife.player._session import Session
from hashlife.player.commands._command import Command, command, panel_command
from hashlife.player.view._navigator import Velocity

_view = partial(command, "View")


def _close_up(session: Session) -> None:
    if not session.tab.navigator.close_up(session.tab.pattern, session.pointer):
        session.messages.say("No live cells in view")


def _identify(session: Session) -> None:
    session.panels -= {"help", "notes"}  # they would cover the answer
    session.tab.findings.ask(session.tab.editor.selected_cells(), session.tab.editor.selection)


def _can_follow(session: Session) -> bool:
    tab = session.tab
    return bool(tab.navigator.velocity or (tab.pattern and not tab.pattern.rule.grid))


def _toggle_following(session: Session) -> None:
    tab = session.tab
    if tab.navigator.velocity:
        tab.navigator.velocity = None
        session.messages.say("No longer following")
        return
    pattern, selection = tab.editor.selected_cells(), tab.editor.selection
    box = reduced(pattern).bbox

    def start(velocity: Velocity | None) -> None:
        if not (velocity and box):
            raise ArgumentError("that is not a spaceship. Select one, with nothing else, to follow it")
        tab.editor.select(None)  # it would be left behind
        tab.navigator.start_following(velocity, box, pattern.generation)
        tab.navigator.keep_up(tab.pattern)  # a run may have gone on meanwhile
        session.messages.say("Following. J stops.")

    tab.findings.ask(pattern, selection, start)


def _switch_theme(session: Session) -> None:
    session.theme = Theme.dark() if session.theme == Theme.light() else Theme.light()


def _pan(key: str, right: int, down: int) -> Command:
    keys = f"{key} shift+{key}"
    return _view(
        f"pan_{key}", key.title(), keys, "Pan", lambda session: session.tab.navigator.nudge(right, down)
    )


def _scale(key: str, octaves: int) -> Command:
    return _view(
        f"scale_{2**octaves}",
        f"Scale 1:{2**octaves}",
        key,
        "Scale 1:1, 1:2, 1:4, 1:8, 1:16, 1:32",
        lambda session: session.tab.navigator.zoom_to(-octaves),
    )


# fmt: off
VIEW_COMMANDS = (
    _view("fit", "Fit", "f", "Fit the whole pattern",
          lambda session: session.tab.navigator.fit(session.tab.pattern), toolbar=True),
    _view("zoom_in", "Zoom in", "]", "Zoom in",
          lambda session: session.tab.navigator.zoom(session.tab.pattern, 1, None, sharp=True)),
    _view("zoom_out", "Zoom out", "[", "Zoom out",
          lambda session: session.tab.navigator.zoom(session.tab.pattern, -1, None, sharp=True)),
    *(_scale(key, octaves) for octaves, key in enumerate("124863")),
    _view("close_up", "Close up", "c", "Close up near the pointer", _close_up, reads_cells=True),
    _view("keep_fitting", "Keep fitting", "t", "Keep fitting",
          lambda session: session.tab.navigator.toggle_fitting(session.tab.pattern),
          on=lambda session: session.tab.navigator.keeps_fitting),
    _view("follow", "Follow", "j", "Follow a spaceship",
          _toggle_following, when=_can_follow, reads_cells=True,
          on=lambda session: session.tab.navigator.velocity is not None),
    _view("identify", "Identify", "w", "Identify: what is this?",
          _identify, when=lambda session: session.tab.pattern, reads_cells=True),
    _view("origin", "Origin", "m", "Centre the origin", lambda session: session.tab.navigator.go_to_origin()),
    _pan("left", 1, 0),
    _pan("right", -1, 0),
    _pan("up", 0, 1),
    _pan("down", 0, -1),
    panel_command("View", "grid", "l", "Grid lines", needs="window"),
    panel_command("View", "notes", "i", "The pattern's notes"),
    panel_command("View", "graph", "p", "Population graph", needs="window"),
    panel_command("View", "minimap", "n", "Minimap", needs="window"),
    _view("theme", "Theme", "b", "Light or dark theme", _switch_theme, keeps_boxes_open=True),
)
# fmt: on
