"""The cells: a raster kept as a texture, so that it can be drawn again under any camera."""

import functools
import math
import weakref
from collections.abc import Callable

import attrs
import numpy as np
from numpy.typing import NDArray

from hashlife import Pattern
from hashlife.picture import Raster, Theme
from hashlife.player import Camera
from hashlife_viewer.drawing._sheet import Color
from hashlife_viewer.opengl._cells import CellPainter
from hashlife_viewer.plane._grid import Grid, has_room_for_grid

_FARTHEST_PIXEL = 1 << 22  # The shader's floats are exact to half a pixel this far out.
_TRIM_STEPS = 32  # A large texture of another size in each frame would leave the heap full of holes.


class Canvas:
    """One layer of cells. Where they are dead, the layers beneath show.

    An opaque layer has the glow and draws the grid. One with an `opacity` below 1 only leaves room for the
    grid. `ink` gives the colour of cells with two states. With more, it is `ink_share` of each colour.
    """

    def __init__(
        self, *, ink: Callable[[Theme], Color] | None = None, opacity: float = 1, ink_share: float = 0
    ) -> None:
        self._ink, self._opacity, self._ink_share = ink, opacity, ink_share
        self._painter = CellPainter(is_translucent=opacity < 1)
        self._raster: Raster | None = None
        self._pattern: weakref.ref[Pattern] | None = None  # weak, so that a hidden layer holds no memory
        self._camera: Camera | None = None
        self._colored_for: object = None
        self._palette = np.zeros((256, 4), np.uint8)

    def capture(self, pattern: Pattern, camera: Camera) -> None:
        """Rasterise, unless the pattern and the camera are those of the last time."""
        if self._pattern is None or self._pattern() is not pattern or camera != self._camera:
            self._raster = _trimmed(camera.capture(pattern, glow=self._opacity == 1))
            self._pattern, self._camera = weakref.ref(pattern), camera

    def draw(
        self,
        camera: Camera,
        theme: Theme,
        origin: tuple[int, int],
        *,
        grid: bool,
        rim: int = 0,
        is_gliding: bool = False,
    ) -> None:
        """Show the last capture as `camera` sees it, with its top left at `origin`, where y is upwards.

        With a `rim`, each cell is a hollow square with sides so many pixels thick. Between sharp scales
        the cells are blended, unless the view `is_gliding`, when a quick frame matters more.
        """
        raster = self._raster
        if raster is None:
            return
        has_grid = grid and has_room_for_grid(camera)
        draws_grid = has_grid and self._opacity == 1
        left, top = camera.pixel_of((raster.x, raster.y))
        block_pixels = (1 << raster.scale_log2) / camera.cells_per_pixel
        if raster.values.size and max(abs(left), abs(top), block_pixels, 1 / block_pixels) <= _FARTHEST_PIXEL:
            # Whole pixels keep a pixel's middle off the line between two blocks, where rounding would decide.
            corner = origin[0] + math.ceil(left), origin[1] - math.ceil(top)
            palette, gap = self._palette_for(raster, theme), int(has_grid and not draws_grid)
            is_blended = block_pixels.denominator > 1 and not is_gliding
            self._painter.draw(
                raster.values, palette, corner, float(block_pixels), gap=gap, rim=rim, is_blended=is_blended
            )
        if draws_grid:
            self._grid.draw(camera, theme.for_rule(raster.rule) if raster.rule else theme, origin)

    @functools.cached_property
    def _grid(self) -> Grid:
        return Grid()

    def _palette_for(self, raster: Raster, theme: Theme) -> NDArray[np.uint8]:
        """256 RGBA colours. It is the same array for as long as they are the same."""
        wanted = theme, raster.rule, raster.scale_log2 == 0
        if wanted != self._colored_for:
            self._colored_for = wanted
            colors = theme.palette(raster).astype(float)
            if self._ink:
                colors += (self._ink(theme) - colors) * (1 if raster.states == 2 else self._ink_share)
            alphas = [0] + [255 * self._opacity] * 255
            self._palette = np.column_stack((colors, alphas)).round().astype(np.uint8)
        return self._palette


def _trimmed(raster: Raster) -> Raster:
    """The raster without most of its empty edges, which need be neither uploaded nor shaded."""
    rows = _lit_span(raster.values.max(axis=1))
    columns = _lit_span(raster.values[rows].max(axis=0, initial=0))
    return attrs.evolve(
        raster,
        x=raster.x + (columns.start << raster.scale_log2),
        y=raster.y + (rows.start << raster.scale_log2),
        values=raster.values[rows, columns],
    )


def _lit_span(line: NDArray[np.uint8]) -> slice:
    step = max(1, len(line) // _TRIM_STEPS)
    lit = np.flatnonzero(line) // step * step
    return slice(int(lit[0]), int(lit[-1]) + step) if lit.size else slice(0, 0)
