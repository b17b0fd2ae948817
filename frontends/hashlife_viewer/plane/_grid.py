"""The lines between cells, of which every tenth is bold."""

import math

from hashlife.picture import Theme
from hashlife.player import Camera
from hashlife_viewer.drawing._sheet import Color
from hashlife_viewer.opengl._lines import BOLD_SPACING, GridPainter

MIN_GRID_PIXELS = 4
_FULL_GRID_PIXELS = 10
_BOLD_STRENGTH = 1.25  # on top of a fine line's, so that bold lines stay clear while the fine ones fade


def has_room_for_grid(camera: Camera) -> bool:
    return camera.cells_per_pixel * MIN_GRID_PIXELS <= 1


class Grid:
    """The lines take the top row and the left column of each cell's pixels."""

    def __init__(self) -> None:
        self._painter = GridPainter()

    def draw(self, camera: Camera, theme: Theme, origin: tuple[int, int]) -> None:
        """Rule the picture whose top left is at `origin`, where y is upwards."""
        cell_pixels = int(1 / camera.cells_per_pixel)
        x, y = (number - number % BOLD_SPACING for number in camera.cell_at((0, 0)))
        left, top = map(math.ceil, camera.pixel_of((x, y)))
        crossing = origin[0] + left, origin[1] - top - 1
        strength = min(1, cell_pixels / _FULL_GRID_PIXELS)
        fine, bold = _line_color(theme, strength), _line_color(theme, strength + _BOLD_STRENGTH)
        self._painter.draw(crossing, cell_pixels, fine, bold)


def _line_color(theme: Theme, strength: float) -> Color:
    """The colour that is `strength` times as far from the background as the theme's grid is."""
    red, green, blue = (
        min(max(round(int(ground) + (int(line) - int(ground)) * strength), 0), 255)
        for ground, line in zip(theme.background, theme.grid, strict=True)
    )
    return red, green, blue
