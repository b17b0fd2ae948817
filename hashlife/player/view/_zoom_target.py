"""Which live cell somebody means when they point at a picture.

With the Gosper gun at generation 2^100 in view, a pixel is 2^88 cells wide. No hand can point at the gun, and
a zoom at the exact pointer ends in empty space, so zooming aims at a live cell near the pointer instead.
"""

import math
from bisect import bisect_left

from hashlife._support.rect import Rect
from hashlife.pattern import Pattern
from hashlife.picture import Raster, rasterize
from hashlife.player.view._camera import Camera, Cell, Pixel

_LANDMARK_PIXELS = 24
_OCTAVES_PER_LOOK = 5


def zoom_target(pattern: Pattern, camera: Camera, pixel: Pixel, reach_pixels: int) -> Cell | None:
    """A live cell within about `reach_pixels` of `pixel`, if there is one."""
    box = pattern.bbox
    if box is None:
        return None
    aim = camera.cell_at(pixel)
    if camera.scale_log2 > 0:
        aim = _landmark(aim, box, math.ceil(_LANDMARK_PIXELS * camera.cells_per_pixel))
    return _live_cell_near(pattern, aim, math.ceil(reach_pixels * camera.cells_per_pixel))


def _landmark(aim: Cell, box: Rect, reach: int) -> Cell:
    """The origin, where patterns start, or an edge, where they grow, if one is near `aim`; or else `aim`."""
    x, y = aim
    if max(abs(x), abs(y)) <= reach:
        return 0, 0
    edge_x = _nearer(x, box.x, box.x + box.width - 1)
    edge_y = _nearer(y, box.y, box.y + box.height - 1)
    return edge_x if abs(edge_x - x) <= reach else x, edge_y if abs(edge_y - y) <= reach else y


def _nearer(value: int, low: int, high: int) -> int:
    return low if value - low <= high - value else high


def _live_cell_near(pattern: Pattern, aim: Cell, reach: int) -> Cell | None:
    """A live cell near `aim`, found by looking ever more closely round the nearest block that has any."""
    import numpy as np

    # Moving the aim to a corner blurs it, so first see whether a cell is very near the aim as given.
    reach = min(reach, 1 << _smallest_reach_log2(pattern, aim, reach.bit_length()))
    raster = _look(pattern, aim, reach)
    while raster.values.any():
        scale_log2 = raster.scale_log2
        rows, columns = np.nonzero(raster.values)
        aim_column, aim_row = (aim[0] - raster.x) >> scale_log2, (aim[1] - raster.y) >> scale_log2
        nearest = np.argmin((columns - aim_column) ** 2 + (rows - aim_row) ** 2)
        left = raster.x + (int(columns[nearest]) << scale_log2)
        top = raster.y + (int(rows[nearest]) << scale_log2)
        if scale_log2 == 0:
            return left, top
        last = (1 << scale_log2) - 1
        aim = _nearer(aim[0], left, left + last), _nearer(aim[1], top, top + last)
        raster = _look(pattern, aim, 1 << _smallest_reach_log2(pattern, aim, scale_log2))
    return None


def _smallest_reach_log2(pattern: Pattern, aim: Cell, known_log2: int) -> int:
    """How far to look, at most 2^`known_log2`. This skips empty octaves, which may be thousands."""

    def reaches(reach_log2: int) -> bool:
        raster = rasterize(pattern, _square(aim, 1 << reach_log2), scale_log2=max(0, reach_log2 - 1))
        return bool(raster.values.any())

    worthwhile_log2 = known_log2 - _OCTAVES_PER_LOOK
    if worthwhile_log2 < 0 or not reaches(worthwhile_log2):
        return known_log2
    # Whole blocks stick out of the square by up to half its reach, hence one octave more.
    return bisect_left(range(worthwhile_log2), True, key=reaches) + 1


def _look(pattern: Pattern, aim: Cell, reach: int) -> Raster:
    scale_log2 = max(0, reach.bit_length() - 1 - _OCTAVES_PER_LOOK)
    return rasterize(pattern, _square(aim, reach), scale_log2=scale_log2)


def _square(middle: Cell, reach: int) -> Rect:
    return Rect(middle[0] - reach, middle[1] - reach, 2 * reach + 1, 2 * reach + 1)
