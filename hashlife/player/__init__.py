"""What every frontend needs. A frontend draws and translates input; what the input does is decided here."""

from hashlife.player._camera import Camera
from hashlife.player._commands import COMMANDS, Command
from hashlife.player._parts import Editor, Picker, PickerEntry, Timeline
from hashlife.player._player import Player
from hashlife.player._prompt import Prompt

__all__ = ["COMMANDS", "Camera", "Command", "Editor", "Picker", "PickerEntry", "Player", "Prompt", "Timeline"]
