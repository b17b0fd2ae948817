"""What a rendered picture shows, how large it is, and the limits on that."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.limits import MAX_ANIMATION_PIXELS, MAX_PICTURE_SIDE, MAX_SVG_SIDE
from hashlife._support.numbers import abbreviated, as_int
from hashlife._support.rect import Rect
from hashlife.picture._drawable import Drawable
from hashlife.picture._theme import Theme
from hashlife.picture.images._layout import Layout, region_around

DEFAULT_SIZE = 640

_LEAST_SIZE = 16


@attrs.frozen
class Look:
    """What each frame shows, and how."""

    image_format: str
    region: Rect | None
    size: int | None = attrs.field(converter=attrs.converters.optional(as_int))
    cell_size: int | None = attrs.field(converter=attrs.converters.optional(as_int))
    theme: Theme
    grid: bool

    def __attrs_post_init__(self) -> None:
        if self.size is not None and self.cell_size is not None:
            raise ArgumentError("give a size or a cell size, not both")
        if self.size is not None and self.size < _LEAST_SIZE:
            raise ArgumentError(f"the size must be at least {_LEAST_SIZE} pixels")
        if self.cell_size is not None and self.cell_size < 1:
            raise ArgumentError("the cell size must be at least 1 pixel")
        if self.region is not None and not (self.region.width and self.region.height):
            raise ArgumentError("the region must be at least 1 cell wide and high")

    @property
    def side(self) -> int:
        """The most pixels on a side, where no cell size is given."""
        return self.size or DEFAULT_SIZE

    def check(self, frames: int) -> None:
        """Refuse whatever is known to be too large before there are cells to look at."""
        if self.region is not None:
            self.layout([], frames)
        elif self.cell_size is not None:
            self._check_size(self.cell_size, self.cell_size, 1, frames)
        else:
            self._check_size(self.side, self.side, self.side, frames)

    def layout(self, patterns: Sequence[Drawable], frames: int) -> Layout:
        """The one layout for all these patterns. Raises LimitError if so many frames of it are too large."""
        region = self.region or region_around(patterns, self.side)
        if self.cell_size is None:
            layout = Layout.fitting(region, self.side)
        else:
            layout = Layout(region=region, block_pixels=self.cell_size)
        self._check_size(*layout.pixels, max(layout.blocks), frames)
        return layout

    def _check_size(self, width: int, height: int, blocks_across: int, frames: int) -> None:
        asked = f"{abbreviated(width)} by {abbreviated(height)} pixels"
        if max(width, height) > MAX_PICTURE_SIDE:
            raise LimitError(f"a picture of {asked} is beyond the limit of {MAX_PICTURE_SIDE:,} on a side")
        if self.image_format == "svg" and blocks_across > MAX_SVG_SIDE:
            raise LimitError(f"an SVG is at most {MAX_SVG_SIDE:,} cells or blocks across: use a PNG")
        if width * height * frames > MAX_ANIMATION_PIXELS:
            raise LimitError(
                f"{frames:,} frames of {asked} are beyond the limit of {MAX_ANIMATION_PIXELS:,} pixels in all"
            )
