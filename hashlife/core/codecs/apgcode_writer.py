"""Cells as the strips of an apgcode."""

from collections.abc import Iterable, Sequence

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.codecs.apgcode_writer import ROW_BITS, STRIP_HEIGHT, PlacedCell
from cython.cimports.hashlife.core.platform import trailing_zeros
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    LEAF_SIDE,
    Arena,
    Id,
    child,
    occupied_row,
    state_at,
)
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import INT64_MAX, INT64_MIN, int64_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset

from hashlife.core import Cell
from hashlife.core.codecs import apgcode_alphabet
from hashlife.rules import Turn

_DIGITS = cython.declare(bytes, apgcode_alphabet.DIGITS.encode())
_SHORT_GAPS = cython.declare(bytes, "".join(apgcode_alphabet.SHORT_GAPS).encode())
_SHORTEST_Y_GAP = cython.declare(uint64_t, apgcode_alphabet.SHORTEST_Y_GAP)
_LONGEST_GAP = cython.declare(uint64_t, apgcode_alphabet.LONGEST_GAP)


def spell_cells(cells: Iterable[Cell]) -> str:
    """The strips of these live cells as they lie, from (0, 0). None may be above that or to its left."""
    speller: _Speller = _Speller()
    for x, y, state in cells:
        speller.add(x, y, state)
    speller.spell(1, 0, 0, 1, 1, True)
    return speller.text.contents().decode()


def best_spelling(phases: Iterable[Tree | Iterable[Cell]], turns: Sequence[Turn], layers: int) -> str:
    """The shortest spelling of any phase under any of the turns, and the first of equals.

    It has a picture for each of `layers` bits of the state, lowest first, joined by "_". No phase is empty.
    """
    speller: _Speller = _Speller()
    best: bytes = b""
    for phase in phases:
        speller.cells.size = 0
        if isinstance(phase, Tree):
            speller.add_tree(phase)
        else:
            cells = list(phase)
            left, top, _ = cells[0]
            for x, y, state in cells:
                speller.add(x - left, y - top, state)
        for a, b, c, d in turns:
            speller.spell(a, b, c, d, layers, False)
            length: cython.Py_ssize_t = speller.text.size
            if not best or length < len(best) or (length == len(best) and speller.text.contents() < best):
                best = speller.text.contents()
    return best.decode()


