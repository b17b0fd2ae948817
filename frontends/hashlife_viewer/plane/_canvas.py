"""The cells: a raster kept as a texture, so that it can be drawn again under any camera."""

import math
from collections.abc import Callable

import numpy as np

from hashlife import Pattern
from hashlife.picture import Raster, Theme
from hashlife.player import Camera
from hashlife_viewer.drawing._gl import CellPainter
from hashlife_viewer.drawing._sheet import Color

MIN_GRID_PIXELS = 5
_FULL_GRID_PIXELS = 10
_FARTHEST_PIXEL = 1 << 22  # The shader's floats are exact to half a pixel this far out.


class Canvas:
    """One layer of cells.

    With an `opacity` below 1 it shows the layers beneath. `ink` gives the colour of cells with two states.
    """

    def __init__(self, *, ink: Callable[[Theme], Color] | None = None, opacity: float = 1) -> None:
        self._ink, self._opacity = ink, opacity
        self._painter = CellPainter(is_translucent=opacity < 1)
        self._raster: Raster | None = None
        self._pattern: Pattern | None = None
        self._camera: Camera | None = None
        self._colored_for: object = None

    def capture(self, pattern: Pattern, camera: Camera) -> None:
        """Rasterise, unless the pattern and the camera are those of the last time."""
        if pattern is not self._pattern or camera != self._camera:
            self._raster = camera.capture(pattern, glow=True)
            self._painter.blocks.upload(self._raster.values)
            self._pattern, self._camera = pattern, camera

    def draw(self, camera: Camera, theme: Theme, origin: tuple[int, int], *, grid: bool) -> None:
        """Show the last capture as `camera` sees it, with its top left at `origin`, where y is upwards."""
        raster = self._raster
        if raster is None:
            return
        left, top = camera.pixel_of((raster.x, raster.y))
        block_pixels = (1 << raster.scale_log2) / camera.cells_per_pixel
        if max(abs(left), abs(top), block_pixels, 1 / block_pixels) > _FARTHEST_PIXEL:
            return
        self._color(raster, theme)
        has_grid = grid and raster.scale_log2 == 0 and block_pixels >= MIN_GRID_PIXELS
        strength = min(1.0, float(block_pixels) / _FULL_GRID_PIXELS) if has_grid else 0.0
        # Whole pixels keep a pixel's middle off the line between two blocks, where rounding would decide.
        corner = origin[0] + math.ceil(left), origin[1] - math.ceil(top)
        lines = (theme.for_rule(raster.rule) if raster.rule else theme).grid
        self._painter.draw(corner, float(block_pixels), (*(part / 255 for part in lines), strength))

    def _color(self, raster: Raster, theme: Theme) -> None:
        wanted = theme, raster.rule, raster.scale_log2 == 0
        if wanted != self._colored_for:
            self._colored_for = wanted
            palette = theme.palette(raster)
            if self._ink and raster.states == 2:
                palette[:] = self._ink(theme)
            if self._opacity < 1:
                alphas = np.array([0] + [round(255 * self._opacity)] * 255, np.uint8)
                palette = np.column_stack((palette, alphas))
            self._painter.palette.upload(palette[np.newaxis])
