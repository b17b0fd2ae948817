"""Small pictures of patterns, for the minimap and the picker."""

import math

import numpy as np
from numpy.typing import NDArray

from hashlife import Pattern, Rect
from hashlife.picture import Theme
from hashlife.player import Camera
from hashlife_viewer.plane._grid import MIN_GRID_PIXELS


def thumbnail(pattern: Pattern, camera: Camera, theme: Theme) -> NDArray[np.uint8]:
    """What `camera` sees, as RGB."""
    raster = camera.capture(pattern, glow=True)
    left, top = camera.pixel_of((raster.x, raster.y))
    side = float((1 << raster.scale_log2) / camera.cells_per_pixel)
    across, down = np.arange(camera.width) - math.ceil(left), np.arange(camera.height) - math.ceil(top)
    values = raster.values.take((down // side).astype(int), axis=0, mode="clip")
    values = values.take((across // side).astype(int), axis=1, mode="clip")
    pixels: NDArray[np.uint8] = theme.palette(raster).take(values, axis=0)
    if side >= MIN_GRID_PIXELS:
        pixels[down % side < 1] = pixels[:, across % side < 1] = theme.for_rule(pattern.rule).grid
    return pixels


def portrait(pattern: Pattern, theme: Theme, width: int, height: int) -> NDArray[np.uint8]:
    """The whole pattern, as RGB."""
    box = pattern.bbox or Rect(0, 0, 1, 1)
    framed = Rect(box.x - 1, box.y - 1, box.width + 2, box.height + 2)
    return thumbnail(pattern, Camera(width=width, height=height).fitted(framed, sharp=True), theme)
