"""What every frontend needs. A frontend draws and translates input; what the input does is decided here."""

from hashlife.player._player import Player
from hashlife.player._prompt import Prompt
from hashlife.player._protocols import Editor, Picker, PickerEntry, Timeline
from hashlife.player.commands._command import Command
from hashlife.player.commands._table import COMMANDS
from hashlife.player.view._camera import Camera

__all__ = ["COMMANDS", "Camera", "Command", "Editor", "Picker", "PickerEntry", "Player", "Prompt", "Timeline"]
