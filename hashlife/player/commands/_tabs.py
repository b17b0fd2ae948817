"""The commands that open, close and switch tabs."""

from hashlife.player.commands._command import Command

TAB_COMMANDS: tuple[Command, ...] = ()