class _Speller:
    """Some cells, and their latest spelling.

    A cell's key is its strip, its column and its row in the strip, so keys sort into the order of the text.
    """

    def __init__(self) -> None:
        self.text, self.cells, self._keys = Buffer(), Buffer(), Buffer()

    def add(self, x: int64_t, y: int64_t, state: cython.int) -> cython.int:
        cell = cython.cast(cython.pointer[PlacedCell], self.cells.extend(cython.sizeof(PlacedCell)))
        cell.x, cell.y, cell.state = x, y, state
        return 0

    def add_tree(self, tree: Tree) -> cython.int:
        """Add a tree's cells, with the corner of their box at (0, 0)."""
        (left, top, _, _), (x, y) = tree.bounds, tree.corner
        arena: cython.pointer[Arena] = tree.store.arena
        position: cython.int
        tree.store.readers.acquire_shared(None)
        try:
            waiting = [(tree.root(), tree.level, x - left, y - top)]
            while waiting:
                square, level, x, y = waiting.pop()
                if level == LEAF_LEVEL:
                    self._add_leaf(arena, square, x, y)
                    continue
                half = 1 << level - 1
                for position in range(4):
                    if part := child(arena, square, position):
                        waiting.append(
                            (part, level - 1, x + half * (position & 1), y + half * (position >> 1))
                        )
        finally:
            tree.store.readers.release_shared()
        return 0

    def _add_leaf(self, arena: cython.pointer[Arena], leaf: Id, x: int64_t, y: int64_t) -> cython.int:
        row: cython.int
        for row in range(LEAF_SIDE):
            occupied: uint32_t = occupied_row(arena, leaf, row)
            while occupied:
                column: cython.int = trailing_zeros(occupied)
                occupied &= occupied - 1
                self.add(x + column, y + row, state_at(arena, leaf, column, row))
        return 0

    def spell(
        self,
        a: cython.int,
        b: cython.int,
        c: cython.int,
        d: cython.int,
        layers: cython.int,
        from_origin: cython.bint,
    ) -> cython.int:
        """Spell the cells, turned by (a, b, c, d), from the corner of their box or else from (0, 0)."""
        cells = cython.cast(cython.pointer[PlacedCell], self.cells.start)
        cell_count: cython.size_t = self.cells.size // cython.sizeof(PlacedCell)
        self.text.size = self._keys.size = 0
        keys = cython.cast(cython.pointer[uint64_t], self._keys.extend((2 * cell_count + 1) * 8))
        left: int64_t = 0 if from_origin else INT64_MAX
        right: int64_t = 0 if from_origin else INT64_MIN
        top: int64_t = left
        bottom: int64_t = right
        index: cython.size_t
        layer: cython.int
        for index in range(cell_count):
            x: int64_t = a * cells[index].x + b * cells[index].y
            y: int64_t = c * cells[index].x + d * cells[index].y
            left, right, top, bottom = min(left, x), max(right, x), min(top, y), max(bottom, y)
        width: uint64_t = right - left + 1
        greatest: uint64_t = ((bottom - top) // STRIP_HEIGHT + 1) * width - 1
        for layer in range(layers):
            count: cython.size_t = 0
            for index in range(cell_count):
                if cells[index].state >> layer & 1:
                    column: uint64_t = a * cells[index].x + b * cells[index].y - left
                    row: uint64_t = c * cells[index].x + d * cells[index].y - top
                    keys[count] = (row // STRIP_HEIGHT * width + column) << ROW_BITS | row % STRIP_HEIGHT
                    count += 1
            if layer:
                self.text.put(ord("_"))
            self._put_strips(_sorted(keys, keys + count, count, greatest), count, width)
        return 0

    def _put_strips(
        self, keys: cython.pointer[uint64_t], count: cython.size_t, width: uint64_t
    ) -> cython.int:
        index: cython.size_t = 0
        strip_start: uint64_t = 0
        end: uint64_t = 0
        while index < count:
            place: uint64_t = keys[index] >> ROW_BITS
            digit: cython.int = 0
            while index < count and keys[index] >> ROW_BITS == place:
                digit |= 1 << keys[index] % (1 << ROW_BITS)
                index += 1
            while place >= strip_start + width:
                self.text.put(ord("z"))
                strip_start += width
                end = strip_start
            if place > end:
                self._put_gap(place - end)
            self.text.put(cython.cast(cython.p_char, _DIGITS)[digit])
            end = place + 1
        return 0 if count else self.text.put(ord("0"))

    def _put_gap(self, width: uint64_t) -> cython.int:
        while width >= _SHORTEST_Y_GAP:
            part: uint64_t = min(width, _LONGEST_GAP)
            self.text.put(ord("y"))
            self.text.put(cython.cast(cython.p_char, _DIGITS)[part - _SHORTEST_Y_GAP])
            width -= part
        return self.text.put(cython.cast(cython.p_char, _SHORT_GAPS)[width - 1]) if width else 0


def _sorted(
    keys: cython.pointer[uint64_t], spare: cython.pointer[uint64_t], count: cython.size_t, greatest: uint64_t
) -> cython.pointer[uint64_t]:
    """Whichever array holds the keys once they are sorted by place, a byte at a time, up to `greatest`."""
    starts = cython.declare(cython.size_t[257])
    shift: cython.int = ROW_BITS
    index: cython.size_t
    while greatest:
        used: cython.size_t = 256 if greatest >> 8 else greatest + 1
        memset(starts, 0, (used + 1) * cython.sizeof(cython.size_t))
        for index in range(count):
            starts[(keys[index] >> shift & 255) + 1] += 1
        for index in range(used):
            starts[index + 1] += starts[index]
        for index in range(count):
            byte: cython.size_t = keys[index] >> shift & 255
            spare[starts[byte]] = keys[index]
            starts[byte] += 1
        keys, spare = spare, keys
        greatest, shift = greatest >> 8, shift + 8
    return keys
