"""The commands that open, save and restore patterns, and those for the program itself."""

from functools import partial
from pathlib import Path

from hashlife.player._session import Session
from hashlife.player.commands._command import command, panel_command
from hashlife.player.files._purposes import INSERT

_file = partial(command, "File")


def _screenshot(session: Session) -> None:
    assert session.take_screenshot is not None
    session.saving.ask_for_screenshot(session.tab.name, session.take_screenshot)


def _save_now(session: Session) -> None:
    def save() -> None:
        session.saving.save(session.tab.timeline.moment)

    if session.saving.can_save_at_once(session.tab.timeline.moment):
        session.soon(save)  # after any edits that are waiting their turn
    else:
        save()  # the box must be there for the keys that follow


# fmt: off
FILE_COMMANDS = (
    _file("patterns", "Patterns", "o", "Choose a pattern", Session.open_picker, toolbar=True),
    _file("open", "Open", "ctrl+o", "Open a file",
          lambda session: session.open_picker(session.folder), works_while_typing=True),
    _file("open_clipboard", "Open clipboard", "ctrl+shift+o", "Open the clipboard",
          lambda session: session.tab.opening.open_text(session.pasted_text()),
          needs="clipboard", works_while_typing=True),
    _file("insert", "Insert", "O insert", "Insert a part from the picker",
          lambda session: session.open_picker(purpose=INSERT)),
    _file("save_now", "Save", "ctrl+s", "Save", _save_now),
    _file("save_as", "Save as", "ctrl+shift+s", "Save under another name",
          lambda session: session.saving.ask_to_save(session.tab.timeline.moment)),
    _file("save", "Save here", "W", "Save as, in the working folder",
          lambda session: session.saving.ask_to_save(session.tab.timeline.moment, folder=Path())),
    _file("screenshot", "Screenshot", "f12", "Save a screenshot",
          _screenshot, when=lambda session: session.take_screenshot, needs="window"),
    _file("recover", "Restore", "ctrl+e", "Restore unsaved edits",
          lambda session: session.tabs.restore(),
          when=lambda session: session.tabs.can_restore, works_while_typing=True),
    _file("dismiss", "Dismiss", "", "Hide the offer to restore",
          lambda session: session.offer.dismiss(),
          when=lambda session: session.offer.text, keeps_boxes_open=True),

    panel_command("Program", "help", "h ? f1", "Show or hide the help", toolbar=True),
    command("Program", "quit", "Quit", "ctrl+q", "Quit",
            Session.quit, works_while_typing=True, keeps_boxes_open=True),
)
# fmt: on
