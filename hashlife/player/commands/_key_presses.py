"""What a key does: type in a box, carry out a command, or, for Escape, put an end to something."""

from hashlife.player._session import Session
from hashlife.player.boxes._prompt import PromptBox
from hashlife.player.boxes._text_field import TextField, typed
from hashlife.player.commands._command import Behaviour, behaviour_of
from hashlife.player.commands._escape import escape
from hashlife.player.commands._starting import start
from hashlife.player.commands._table import COMMANDS
from hashlife.player.files._picker import Picker

_COPYING = ("ctrl+c", "ctrl+insert")
_CUTTING = ("ctrl+x", "shift+delete")


def press(session: Session, key: str) -> None:
    """Give a key to the prompt or the picker if one is open, and otherwise to its command."""
    session.messages.say("")
    box = session.box
    key = key if box else _without_idle_modifiers(key)
    with session.messages.reporting_errors():
        if box and (typed(key) or not any(behaviour.works_while_typing for behaviour in _bound_to(key))):
            _press_in_box(session, box, key)
        elif key == "escape":
            escape(session)
        elif key == "enter" and session.tab.editor.floating is not None:
            session.tab.gestures.paste_at(session.aim(session.pointer))
        elif behaviour := _chosen_by(session, key):
            start(session, behaviour)
        session.tab.track_pattern()


def _without_idle_modifiers(key: str) -> str:
    """The key, less any Shift or Ctrl that means nothing with it."""
    is_idle = key.startswith("shift+") or key in ("ctrl+enter", "ctrl+home", "ctrl+end")
    return key.partition("+")[2] if is_idle and not _bound_to(key) else key


def _bound_to(key: str) -> list[Behaviour]:
    return [behaviour_of(command) for command in COMMANDS if key in command.keys]


def _chosen_by(session: Session, key: str) -> Behaviour | None:
    # A capital that is no command's key acts as its small letter, for the sake of Caps Lock.
    bound = sorted(_bound_to(key) or _bound_to(key.lower()), key=lambda behaviour: behaviour.yields_keys)
    # One that reads cells may have to wait its turn, and is available or not when that comes.
    available = (behaviour for behaviour in bound if behaviour.when(session))
    return next(available, None) or next((behaviour for behaviour in bound if behaviour.reads_cells), None)


def _press_in_box(session: Session, box: PromptBox | Picker, key: str) -> None:
    def copy(field: TextField) -> None:
        if field.selected:
            session.copy_text(field.selected)
        if key in _CUTTING:
            field.insert("")

    if key in _COPYING or key in _CUTTING:
        box.edit(copy)
    elif key == "shift+insert":
        box.type(session.pasted_text())
    elif isinstance(box, Picker):
        _press_in_picker(session, box, key)
    else:
        box.press(key)


def _press_in_picker(session: Session, picker: Picker, key: str) -> None:
    if key == "escape":
        session.close_picker()
    elif path := picker.press(key):
        session.take_choice(path)
    session.folder = picker.last_folder if picker.folder else session.folder
