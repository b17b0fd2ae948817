"""What the mouse does, if the terminal reports it."""

from fractions import Fraction

import attrs

from hashlife.player import Player
from hashlife_terminal._screen import Screen
from hashlife_terminal.drawing._cells import CHARACTER_WIDTH, drawn_scale_log2
from hashlife_terminal.input._keyboard import Mouse

_WHEEL_STATES = {"up": "previous_state", "down": "next_state"}
_WHEEL_ZOOMS = {"up": "zoom_in", "down": "zoom_out"}
_HALF = Fraction(1, 2)


class Pointer:
    """The mouse as a player's pointer, for as long as its button is down."""

    def __init__(self, player: Player, screen: Screen) -> None:
        self._player = player
        self._screen = screen
        self._held_pixel: tuple[float, float] | None = None

    @property
    def is_wanted(self) -> bool:
        """Whether there is editing to do. Otherwise the terminal keeps the mouse, to select text with."""
        player = self._player
        is_editing = (
            player.shows_palette or player.editor.tool != "move" or player.editor.floating is not None
        )
        return is_editing and self._screen.shows_picture

    def use(self, mouse: Mouse) -> None:
        """Act on a report whose row counts from the top of the picture."""
        player = self._player
        if mouse.action == "release":
            self.release()
        elif not self.is_wanted:
            return
        elif mouse.action == "press":
            self._press(mouse)
        elif mouse.action != "drag":
            player.perform((_WHEEL_STATES if player.shows_palette else _WHEEL_ZOOMS)[mouse.action])
        elif self._held_pixel and (cell := self._screen.cell_at(mouse.column, mouse.row)):
            # The mouse can go no further than the outer columns, so they count as the edge, which scrolls.
            (x, y), width = self._pixel_of(cell), player.camera.width
            self._held_pixel = {0: 0, width // CHARACTER_WIDTH - 1: width - 1}.get(mouse.column, x), y
            player.pointer_move(self._held_pixel)
        player.pointer = None  # a terminal does not say where it goes next, so keys aim at the cursor

    def release(self) -> None:
        if self._held_pixel:
            self._player.pointer_up(self._held_pixel)
            self._held_pixel = self._player.pointer = None

    def _press(self, mouse: Mouse) -> None:
        player, screen, place = self._player, self._screen, (mouse.column, mouse.row)
        if (state := screen.state_at(*place)) is not None:
            player.choose_state(state)
        elif screen.is_in_picture(*place) and (cell := screen.cell_at(*place)):
            if player.editor.tool == "move" and player.editor.floating is None:
                player.perform("draw")
            # The picture may show more than the camera, and a drag scrolls at the camera's edge.
            player.camera = attrs.evolve(player.camera, scale_log2=drawn_scale_log2(player.camera))
            self._held_pixel = self._pixel_of(cell)
            player.pointer_down(self._held_pixel, shift=mouse.is_modified)

    def _pixel_of(self, cell: tuple[int, int]) -> tuple[float, float]:
        x, y = self._player.camera.pixel_of((cell[0] + _HALF, cell[1] + _HALF))
        return float(x), float(y)
