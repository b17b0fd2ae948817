"""Finding that the cells on a grid have recurred, by Brent's method: against one saved copy."""

import cython
from cython.cimports.hashlife.core.kernel.tile import TILE_SIDE, TileHeader
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tiles.copies import SheetCopy, copy_of
from cython.cimports.hashlife.core.tiles.layout import Sheet, cells_on_grid, is_in_use, tile_rows
from cython.cimports.hashlife.core.tiles.sheets import Sheets
from cython.cimports.libc.stdint import uint32_t, uint64_t

FIRST_SAVE_AT = 96  # generations


class Recurrence:
    """The search for one recurrence. The copy is replaced after ever longer waits, if the cap has room."""

    def __init__(self, store: Store) -> None:
        self._store, self._save_at = store, FIRST_SAVE_AT

    def period(self, sheets: Sheets, generations: cython.int) -> uint64_t:
        """A period of the cells, or 0 if none is known. An even number of `generations` have gone by."""
        self._age += generations
        if self._saved is not None and self._is_as_saved(sheets):
            return self._age
        if self._age >= self._save_at:
            with cython.gil:
                self._saved = None  # the next needs its room
                self._saved = copy_of(sheets.now, self._store)
            self._age, self._save_at, self._last_different = 0, 2 * self._age, 0
        return 0

    def _is_as_saved(self, sheets: Sheets) -> cython.bint:
        saved: Sheet = cython.cast(SheetCopy, self._saved).sheet
        unmatched: uint32_t = 0  # the tiles with cells that there are now, less those that were saved
        tile: uint32_t
        for _ in range(saved.count):
            if is_in_use(saved, self._last_different):
                header: cython.pointer[TileHeader] = saved.headers + self._last_different
                tile = sheets.find(header.column, header.row)
                if _differ(
                    header, tile_rows(saved, self._last_different), tile_rows(sheets.now, tile), saved.depth
                ):
                    return False
                unmatched -= _differ(header, tile_rows(saved, self._last_different), saved.rows, saved.depth)
            self._last_different = (self._last_different + 1) % saved.count
        for tile in range(1, sheets.now.count):
            header = sheets.now.headers + tile
            unmatched += _differ(header, tile_rows(sheets.now, tile), sheets.now.rows, saved.depth)
        return unmatched == 0


def _differ(
    header: cython.pointer[TileHeader],
    one: cython.pointer[uint64_t],
    other: cython.pointer[uint64_t],
    depth: cython.int,
) -> cython.bint:
    """Whether two sets of rows for a tile differ on the grid."""
    index: cython.int
    for index in range(depth * TILE_SIDE):
        if one[index] != other[index] and (one[index] ^ other[index]) & cells_on_grid(
            header, index % TILE_SIDE
        ):
            return True
    return False
