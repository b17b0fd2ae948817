"""Which blocks glow: those round a speck that is far from all else, and so would be easy to miss.

A *speck* is a solid rectangle of at most 2 by 2 blocks, which is as many as a small object can straddle.
Nothing else glows, so the glow never fills a gap between two things.
"""

from collections.abc import Callable

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

_MAX_DENSITY = 4  # out of 255; a denser block is bright enough as it is
_TILE = 8  # the bytes in a word
_CLEARANCE = 2 * _TILE  # the empty blocks that a speck has on every side
_SIDE = 2 * _CLEARANCE + 1

_Indices = NDArray[np.intp]


def glowing_blocks(
    densities: NDArray[np.uint8], read_square: Callable[[int, int, int], bytearray]
) -> tuple[_Indices, _Indices]:
    """The rows and the columns of the empty blocks that glow.

    `read_square(row, column, side)` gives the densities of a square that reaches beyond the picture.
    """
    height, width = densities.shape
    # Whole tiles, with a margin of the clearance all round.
    is_lit = np.zeros([side + -side % _TILE + 2 * _CLEARANCE for side in (height, width)], np.bool_)
    np.not_equal(densities, 0, out=is_lit[_CLEARANCE:, _CLEARANCE:][:height, :width])
    rows, columns = _candidates(is_lit)
    is_faint = densities[rows, columns] <= _MAX_DENSITY
    rows, columns = rows[is_faint], columns[is_faint]
    if not rows.size:
        return rows, columns
    is_speck = _are_specks(sliding_window_view(is_lit, (_SIDE, _SIDE))[rows, columns])
    to_edge = np.minimum.reduce([rows, columns, height - 1 - rows, width - 1 - columns])
    for index in np.flatnonzero(is_speck & (to_edge < _CLEARANCE)):
        square = read_square(int(rows[index]) - _CLEARANCE, int(columns[index]) - _CLEARANCE, _SIDE)
        is_speck[index] = _are_specks(np.frombuffer(square, np.uint8).reshape(1, _SIDE, _SIDE) > 0)[0]
    down, across = np.mgrid[-1:2, -1:2].reshape(2, 9, 1)
    rows = (rows[is_speck] + down).clip(0, height - 1)
    columns = (columns[is_speck] + across).clip(0, width - 1)
    is_empty = densities[rows, columns] == 0
    return rows[is_empty], columns[is_empty]


def _candidates(is_lit: NDArray[np.bool_]) -> tuple[_Indices, _Indices]:
    """The lit blocks whose tile and its neighbours hold no more than a speck, counted from inside the margin.

    This rules out nearly all of a picture at the cost of one pass over it.
    """
    tiles = is_lit.reshape(len(is_lit) // _TILE, _TILE, -1, _TILE)
    words = is_lit.view(np.uint64).reshape(tiles.shape[:3]).sum(axis=1, dtype=np.uint64)
    counts = (words * np.uint64(0x0101010101010101) >> np.uint64(56)).astype(np.uint16)  # of a word's bytes
    across = counts[:, :-2] + counts[:, 1:-1] + counts[:, 2:]
    around = across[:-2] + across[1:-1] + across[2:]
    tile_rows, tile_columns = (index + 1 for index in np.nonzero((counts[1:-1, 1:-1] > 0) & (around <= 4)))
    tile, rows, columns = np.nonzero(tiles[tile_rows, :, tile_columns])
    return _TILE * tile_rows[tile] + rows - _CLEARANCE, _TILE * tile_columns[tile] + columns - _CLEARANCE


def _are_specks(squares: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """For each square of blocks, whether all that is lit in it is a speck at its middle."""
    middles = squares[:, _CLEARANCE - 1 : _CLEARANCE + 2, _CLEARANCE - 1 : _CLEARANCE + 2]
    heights, widths = middles.any(axis=2).sum(axis=1), middles.any(axis=1).sum(axis=1)
    counts = middles.sum(axis=(1, 2))
    is_solid = (counts == heights * widths) & (np.maximum(heights, widths) <= 2)
    are_specks: NDArray[np.bool_] = is_solid & (counts == squares.sum(axis=(1, 2), dtype=np.uint16))
    return are_specks
