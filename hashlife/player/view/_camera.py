"""Which part of the plane a picture shows."""

import functools
import math
from fractions import Fraction
from typing import Self, TypeVar

import attrs

from hashlife._support.limits import MAX_LEVEL
from hashlife._support.rect import Rect
from hashlife.pattern import Pattern
from hashlife.picture import Raster, rasterize
from hashlife.player.view._sharp_scales import sharp_within

Cell = tuple[int, int]
Pixel = tuple[float, float]
Point = tuple[Fraction, Fraction]
_Camera = TypeVar("_Camera", bound="Camera")

_CLOSEST_SCALE_LOG2 = -6
CLOSE_UP_SCALE_LOG2 = -4
_THREE_PIXELS_LOG2 = -math.log2(3)
_FIT_SHARE = Fraction(7, 8)
_TIGHT_FIT_SHARE = Fraction(15, 16)


def _exact(value: float | Fraction) -> Fraction:
    return Fraction(value)


def _at_least_one(pixels: int) -> int:
    return max(1, pixels)


def clamp_scale(scale_log2: float) -> float:
    return min(max(scale_log2, _CLOSEST_SCALE_LOG2), MAX_LEVEL)


@functools.lru_cache(maxsize=8)  # a frame asks a dozen times
def _cells_per_pixel(scale_log2: float) -> Fraction:
    if scale_log2 <= -2 or scale_log2 == _THREE_PIXELS_LOG2:
        # Big cells are a whole number of pixels, so that all look alike.
        return Fraction(1, round(2**-scale_log2))
    octaves = math.floor(scale_log2)
    return round(4096 * 2 ** (scale_log2 - octaves)) * Fraction(2) ** (octaves - 12)


@attrs.frozen(kw_only=True)
class Camera:
    """The part of the plane that a picture shows. It never changes, so its methods give new cameras.

    A pixel is a pair (x, y), counted from the top left of the picture. The cell (x, y) is the square between
    the points (x, y) and (x + 1, y + 1) of the plane. Points are fractions, so a camera is as exact 2^20000
    cells from the origin as beside it.
    """

    width: int = attrs.field(converter=_at_least_one)
    """The width of the picture in pixels, which is at least 1."""
    height: int = attrs.field(converter=_at_least_one)
    """The height of the picture in pixels, which is at least 1."""
    x: Fraction = attrs.field(default=Fraction(0), converter=_exact, repr=False)
    """The x of the point that is in the middle of the picture."""
    y: Fraction = attrs.field(default=Fraction(0), converter=_exact, repr=False)
    """The y of the point that is in the middle of the picture."""
    scale_log2: float = attrs.field(default=CLOSE_UP_SCALE_LOG2, converter=clamp_scale)
    """A pixel is about 2^`scale_log2` cells wide, so at -3 a cell is 8 pixels. It is never below -6."""

    @property
    def cells_per_pixel(self) -> Fraction:
        """Exactly how many cells wide a pixel is."""
        return _cells_per_pixel(self.scale_log2)

    def point_at(self, pixel: Pixel) -> Point:
        """The point of the plane at a pixel's top-left corner."""
        scale = self.cells_per_pixel
        return (
            self.x + (Fraction(pixel[0]) - self.width // 2) * scale,
            self.y + (Fraction(pixel[1]) - self.height // 2) * scale,
        )

    def cell_at(self, pixel: Pixel) -> tuple[int, int]:
        """The (x, y) of the cell at a pixel's top-left corner."""
        x, y = self.point_at(pixel)
        return math.floor(x), math.floor(y)

    def pixel_of(self, point: tuple[int | Fraction, int | Fraction]) -> tuple[Fraction, Fraction]:
        """The pixel at which a point of the plane is drawn, which may be any distance outside the picture."""
        scale = self.cells_per_pixel
        return (point[0] - self.x) / scale + self.width // 2, (point[1] - self.y) / scale + self.height // 2

    def panned(self, right: float, down: float) -> Self:
        """The camera after the picture is dragged by so many pixels."""
        scale = self.cells_per_pixel
        return attrs.evolve(self, x=self.x - Fraction(right) * scale, y=self.y - Fraction(down) * scale)

    def zoomed(self, octaves: float, *, about: Point | None = None) -> Self:
        """The camera with everything 2^`octaves` times as big.

        The point `about` stays at its pixel. With none, the middle does.
        """
        return rescaled(self, self.scale_log2 - octaves, about)

    def fitted(self, rect: Rect, *, sharp: bool = False) -> Self:
        """The camera that shows all of `rect` with a margin, and cells no bigger than 16 pixels.

        With `sharp`, a cell is a whole number of pixels, or a pixel is a power of two of cells.
        """
        needed = max(Fraction(rect.width or 1, self.width), Fraction(rect.height or 1, self.height))
        roomy = needed / _FIT_SHARE
        if sharp:
            # Past 1:4 the sharp scales are far apart, so a narrow margin is better than the next of them.
            scale_log2 = sharp_within(min(roomy, max(needed / _TIGHT_FIT_SHARE, Fraction(1, 4))))
        else:
            scale_log2 = math.ceil(4 * (math.log2(roomy.numerator) - math.log2(roomy.denominator))) / 4
        return attrs.evolve(
            self,
            x=rect.x + Fraction(rect.width, 2),
            y=rect.y + Fraction(rect.height, 2),
            scale_log2=max(scale_log2, CLOSE_UP_SCALE_LOG2),
        )

    def capture(self, pattern: Pattern, *, glow: bool = False) -> Raster:
        """The cells in view, as a raster of blocks that are each at least a pixel, so that none is missed.

        Draw its top left at `pixel_of((raster.x, raster.y))`. `glow` is as for `hashlife.picture.rasterize`.
        """
        left, top = self.cell_at((0, 0))
        right, bottom = self.cell_at((self.width, self.height))
        view = Rect(left, top, right - left + 1, bottom - top + 1)
        return rasterize(pattern, view, scale_log2=max(0, math.ceil(self.scale_log2)), glow=glow)


def rescaled(camera: _Camera, scale_log2: float, about: Point | None) -> _Camera:
    """The camera at exactly this scale, with the point `about`, or else its middle, still at its pixel."""
    x, y = about or (camera.x, camera.y)
    zoomed = attrs.evolve(camera, scale_log2=scale_log2)
    ratio = zoomed.cells_per_pixel / camera.cells_per_pixel
    return attrs.evolve(zoomed, x=x + (camera.x - x) * ratio, y=y + (camera.y - y) * ratio)
