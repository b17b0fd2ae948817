"""What a frontend may see of the editor."""

from typing import Literal, Protocol

from hashlife._support.rect import Rect
from hashlife.pattern import Pattern

Tool = Literal["move", "draw", "erase", "select"]


class Editor(Protocol):
    """What is being edited, and with which tool."""

    @property
    def tool(self) -> Tool:
        """What a drag with the left button does."""

    @property
    def state(self) -> int:
        """The state that the draw tool gives to cells."""

    @property
    def selection(self) -> Rect | None:
        """The selected cells."""

    @property
    def floating(self) -> Pattern | None:
        """The cells about to be pasted, where they would land."""

    @property
    def floating_rect(self) -> Rect | None:
        """The outline of `floating`."""

    @property
    def has_unsaved_edits(self) -> bool:
        """Whether the last edit is in no file that the user chose."""
