"""Scrolling while a drag rests at the edge of the picture, or beyond it."""

from fractions import Fraction

from hashlife._support.rect import Rect
from hashlife.player.view._camera import Camera, Pixel

_MARGINS_PER_VIEW = 64
# In lengths of the picture's shorter side. The pace grows with the pointer's distance past the margin.
_SLOWEST_VIEWS_PER_SECOND = 0.4
_FASTEST_VIEWS_PER_SECOND = 4
_GAIN_PER_SECOND = 12


def edge_velocity(camera: Camera, pixel: Pixel, grid: Rect | None) -> tuple[float, float]:
    """The pixels a second by which to drag the picture. It goes no further than shows the edge of a grid."""
    grid, side = grid or Rect(0, 0, 0, 0), min(camera.width, camera.height)
    left, top = camera.pixel_of((grid.x, grid.y))
    right, bottom = camera.pixel_of((grid.x + grid.width, grid.y + grid.height))
    return (
        _along(pixel[0], camera.width, side, (left, right) if grid.width else None),
        _along(pixel[1], camera.height, side, (top, bottom) if grid.height else None),
    )


def _along(at: float, length: int, side: int, grid: tuple[Fraction, Fraction] | None) -> float:
    margin = side // _MARGINS_PER_VIEW
    first, last = margin, length - margin
    if at < first and (grid is None or grid[0] < first):
        return _speed(first - at, side)
    if at >= last and (grid is None or grid[1] > last):
        return -_speed(at - last, side)
    return 0


def _speed(pixels_past: float, side: int) -> float:
    return min(
        _SLOWEST_VIEWS_PER_SECOND * side + _GAIN_PER_SECOND * pixels_past, _FASTEST_VIEWS_PER_SECOND * side
    )
