"""The one table of commands. The toolbar, keys, tooltips and help are all read from it."""

from hashlife.player._session import Session
from hashlife.player.commands._ahead import AHEAD_COMMANDS
from hashlife.player.commands._command import Command
from hashlife.player.commands._edit import EDIT_COMMANDS, TOOL_COMMANDS
from hashlife.player.commands._file import FILE_COMMANDS
from hashlife.player.commands._properties import PROPERTY_COMMANDS
from hashlife.player.commands._selection import SELECTION_COMMANDS
from hashlife.player.commands._states import STATE_COMMANDS
from hashlife.player.commands._tabs import TAB_COMMANDS
from hashlife.player.commands._time import TIME_COMMANDS
from hashlife.player.commands._view import VIEW_COMMANDS

# A key that several commands share goes to the first that is available.
COMMANDS: tuple[Command, ...] = (
    *TIME_COMMANDS,
    *EDIT_COMMANDS,
    *PROPERTY_COMMANDS,
    *TOOL_COMMANDS,
    *STATE_COMMANDS,
    *SELECTION_COMMANDS,
    *AHEAD_COMMANDS,
    *VIEW_COMMANDS,
    *FILE_COMMANDS,
    *TAB_COMMANDS,
)


def commands_of(session: Session) -> tuple[Command, ...]:
    return COMMANDS
