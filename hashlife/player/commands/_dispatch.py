"""Carrying out a command by its name."""

from hashlife._support.errors import ArgumentError
from hashlife.player._session import Session
from hashlife.player.commands._command import behaviour_of
from hashlife.player.commands._starting import start
from hashlife.player.commands._table import COMMANDS, all_commands


def perform(session: Session, name: str) -> None:
    """Carry out the command with this name, if it is available."""
    # Looking for plugins reads the disk.
    commands = all_commands() if name.startswith("plugin:") else COMMANDS
    command = next((command for command in commands if command.name == name), None)
    if command is None:
        raise ArgumentError(f"there is no command named {name!r}")
    session.messages.say("")
    start(session, behaviour_of(command))
