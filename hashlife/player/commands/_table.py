"""The one table of commands. The toolbar, keys, tooltips and help are all read from it."""

from hashlife.player.commands._command import Command
from hashlife.player.commands._edit import EDIT_COMMANDS
from hashlife.player.commands._file import FILE_COMMANDS
from hashlife.player.commands._states import STATE_COMMANDS
from hashlife.player.commands._time import TIME_COMMANDS
from hashlife.player.commands._view import VIEW_COMMANDS

# A key that several commands share goes to the first that is available.
COMMANDS: tuple[Command, ...] = (
    *TIME_COMMANDS,
    *EDIT_COMMANDS,
    *STATE_COMMANDS,
    *VIEW_COMMANDS,
    *FILE_COMMANDS,
)
