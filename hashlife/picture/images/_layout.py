"""Which cells a picture shows, and how large."""

from collections.abc import Iterable

import attrs

from hashlife._support.rect import Rect
from hashlife.picture._drawable import Drawable
from hashlife.picture._raster import Raster, covering_blocks, rasterize

_LARGEST_FITTED_CELL = 32
_SMALLEST_RULED_CELL = 6
_LEAST_MARGIN = 2


@attrs.frozen(kw_only=True)
class Layout:
    """`region` in blocks of 2^`scale_log2` cells square, each of them `block_pixels` across."""

    region: Rect
    scale_log2: int = 0
    block_pixels: int = 1

    @classmethod
    def fitting(cls, region: Rect, size: int) -> "Layout":
        """The closest view with no side over `size` pixels, which must be at least 2."""
        longest = max(region.width, region.height)
        if longest <= size:
            return cls(region=region, block_pixels=min(size // longest, _LARGEST_FITTED_CELL))
        layout = cls(region=region, scale_log2=((longest - 1) // size).bit_length())
        while max(layout.blocks) > size:
            layout = cls(region=region, scale_log2=layout.scale_log2 + 1)
        return layout

    @property
    def blocks(self) -> tuple[int, int]:
        """The columns and rows of blocks."""
        return covering_blocks(self.region, self.scale_log2)[2:]

    @property
    def pixels(self) -> tuple[int, int]:
        """The width and height in pixels."""
        columns, rows = self.blocks
        return columns * self.block_pixels, rows * self.block_pixels

    @property
    def has_room_for_grid(self) -> bool:
        return self.block_pixels >= _SMALLEST_RULED_CELL

    def raster(self, pattern: Drawable) -> Raster:
        """The blocks that show the pattern's cells in the region, and no others."""
        if self.scale_log2:  # the outermost blocks reach beyond the region
            pattern = pattern.crop(self.region)
        return rasterize(pattern, self.region, scale_log2=self.scale_log2, glow=True)


def region_around(patterns: Iterable[Drawable], size: int) -> Rect:
    """The box round all the patterns, with a margin; or their grid, if that has no side over `size`."""
    boxes = []
    for pattern in patterns:
        grid = pattern.rule.grid
        if grid is not None and 0 < grid.width <= size and 0 < grid.height <= size:
            return Rect(grid.x, grid.y, grid.width, grid.height)
        if box := pattern.bbox:
            boxes.append(box)
    boxes = boxes or [Rect(0, 0, 1, 1)]
    x, y = min(box.x for box in boxes), min(box.y for box in boxes)
    width = max(box.x + box.width for box in boxes) - x
    height = max(box.y + box.height for box in boxes) - y
    margin = max(_LEAST_MARGIN, max(width, height) // 32)
    return Rect(x - margin, y - margin, width + 2 * margin, height + 2 * margin)
