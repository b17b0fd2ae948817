"""Which of the player's switches are on."""

from hashlife.player import COMMANDS, Player

_COMMAND_NAMED = {command.name: command for command in COMMANDS}


def is_on(player: Player, name: str) -> bool:
    return _COMMAND_NAMED[name].is_on(player)
