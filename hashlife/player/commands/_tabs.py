"""The commands that open, close and switch tabs."""

from functools import partial

from hashlife.player._session import Session
from hashlife.player.commands._command import command
from hashlife.player.files._purposes import OPEN_IN_TAB

_tabs = partial(command, "Tabs")


def _has_others(session: Session) -> bool:
    return len(session.tabs.entries) > 1


# fmt: off
TAB_COMMANDS = (
    _tabs("new_tab", "New tab", "ctrl+t", "Open an empty tab",
          lambda session: session.tabs.new(), works_while_typing=True),
    _tabs("open_in_tab", "Open in a tab", "ctrl+shift+t", "Choose a pattern for a new tab",
          lambda session: session.open_picker(purpose=OPEN_IN_TAB), works_while_typing=True),
    _tabs("close_tab", "Close tab", "ctrl+w", "Close the tab",
          lambda session: session.tabs.close(session.tabs.index)),
    _tabs("next_tab", "Next tab", "ctrl+tab ctrl+pagedown }", "Show the next tab",
          lambda session: session.tabs.move(1), when=_has_others),
    _tabs("previous_tab", "Previous tab", "ctrl+shift+tab ctrl+pageup {", "Show the previous tab",
          lambda session: session.tabs.move(-1), when=_has_others),
)
# fmt: on
