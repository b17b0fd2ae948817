"""The one table of commands. The toolbar, keys, tooltips, help and search are all read from it."""

from hashlife.player._session import Session
from hashlife.player.commands._ahead import AHEAD_COMMANDS
from hashlife.player.commands._command import Command, command
from hashlife.player.commands._edit import EDIT_COMMANDS, TOOL_COMMANDS
from hashlife.player.commands._file import FILE_COMMANDS
from hashlife.player.commands._hint import HINT
from hashlife.player.commands._plugins import ABOUT_PLUGINS, plugin_commands
from hashlife.player.commands._properties import PROPERTY_COMMANDS
from hashlife.player.commands._search import ask_for_command
from hashlife.player.commands._selection import SELECTION_COMMANDS
from hashlife.player.commands._states import STATE_COMMANDS
from hashlife.player.commands._tabs import TAB_COMMANDS
from hashlife.player.commands._time import TIME_COMMANDS
from hashlife.player.commands._view import VIEW_COMMANDS


def _find(session: Session) -> None:
    ask_for_command(session, (each for each in all_commands() if each is not _FIND))


_FIND = command("Program", "find_command", "Commands", "/ ctrl+p", "Search all the commands", _find)

COMMANDS: tuple[Command, ...] = (
    *TIME_COMMANDS,
    *EDIT_COMMANDS,
    *PROPERTY_COMMANDS,
    *TOOL_COMMANDS,
    *STATE_COMMANDS,
    *SELECTION_COMMANDS,
    *AHEAD_COMMANDS,
    *VIEW_COMMANDS,
    *TAB_COMMANDS,
    *FILE_COMMANDS,
    _FIND,
    HINT,
    ABOUT_PLUGINS,
)
"""Every built-in command. A key that several of them share goes to the first that is available."""


def all_commands() -> tuple[Command, ...]:
    """The table, and then the commands of the plugins that there are now."""
    return *COMMANDS, *plugin_commands()
