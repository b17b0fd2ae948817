"""What a frontend may see of the editor."""

from typing import Literal, Protocol

from hashlife._support.rect import Rect
from hashlife.pattern import Pattern

Tool = Literal["move", "draw", "erase", "select", "line"]
PasteMode = Literal["or", "copy", "xor", "and"]
PasteCorner = Literal["middle", "top left", "top right", "bottom right", "bottom left"]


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
        """The selected cells. While they are dragged, it is where they would land."""

    @property
    def floating(self) -> Pattern | None:
        """The cells about to be put down, where they would land: a paste, a dragged selection or a line."""

    @property
    def floating_rect(self) -> Rect | None:
        """The outline of `floating`."""

    @property
    def backdrop(self) -> Pattern | None:
        """What to draw in place of the pattern while a selection or a line is dragged, else None."""

    @property
    def paste_mode(self) -> PasteMode:
        """How a paste combines with the cells under it."""

    @property
    def paste_corner(self) -> PasteCorner:
        """The point of a paste that is under the pointer."""

    @property
    def has_unsaved_edits(self) -> bool:
        """Whether the last edit is in no file that the user chose."""
