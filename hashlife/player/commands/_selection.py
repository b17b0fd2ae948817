"""The commands that work on the selection, or on the cells about to be pasted."""

from hashlife.player.commands._command import Command

SELECTION_COMMANDS: tuple[Command, ...] = ()
