"""A tree, to the body of an RLE file."""

import cython
from cython.cimports.hashlife.core.buffer import Buffer, digit_count
from cython.cimports.hashlife.core.codecs.rle_writer import Placed
from cython.cimports.hashlife.core.platform import trailing_zeros
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Id,
    child,
    depth_of,
    occupied_row,
    state_at,
)
from cython.cimports.hashlife.core.store.lock import yield_gil
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint64_t

from hashlife._support.errors import LimitError
from hashlife._support.limits import MAX_COUNT_DIGITS, MAX_EXPANDED_CELLS
from hashlife.core.tree.shifting import shift

LINE_LENGTH = cython.declare(cython.size_t, 70)


def write_rle(tree: Tree, multistate: bool) -> bytes:
    """The cells of the bounding box, in lines of at most 70 characters, ending with "!"."""
    if not tree:
        return b"!\n"
    x, y, width, height = tree.bounds
    if tree.population > MAX_EXPANDED_CELLS:
        raise LimitError(f"RLE can hold at most {MAX_EXPANDED_CELLS:,} live cells; use macrocell (.mc)")
    if max(width, height) >= 10**MAX_COUNT_DIGITS:
        raise LimitError(
            f"RLE must span under 10^{MAX_COUNT_DIGITS} cells each way; macrocell (.mc) need not"
        )
    if tree.level > 63:  # bring positions within 64 bits
        tree, x, y = shift(tree, -x, -y), 0, 0

    writer: _Writer = _Writer(tree, x, y, multistate)
    band: Buffer = Buffer()
    tree.store.readers.acquire_shared(None)
    try:
        _place(band, 0, tree.root())
        writer.write_band(band, tree.level, 0)
    finally:
        tree.store.readers.release_shared()
    return writer.finish()


class _Writer:
    """The text of a tree whose box starts at (x, y). Positions inside count from the root's corner."""

    def __init__(self, tree: Tree, x: int, y: int, multistate: bool) -> None:
        self._arena = tree.store.arena
        self._left = self._x = x - tree.corner[0]
        self._y = y - tree.corner[1]
        self.text = Buffer()
        self._multistate = multistate
        self._line_start = 0
        self._run_length = self._run_state = 0  # the run that ends at (_x, _y), and may yet grow

    def write_band(self, band: Buffer, level: cython.int, y: uint64_t) -> cython.int:
        """Write a row of squares, listed from west to east, that has its top at `y`."""
        squares: cython.pointer[Placed] = cython.cast(cython.pointer[Placed], band.start)
        count: cython.size_t = band.size // cython.sizeof(Placed)
        index: cython.size_t
        row: cython.int
        if level == LEAF_LEVEL:
            for row in range(LEAF_SIDE):
                for index in range(count):
                    self._write_row(squares + index, row, y + row)
            return yield_gil() if count > 64 else 0
        half: uint64_t = cython.cast(uint64_t, 1) << (level - 1)
        for row in range(2):
            narrower: Buffer = Buffer()
            for index in range(count):
                _place(narrower, squares[index].x, child(self._arena, squares[index].square, 2 * row))
                _place(
                    narrower, squares[index].x + half, child(self._arena, squares[index].square, 2 * row + 1)
                )
            if narrower.size:
                self.write_band(narrower, level - 1, y + half * row)
        return 0

    def _write_row(self, leaf: cython.pointer[Placed], row: cython.int, y: uint64_t) -> cython.int:
        cells: uint64_t = occupied_row(self._arena, leaf.square, row)
        while cells:
            column: cython.int = trailing_zeros(cells)
            length: cython.int = trailing_zeros(~(cells >> column)) if depth_of(leaf.square) == 1 else 1
            self._add_run(leaf.x + column, y, length, state_at(self._arena, leaf.square, column, row))
            cells = cells >> (column + length) << (column + length)
        return 0

    def _add_run(self, x: uint64_t, y: uint64_t, length: uint64_t, state: cython.int) -> cython.int:
        if x != self._x or y != self._y or state != self._run_state:
            self._put_cells(self._run_length, self._run_state)
            if y != self._y:
                self._put_token(y - self._y, 0, ord("$"))
                self._x, self._y = self._left, y
            self._put_cells(x - self._x, 0)
            self._run_length, self._run_state = 0, state
        self._run_length += length
        self._x = x + length
        return 0

    def _put_cells(self, count: uint64_t, state: cython.int) -> cython.int:
        if not count:
            return 0
        if not self._multistate:
            return self._put_token(count, 0, ord("o") if state else ord("b"))
        if not state:
            return self._put_token(count, 0, ord("."))
        prefix: cython.char = ord("p") + (state - 25) // 24 if state > 24 else 0
        return self._put_token(count, prefix, ord("A") + (state - 1) % 24)

    def _put_token(self, count: uint64_t, prefix: cython.char, symbol: cython.char) -> cython.int:
        length: cython.int = (digit_count(count) if count > 1 else 0) + (prefix != 0) + 1
        if self.text.size - self._line_start + length > LINE_LENGTH:
            self.text.put(ord("\n"))
            self._line_start = self.text.size
        if count > 1:
            self.text.put_number(count)
        if prefix:
            self.text.put(prefix)
        return self.text.put(symbol)

    def finish(self) -> bytes:
        self._put_cells(self._run_length, self._run_state)
        self._put_token(1, 0, ord("!"))
        self.text.put(ord("\n"))
        return self.text.contents()


def _place(band: Buffer, x: uint64_t, square: Id) -> cython.int:
    if square:
        cython.cast(cython.pointer[Placed], band.extend(cython.sizeof(Placed)))[0] = Placed(x, square)
    return 0
