"""The commands that choose the state to draw, and draw it without a mouse."""

from functools import partial

from hashlife.player._session import Session
from hashlife.player.commands._command import command, panel_command
from hashlife.player.editing._states import state_called

_states = partial(command, "States")


def choose_state(session: Session, state: int) -> None:
    """Choose the state to draw, and the draw tool unless the line tool is in use."""
    editor = session.tab.editor
    editor.choose_state(state)
    editor.choose("line" if editor.tool == "line" else "draw")


def _has_states(session: Session) -> bool:
    return session.tab.pattern.rule.states > 2


def _step_state(session: Session, steps: int) -> None:
    session.tab.editor.step_state(steps)
    session.panels.add("palette")


def _ask_state(session: Session) -> None:
    def accept(text: str) -> None:
        choose_state(session, state_called(text, session.tab.pattern.rule))

    session.panels.add("palette")
    hint = f"A number from 0 to {session.tab.pattern.rule.states - 1}, or a part of a state's name."
    session.prompt_box.ask("State to draw", hint, accept)


def _pick_state(session: Session) -> None:
    choose_state(session, session.tab.pattern.state(*session.aim(session.pointer)))


# fmt: off
STATE_COMMANDS = (
    panel_command("States", "palette", "P", "The palette of states"),
    _states("next_state", "State", "s", "Draw the next state",
            partial(_step_state, steps=1), when=_has_states),
    _states("previous_state", "Previous state", "S", "Draw the previous state",
            partial(_step_state, steps=-1), when=_has_states),
    _states("name_state", "Name a state", "u", "Use a state by number or name", _ask_state, when=_has_states),
    _states("pick_state", "Pick", "E", "Pick the state under the pointer",
            _pick_state, when=_has_states, reads_cells=True),
    _states("draw_cell", "Draw a cell", ".", "Draw or erase one cell",
            lambda session: session.tab.gestures.draw_at(session.aim(session.pointer)), reads_cells=True),
)
# fmt: on
