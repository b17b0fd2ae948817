"""A pattern being watched and edited, for frontends to show and for plugins to add commands to.

A frontend only draws a `Player` and passes it the user's input. What that input does is decided here.

Where text is called printable, it has no control characters, so it is safe to show even in a terminal.
"""

from hashlife.player._player import Player
from hashlife.player.boxes._prompt import Choice, Field, Prompt
from hashlife.player.commands._command import Command
from hashlife.player.commands._table import COMMANDS
from hashlife.player.plugins._context import CommandContext
from hashlife.player.protocols._editor import Editor
from hashlife.player.protocols._look_ahead import LookAhead
from hashlife.player.protocols._picker import Picker, PickerEntry
from hashlife.player.protocols._tabs import TabEntry, Tabs
from hashlife.player.protocols._timeline import Timeline
from hashlife.player.view._camera import Camera

__all__ = [
    "COMMANDS",
    "Camera",
    "Choice",
    "Command",
    "CommandContext",
    "Editor",
    "Field",
    "LookAhead",
    "Picker",
    "PickerEntry",
    "Player",
    "Prompt",
    "TabEntry",
    "Tabs",
    "Timeline",
]
