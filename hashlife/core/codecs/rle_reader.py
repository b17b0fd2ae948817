"""The body of an RLE file, to a tree.

In a dense pattern the next symbol cannot be foreseen, so a loop that branches on it waits for the processor
at almost every byte. Short runs of two states are therefore read by table, a block of bytes at a time. A byte
and the one after it say which cells it adds: a letter adds one, and a digit adds the rest of the letter's
run. No block depends on an earlier one, and any that holds something else is left to the general loop.
"""

from collections.abc import Callable, Iterable, Mapping

import cython
from cython.cimports.hashlife.core.cells.builder import Builder
from cython.cimports.hashlife.core.codecs.rle_reader import (
    BLOCK_BYTES,
    MAX_PAUSE_BYTES,
    SEGMENT_WORDS,
    Segment,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint32_t, uint64_t

from hashlife._support.errors import LimitError
from hashlife._support.limits import MAX_COUNT_DIGITS, MAX_EXPANDED_CELLS
from hashlife.core.codecs.errors import RefusedStateError, character_at, fault_at, line_at

COUNT_LIMIT = cython.declare(uint64_t, 10**MAX_COUNT_DIGITS)
CELL_LIMIT = cython.declare(uint64_t, MAX_EXPANDED_CELLS)
POSITION_LIMIT = cython.declare(uint64_t, 2**62)
LONG_RUN = cython.declare(uint64_t, 1024)

# For each pair of bytes, what the first adds, or 0 if it is for the general loop. The four bytes of an entry
# are, from the lowest: the number of cells, how many of them are alive, a 1, and the cells themselves. So the
# sum of a block's entries gives its totals, and shows whether all its pairs were known.
_ADDED_BY = cython.declare(uint32_t[65536])


def _fill_table() -> cython.void:
    letters = {"b": 0, ".": 0, "o": 1, "A": 1}
    for following in "0123456789bo.A$ \r\n":
        added = dict.fromkeys(" \r\n", (0, 0)) | {letter: (1, state) for letter, state in letters.items()}
        if following in letters:
            added |= {str(length + 1): (length, letters[following]) for length in range(9)}
        for symbol, (length, state) in added.items():
            cells = state * ((1 << length) - 1)
            pair = ord(symbol) | ord(following) << 8
            _ADDED_BY[pair] = length | state * length << 8 | 1 << 16 | cells << 24


_fill_table()


def read_rle(
    store: Store,
    data: bytes,
    start: int,
    x: int,
    y: int,
    states: Mapping[int, int],
    more: Callable[[], Iterable[bytes]] = tuple,
) -> tuple[Tree, int]:
    """The tree in the text from `start` to "!" or the end, and where it stopped. Its first cell is at (x, y).

    `states` maps each state that the file may use to the one to store.

    A body that is too long to hold goes on in the pieces that `more` gives, each cut after a whole run. It
    may be called again, even before its last pieces were all taken. The line of an error, and the place where
    the reading stopped, are then counted from the start of a piece.
    """

    def read(builder: Builder | None, validate: Callable[[], object] | None) -> int:
        reader: _Reader = _Reader(builder, states, validate)
        end = reader.read(data, start)
        for piece in more():
            end = reader.read(piece, 0)
        return end

    def make() -> tuple[Tree, int]:
        builder: Builder = Builder(store, x, y, max(states.values()))
        end = read(builder, lambda: read(None, None))
        return builder.finish(), end

    return store.build(make)


class _Reader:
    """One pass over a body. With no builder, it only looks for errors.

    `validate` is called before the first long run is painted, to look for them in the whole body.
    """

    def __init__(
        self, builder: Builder | None, states: Mapping[int, int], validate: Callable[[], object] | None
    ) -> None:
        self._builder, self._validate = builder, validate
        self._x = self._left = 0 if builder is None else builder.left
        self._y = 0 if builder is None else builder.top
        self._total = 0
        for state in range(256):
            self._states[state] = states.get(state, -1)

    def read(self, data: bytes, offset: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Paint the runs from `offset` on, and give the place of the "!" or the end."""
        self._data = data
        self._text, self._size = data, len(data)
        text: cython.pointer[cython.const[cython.uchar]] = self._text
        builder: Builder = self._builder
        x: uint64_t = self._x
        y: uint64_t = self._y
        total: uint64_t = self._total
        count: uint64_t = 0
        segment = cython.declare(Segment)
        has_plain_states: cython.bint = self._states[0] == 0 and self._states[1] == 1
        next_segment: cython.Py_ssize_t = offset if has_plain_states else self._size
        pause: cython.Py_ssize_t = BLOCK_BYTES
        # Cells in state 1 gather in a word of the row, which is painted when a run falls outside it.
        word: uint64_t = 0
        word_column: uint64_t = 0
        word_y: uint64_t = 0
        state: cython.int
        while offset < self._size:
            # Close to a limit, it is left to the general loop to find the very run that passes it.
            if offset >= next_segment and not count and _has_room_for_segment(x, total):
                _read_segment(cython.address(segment), text + offset, self._size - offset, x & 31)
                if segment.live_count and builder is not None:
                    _paint_segment(builder, cython.address(segment), x, y)
                offset, x, total = (
                    offset + segment.byte_count,
                    x + segment.cell_count,
                    total + segment.live_count,
                )
                # Tries that read little, as in a sparse pattern, cost more than they save.
                pause = (
                    BLOCK_BYTES if segment.byte_count > 2 * BLOCK_BYTES else min(2 * pause, MAX_PAUSE_BYTES)
                )
                next_segment = offset + pause
                continue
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
                x, y = self._left, y + length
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
            if length > LONG_RUN and self._validate is not None:
                # A small file may spell a huge pattern: find out before spending memory on it.
                self._validate()
                self._validate = None
            builder.paint_run(x - length, y, length, state)
        _paint_word(builder, word_column, word_y, word)
        self._x, self._y, self._total = x, y, total
        return offset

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


def _has_room_for_segment(x: uint64_t, total: uint64_t) -> cython.bint:
    return x + 64 * SEGMENT_WORDS < POSITION_LIMIT and total + 64 * SEGMENT_WORDS <= CELL_LIMIT


def _read_segment(
    segment: cython.pointer[Segment],
    text: cython.pointer[cython.const[cython.uchar]],
    size: cython.Py_ssize_t,
    first_bit: uint64_t,
) -> cython.void:
    """Fill a segment from `first_bit` on, for as long as the text is blocks of short runs."""
    position: uint64_t = first_bit
    live_count: uint64_t = 0
    offset: cython.Py_ssize_t = 0
    index: cython.int
    segment.words[0] = 0
    while offset + BLOCK_BYTES < size and position < 64 * (SEGMENT_WORDS - 1):
        cells: uint64_t = 0  # at most 36, from four runs of 9
        sums: uint32_t = 0
        for index in range(BLOCK_BYTES):
            entry: uint32_t = _ADDED_BY[_pair_at(text + offset + index)]
            cells |= cython.cast(uint64_t, entry >> 24) << (sums & 63)
            sums += entry
        if sums >> 16 & 255 != BLOCK_BYTES:
            break
        segment.words[position >> 6] |= cells << (position & 63)
        # Two shifts, as one of 64 would be undefined.
        segment.words[(position >> 6) + 1] = cells >> 1 >> (63 - (position & 63))
        offset, position = offset + BLOCK_BYTES, position + (sums & 255)
        live_count += sums >> 8 & 255
    segment.byte_count, segment.cell_count, segment.live_count = offset, position - first_bit, live_count


def _pair_at(text: cython.pointer[cython.const[cython.uchar]]) -> cython.size_t:
    return text[0] | text[1] << 8


def _paint_segment(
    builder: Builder, segment: cython.pointer[Segment], x: uint64_t, y: uint64_t
) -> cython.int:
    index: uint64_t
    for index in range(((x & 31) + segment.cell_count + 63) >> 6):
        _paint_word(builder, (x >> 5) + 2 * index, y, segment.words[index])
    return 0


def _paint_word(builder: Builder, column: uint64_t, y: uint64_t, word: uint64_t) -> cython.int:
    if cython.cast(uint32_t, word):
        builder.paint(column, y, cython.cast(uint32_t, word), 1)
    if word >> 32:
        builder.paint(column + 1, y, word >> 32, 1)
    return 0


def _is_blank(character: cython.uchar) -> cython.bint:
    return character == ord(" ") or ord("\t") <= character <= ord("\r")
