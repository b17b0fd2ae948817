"""A pattern's cells as a copy of a sheet of tiles."""

from cython.cimports.hashlife.core.box import Box, has_cells
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tiles import measuring
from cython.cimports.hashlife.core.tiles.copies import SheetCopy
from cython.cimports.hashlife.core.tiles.cutting import as_tree
from cython.cimports.hashlife.core.tiles.raster import (
    raster as raster_of_sheet,
    sampled_raster as sampled_raster_of_sheet,
)
from cython.cimports.hashlife.core.tree.tree import Tree

from hashlife._support.cancelling import Check

# Larger pictures are drawn from the tree, which needs no count beside each pixel.
MAX_PIXELS = 2**24


class Snapshot:
    """The cells of a sheet whose (0, 0) is at `origin` on the plane.

    Its cells never change. It can be counted, measured and drawn as it is, which is all that a frame of the
    viewer needs. Anything else is done with its `tree`, which then takes the place of the sheet. Another
    thread may be the one to ask for that, so each method reads the sheet just once.
    """

    method = "tiles"

    def __init__(self, copy: SheetCopy, store: Store, origin: tuple[int, int]) -> None:
        self._copy, self.store, self._origin = copy, store, origin

    def __bool__(self) -> bool:
        return self.population > 0

    @property
    def has_tree(self) -> bool:
        return self._tree is not None

    def tree(self, check: Check = None) -> Tree:
        """The tree of the cells. It is built once."""
        copy: SheetCopy = self._copy
        if copy is not None:
            self._tree = as_tree(copy.sheet, self.store, self._origin, check)
            self._copy = None
        return self._tree

    @property
    def population(self) -> int:
        copy: SheetCopy = self._copy
        if self._population is None:
            self._population = self._tree.population if copy is None else measuring.population(copy.sheet)
        return self._population

    @property
    def bounds(self) -> tuple[int, int, int, int] | None:
        """The x, y, width and height of the cells that are not dead, if there are any."""
        copy: SheetCopy = self._copy
        if self._bounds is None:
            if copy is None:
                return self._tree.bounds
            box: Box = measuring.bounds(copy.sheet)
            if has_cells(box):
                x, y = self._origin[0] + box.west, self._origin[1] + box.north
                self._bounds = x, y, box.east - box.west + 1, box.south - box.north + 1
        return self._bounds

    def raster(self, x: int, y: int, width: int, height: int, scale_log2: int) -> bytearray:
        """The bytes that `raster` gives for the tree."""
        copy: SheetCopy = self._copy
        if copy is not None and (corner := self._corner_on_sheet(x, y, width * height, scale_log2)):
            return raster_of_sheet(copy.sheet, corner[0], corner[1], width, height, scale_log2)
        from hashlife.core.rasters.raster import raster

        return raster(self.tree(), x, y, width, height, scale_log2)

    def sampled_raster(
        self, x: int, y: int, width: int, height: int, scale_log2: int, prefers_odd: bool
    ) -> bytearray:
        """As `sampled_raster` gives for the tree, though another cell may stand for a block."""
        copy: SheetCopy = self._copy
        if copy is not None and (corner := self._corner_on_sheet(x, y, width * height, scale_log2)):
            left, top = corner
            return sampled_raster_of_sheet(copy.sheet, left, top, width, height, scale_log2, prefers_odd)
        from hashlife.core.rasters.raster import sampled_raster

        return sampled_raster(self.tree(), x, y, width, height, scale_log2, prefers_odd)

    def _corner_on_sheet(self, x: int, y: int, pixels: int, scale_log2: int) -> tuple[int, int] | None:
        """Where the block that holds (x, y) begins, or None if such a picture must be drawn from the tree."""
        if scale_log2 < 32 and 0 < pixels <= MAX_PIXELS:
            left = (x >> scale_log2 << scale_log2) - self._origin[0]
            top = (y - 1 >> scale_log2 << scale_log2) + 1 - self._origin[1]
            if max(abs(left), abs(top)) < 2**60 and (scale_log2 < 16 or self.population < 2**32):
                return left, top
        return None
