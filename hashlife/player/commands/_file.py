"""The commands that open, save and restore patterns, and those for the program itself."""

from functools import partial

from hashlife.player._session import Session
from hashlife.player.commands._command import command, panel_command

_file = partial(command, "File")


def _screenshot(session: Session) -> None:
    assert session.take_screenshot is not None
    session.saving.ask_for_screenshot(session.tab.name, session.take_screenshot)


# fmt: off
FILE_COMMANDS = (
    _file("patterns", "Patterns", "o", "Choose a pattern", Session.open_picker, toolbar=True),
    _file("open", "Open", "ctrl+o", "Open a file",
          lambda session: session.open_picker(session.folder), works_while_typing=True),
    _file("open_clipboard", "Open clipboard", "ctrl+shift+o", "Open the clipboard",
          lambda session: session.tab.opening.open_text(session.pasted_text()),
          needs="clipboard", works_while_typing=True),
    _file("save", "Save", "ctrl+s", "Save",
          lambda session: session.saving.ask_to_save(session.tab.timeline.moment)),
    _file("screenshot", "Screenshot", "f12", "Save a screenshot",
          _screenshot, when=lambda session: session.take_screenshot, needs="window"),
    _file("recover", "Restore", "ctrl+e", "Restore unsaved edits",
          lambda session: session.tab.opening.restore(),
          when=lambda session: session.tab.opening.can_restore, works_while_typing=True),
    _file("dismiss", "Dismiss", "", "Hide the offer to restore",
          lambda session: session.offer.dismiss(),
          when=lambda session: session.offer.text, keeps_boxes_open=True),

    panel_command("Program", "help", "h ? f1", "Show or hide the help", toolbar=True),
    command("Program", "quit", "Quit", "ctrl+q", "Quit",
            Session.quit, works_while_typing=True, keeps_boxes_open=True),
)
# fmt: on
