"""A pattern's cells while some of its gliders are outside the tree."""

import cython
from cython.cimports.hashlife.core.box import Box, around, has_cells
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.store.reservation import Reservation
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.streams.gliders import GLIDER_CELLS, Glider, bounds_of
from cython.cimports.hashlife.core.streams.overlay import overlay
from cython.cimports.hashlife.core.streams.toggling import toggled
from cython.cimports.hashlife.core.tree.tree import Tree

from hashlife._support.cancelling import Check
from hashlife.core.rasters.raster import raster
from hashlife.core.tree.shifting import shift


class GliderList:
    """Room for `capacity` gliders, which counts towards the cap if the cap can spare it."""

    def __init__(self, store: Store, capacity: int) -> None:
        self.reservation, self.buffer = Reservation(store), Buffer()
        self.reservation.resize(capacity * cython.sizeof(Glider), None)
        self.buffer.reserve((capacity + 1) * cython.sizeof(Glider))
        self.gliders = cython.cast(cython.pointer[Glider], self.buffer.start)

    def append(self, glider: Glider) -> cython.void:
        self.gliders[self.count] = glider
        self.count += 1
        self.buffer.size += cython.sizeof(Glider)


class Snapshot:
    """A residue and the gliders outside it, at one generation, with their (0, 0) at `origin` on the plane.

    Its cells never change. It can be counted, measured and drawn as it is, which is all that a frame of the
    viewer needs. Anything else is done with its `tree`, which then takes the place of the parts. Another
    thread may be the one to ask for that, so each method reads the parts just once.
    """

    method = "streams"

    def __init__(self, residue: Tree, outside: GliderList, generation: int, origin: tuple[int, int]) -> None:
        self._residue, self._outside, self._generation, self._origin = residue, outside, generation, origin
        self.store, self.fits = residue.store, outside.reservation.size == outside.buffer.size

    def __bool__(self) -> bool:
        return bool(self._tree) if self._tree is not None else bool(self._outside.count or self._residue)

    @property
    def has_tree(self) -> bool:
        return self._tree is not None

    def tree(self, check: Check = None) -> Tree:
        """The tree of all the cells. It is built once."""
        if self._tree is None:
            residue: Tree = self._residue
            outside: GliderList = self._outside
            self._tree = shift(toggled(residue, outside.buffer, self._generation, check), *self._origin)
            self._residue = self._outside = None  # type: ignore[assignment]
        return self._tree

    @property
    def population(self) -> int:
        if self._population is None:
            if self._tree is not None:
                return self._tree.population
            residue: Tree = self._residue
            outside: GliderList = self._outside
            self._population = residue.population + GLIDER_CELLS * outside.count
        return self._population

    @property
    def bounds(self) -> tuple[int, int, int, int] | None:
        """The x, y, width and height of the live cells, if there are any."""
        if self._bounds is None:
            if self._tree is not None:
                return self._tree.bounds
            residue: Tree = self._residue
            outside: GliderList = self._outside
            box: Box = bounds_of(outside.gliders, outside.count, self._generation)
            if residue:
                x, y, width, height = residue.bounds
                box = around(box, Box(x, y - 1, x + width - 1, y + height - 2))
            if has_cells(box):
                x, y = self._origin[0] + box.west, self._origin[1] + box.north + 1
                self._bounds = x, y, box.east - box.west + 1, box.south - box.north + 1
        return self._bounds

    def raster(self, x: int, y: int, width: int, height: int, scale_log2: int) -> bytearray:
        """The bytes that `raster` gives for the tree."""
        is_small = scale_log2 < 60 and not max(abs(x), abs(y), max(width, height) << scale_log2) >> 60
        if self._origin != (0, 0) or not is_small or self._tree is not None:
            return raster(self.tree(), x, y, width, height, scale_log2)
        residue: Tree = self._residue
        outside: GliderList = self._outside
        pixels = raster(residue, x, y, width, height, scale_log2)
        if pixels:
            left, top = x >> scale_log2, (y - 1) >> scale_log2
            picture: Box = Box(left, top, left + width - 1, top + height - 1)
            overlay(pixels, picture, scale_log2, residue, outside.buffer, self._generation)
        return pixels
