"""The body of an RLE file, to a tree."""

from collections.abc import Mapping

import cython
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.builder import Builder
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint32_t, uint64_t

from hashlife._support.errors import LimitError
from hashlife._support.limits import MAX_COUNT_DIGITS, MAX_EXPANDED_CELLS
from hashlife.core.codecs.errors import RefusedStateError, character_at, fault_at, line_at

COUNT_LIMIT = cython.declare(uint64_t, 10**MAX_COUNT_DIGITS)
CELL_LIMIT = cython.declare(uint64_t, MAX_EXPANDED_CELLS)
POSITION_LIMIT = cython.declare(uint64_t, 2**62)
LONG_RUN = cython.declare(uint64_t, 1024)


def read_rle(
    store: Store, data: bytes, start: int, x: int, y: int, states: Mapping[int, int]
) -> tuple[Tree, int]:
    """The tree in the text from `start` to "!" or the end, and where it stopped. Its first cell is at (x, y).

    `states` maps each state that the file may use to the one to store.
    """
    reader: _Reader = _Reader(data, start, states)

    def make() -> Tree:
        builder: Builder = Builder(store, x, y, max(states.values()))
        reader.read(builder)
        return builder.finish()

    return store.build(make), reader.end


class _Reader:
    def __init__(self, data: bytes, start: int, states: Mapping[int, int]) -> None:
        self._data = data
        self._text, self._start, self._size = data, start, len(data)
        self._counted = False
        self.end = 0
        for state in range(256):
            self._states[state] = states.get(state, -1)

    def read(self, builder: Builder | None) -> cython.int:
        """Paint the body. With no builder, only check it."""
        text: cython.pointer[cython.const[cython.uchar]] = self._text
        offset: cython.Py_ssize_t = self._start
        left: uint64_t = 0 if builder is None else builder.left
        y: uint64_t = 0 if builder is None else builder.top
        x: uint64_t = left
        count: uint64_t = 0
        total: uint64_t = 0
        # Cells in state 1 gather in a word of the row, which is painted when a run falls outside it.
        word: uint64_t = 0
        word_column: uint64_t = 0
        word_y: uint64_t = 0
        state: cython.int
        while offset < self._size:
            character: cython.uchar = text[offset]
            if ord("0") <= character <= ord("9"):
                count = 10 * count + (character - ord("0"))
                if count >= COUNT_LIMIT:
                    raise self._beyond(offset, f"a count can have at most {MAX_COUNT_DIGITS} digits")
                offset += 1
                continue
            if character == ord("b") or character == ord("o"):
                state = self._states[character == ord("o")]
            elif character == ord("$"):
                state = -1
            elif character == ord("!"):
                break
            elif self._next_symbol(offset) != offset:
                offset = self._next_symbol(offset)
                continue
            else:
                symbol_end: cython.Py_ssize_t = offset
                state = self._state(cython.address(symbol_end))
                offset = symbol_end

            length: uint64_t = count + (count == 0)
            if state < 0:
                x, y = left, y + length
            else:
                x += length
            if x | y >= POSITION_LIMIT:
                raise self._beyond(offset, "RLE can span at most 2^62 cells each way")
            count, offset = 0, offset + 1
            if state <= 0:
                continue

            total += length
            if total > CELL_LIMIT:
                raise self._beyond(offset - 1, f"RLE can hold at most {MAX_EXPANDED_CELLS:,} live cells")
            if builder is None:
                continue
            if state == 1 and length <= 32:
                if (x - length) >> 5 != word_column or y != word_y:
                    _paint_word(builder, word_column, word_y, word)
                    word, word_column, word_y = 0, (x - length) >> 5, y
                word |= ((cython.cast(uint64_t, 1) << length) - 1) << ((x - length) & 31)
                continue
            if length > LONG_RUN and not self._counted:
                # A small file may spell a huge pattern: find out before spending memory on it.
                self._counted = True
                self.read(None)
            builder.paint_run(x - length, y, length, state)
        _paint_word(builder, word_column, word_y, word)
        self.end = offset
        return 0

    def _next_symbol(self, offset: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """The offset after any white space and comment lines."""
        while offset < self._size:
            if self._text[offset] == ord("#") and self._starts_line(offset):
                while offset < self._size and self._text[offset] != ord("\n"):
                    offset += 1
            elif _is_blank(self._text[offset]):
                offset += 1
            else:
                break
        return offset

    def _starts_line(self, offset: cython.Py_ssize_t) -> cython.bint:
        while offset and self._text[offset - 1] != ord("\n"):
            offset -= 1
            if not _is_blank(self._text[offset]):
                return False
        return True

    def _state(self, offset: cython.pointer[cython.Py_ssize_t]) -> cython.int:
        """The stored state of the symbol at `offset`, which moves to that symbol's last letter."""
        letter: cython.uchar = self._text[offset[0]]
        state: cython.int
        if letter == ord("."):
            state = 0
        elif ord("A") <= letter <= ord("X"):
            state = letter - ord("A") + 1
        elif letter == ord("z"):  # synthesis files mark live cells with x, y and z
            state = 1
        elif ord("p") <= letter <= ord("y"):
            state = 1
            following: cython.Py_ssize_t = self._next_symbol(offset[0] + 1)
            if ord("A") <= self._text[following] <= ord("X"):  # bytes end in a NUL, so this can be read
                state = 24 * (letter - ord("p") + 1) + self._text[following] - ord("A") + 1
                offset[0] = following
        else:
            found = character_at(self._data, offset[0])
            raise fault_at(
                self._data, offset[0], f"expected a count, a cell such as b or o, $ or !, not {found}"
            )
        if state > 255 or self._states[state] < 0:
            raise RefusedStateError(state, line_at(self._data, offset[0]))
        return self._states[state]

    def _beyond(self, offset: int, limit: str) -> LimitError:
        return LimitError(f"line {line_at(self._data, offset)}: {limit}")


def _paint_word(builder: Builder, column: uint64_t, y: uint64_t, word: uint64_t) -> cython.int:
    if word:
        builder.paint(column, y, cython.cast(uint32_t, word), 1)
    if word >> 32:
        builder.paint(column + 1, y, word >> 32, 1)
    return 0


def _is_blank(character: cython.uchar) -> cython.bint:
    return character == ord(" ") or ord("\t") <= character <= ord("\r")
