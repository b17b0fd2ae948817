"""The commands that work on the selection, or on the cells about to be pasted."""

from functools import partial

from hashlife._support.numbers import parse_relative
from hashlife.player._session import Session
from hashlife.player.commands._command import Command, command
from hashlife.player.commands._edit import has_selection
from hashlife.player.editing._cells import in_view, overlap

_FAR = 10
_DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_MODES = {
    "or": "its cells are added",
    "copy": "it replaces all in its rectangle",
    "xor": "cells that it shares are cleared",
    "and": "in its rectangle, only the cells that it shares are kept",
}

_selection = partial(command, "Selection", reads_cells=True)


def _has_part(session: Session) -> bool:
    return has_selection(session) or session.tab.editor.paster.cells is not None


def _nudge(direction: str, *, is_far: bool) -> Command:
    right, down = (part * (_FAR if is_far else 1) for part in _DIRECTIONS[direction])

    def nudge(session: Session) -> None:
        editor, camera = session.tab.editor, session.tab.navigator.camera
        editor.nudge(right, down)
        view = in_view(camera)
        if editor.floating is None and editor.selection and not overlap(view, editor.selection):
            # Whoever has forgotten a selection means to pan, and would see nothing happen.
            session.messages.add("Moved the selection, which is out of view. Z undoes; K deselects.")

    if is_far:
        words = f"nudge_far_{direction}", f"Nudge {direction} by {_FAR}", f"shift+{direction}"
    else:
        words = f"nudge_{direction}", f"Nudge {direction}", direction
    help = "Nudge the selection or paste" + (f" by {_FAR}" if is_far else "")
    return _selection(*words, help, nudge, when=_has_part)


def _step(session: Session, direction: int, *, outside: bool) -> None:
    advancing = session.tab.editor.advancing
    if advancing.shortest_step > 1:
        session.messages.add(f"The background flashes, so a step is {advancing.shortest_step} generations")
    advancing.ask(direction * advancing.shortest_step, outside=outside)


def _ask_count(session: Session, *, outside: bool) -> None:
    editor = session.tab.editor

    def accept(text: str) -> None:
        generations = parse_relative(text, 0)
        editor.advancing.check(generations)
        session.soon(lambda: editor.advancing.ask(generations, outside=outside))

    part = "the selection" if editor.paster.cells is None else "the paste"
    label = f"Advance what is outside {part} by" if outside else f"Advance {part} by"
    session.prompt_box.ask(label, "Generations, such as 30 or 2^20. A negative count rewinds.", accept)


def _fit(session: Session) -> None:
    editor = session.tab.editor
    if rect := editor.selection or editor.floating_rect:
        session.tab.navigator.fit_rect(rect)


def _next_mode(session: Session) -> None:
    editor = session.tab.editor
    editor.paster.settings.next_mode()
    session.messages.say(f"Paste mode {editor.paste_mode}: {_MODES[editor.paste_mode]}")


def _next_corner(session: Session) -> None:
    editor = session.tab.editor
    editor.paster.next_corner()
    corner = editor.paste_corner
    session.messages.say(f"A paste is held by its {corner if corner == 'middle' else f'{corner} corner'}")


# fmt: off
SELECTION_COMMANDS = (
    *(_nudge(direction, is_far=is_far) for is_far in (False, True) for direction in _DIRECTIONS),
    _selection("advance_selection", "Advance selection", "ctrl+space", "Advance only the selection or paste",
               partial(_step, direction=1, outside=False), when=_has_part),
    _selection("rewind_selection", "Rewind selection", "ctrl+backspace", "Rewind only the selection or paste",
               partial(_step, direction=-1, outside=False), when=_has_part),
    _selection("advance_selection_by", "Advance selection by", "ctrl+g",
               "Advance or rewind the selection or paste by a count",
               partial(_ask_count, outside=False), when=_has_part, reads_cells=False),
    _selection("advance_outside", "Advance outside", "shift+space", "Advance all but the selection or paste",
               partial(_step, direction=1, outside=True), when=_has_part),
    _selection("rewind_outside", "Rewind outside", "shift+backspace", "Rewind all but the selection or paste",
               partial(_step, direction=-1, outside=True), when=_has_part),
    _selection("advance_outside_by", "Advance outside by", "ctrl+shift+g",
               "Advance or rewind all but the selection or paste by a count",
               partial(_ask_count, outside=True), when=_has_part, reads_cells=False),
    _selection("shrink_selection", "Shrink", "K s", "Shrink the selection to its cells",
               lambda session: session.tab.editor.selector.shrink(), when=has_selection),
    _selection("fit_selection", "Fit selection", "F", "Fit the selection in the view", _fit, when=_has_part),
    _selection("delete_outside", "Clear outside", "shift+delete", "Clear all outside the selection",
               lambda session: session.tab.editor.selector.delete_outside(), when=has_selection),
    _selection("paste_mode", "Paste mode", "M", "Next paste mode: or, copy, xor, and",
               _next_mode, reads_cells=False),
    _selection("paste_corner", "Paste corner", "L", "Hold a paste by its next corner", _next_corner),
)
# fmt: on
