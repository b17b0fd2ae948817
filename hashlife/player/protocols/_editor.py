"""What a frontend may see of the editor."""

from typing import Literal, Protocol

from hashlife._support.rect import Rect
from hashlife.pattern import Pattern

Tool = Literal["move", "draw", "erase", "select", "line"]
PasteMode = Literal["or", "copy", "xor", "and"]
PasteCorner = Literal["middle", "top left", "top right", "bottom right", "bottom left"]


class Editor(Protocol):
    """What is being edited, and with which tool. `Player.editor` gives it."""

    @property
    def tool(self) -> Tool:
        """What a drag with the left button does: "move", "draw", "erase", "select" or "line"."""

    @property
    def state(self) -> int:
        """The state that the draw and line tools give to cells."""

    @property
    def selection(self) -> Rect | None:
        """The selected rectangle, or None. While its cells are dragged, it is where they would land."""

    @property
    def floating(self) -> Pattern | None:
        """The cells that are about to be put down, where they would land, or None.

        They are a paste, a selection that is being dragged, or a line that is being drawn.
        """

    @property
    def floating_rect(self) -> Rect | None:
        """The bounding box of `floating`, or None."""

    @property
    def backdrop(self) -> Pattern | None:
        """What to draw in place of the pattern while a selection or a line is dragged, else None."""

    @property
    def paste_mode(self) -> PasteMode:
        """How a paste combines with the cells under it: "or", "copy", "xor" or "and"."""

    @property
    def paste_corner(self) -> PasteCorner:
        """The point of a paste that is under the pointer: "middle", or a corner such as "top left"."""

    @property
    def has_unsaved_edits(self) -> bool:
        """Whether the last edit has yet to be saved. A recovery file does not count as saving it."""
