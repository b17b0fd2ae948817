"""The commands that show what the pattern will become."""

from hashlife.player.commands._command import Command

AHEAD_COMMANDS: tuple[Command, ...] = ()
