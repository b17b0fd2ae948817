"""A sorted set of record numbers, each under a pair of coordinates."""

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.streams.ordered_index import (
    BLOCK_ENTRIES,
    LOOKS_PER_BISECTION,
    Block,
    Entry,
)
from cython.cimports.libc.stdint import INT64_MAX, int64_t
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy, memmove

from hashlife._support.errors import out_of_memory


@cython.no_gc  # or the cycle collector would clear `_blocks` before __dealloc__ has freed their entries
@cython.cclass
class OrderedIndex:
    """Entries in order of `major`, `minor` and `record`, in a sorted list of sorted blocks.

    The last block's limit is above every entry, and it is the only one that may be empty.
    """

    def __init__(self) -> None:
        self._blocks = Buffer()
        self._blocks.reserve(cython.sizeof(Block))
        last: Block = Block(Entry(INT64_MAX, 0, 0), _new_entries(), 0)
        cython.cast(cython.pointer[Block], self._blocks.extend(cython.sizeof(Block)))[0] = last

    def __dealloc__(self) -> None:
        index: cython.size_t
        if self._blocks is not None:
            for index in range(self._blocks.size // cython.sizeof(Block)):
                free(cython.cast(cython.pointer[Block], self._blocks.start)[index].entries)

    def size_in_bytes(self) -> cython.size_t:
        block_count: cython.size_t = self._blocks.size // cython.sizeof(Block)
        return block_count * (cython.sizeof(Block) + BLOCK_ENTRIES * cython.sizeof(Entry))

    def add(self, entry: Entry) -> cython.int:
        self._move_to(entry)
        if self._block.count == BLOCK_ENTRIES:
            self._split()
            self._move_to(entry)
        place: cython.pointer[Entry] = self._block.entries + self._position
        memmove(place + 1, place, (self._block.count - self._position) * cython.sizeof(Entry))
        place[0] = entry
        self._block.count += 1
        return 0

    def remove(self, entry: Entry) -> cython.void:
        """Take out an entry that is there."""
        self._move_to(entry)
        block: cython.pointer[Block] = self._block
        place: cython.pointer[Entry] = block.entries + self._position
        block.count -= 1
        memmove(place, place + 1, (block.count - self._position) * cython.sizeof(Entry))
        if not block.count and block + 1 < self._end():
            free(block.entries)
            memmove(block, block + 1, (self._end() - block - 1) * cython.sizeof(Block))
            self._blocks.size -= cython.sizeof(Block)

    def seek(self, major: int64_t, minor: int64_t) -> cython.pointer[Entry]:
        """The first entry from (major, minor) on, or NULL."""
        self._move_to(Entry(major, minor, 0))
        return self._at_cursor()

    def next(self) -> cython.pointer[Entry]:
        """The entry after the one that was given last, or NULL. The index must not have changed since."""
        self._position, self.look_count = self._position + 1, self.look_count + 1
        return self._at_cursor()

    def _move_to(self, entry: Entry) -> cython.void:
        """Put the cursor where an entry is, or would be."""
        block: cython.pointer[Block] = cython.cast(cython.pointer[Block], self._blocks.start)
        count: cython.size_t = self._end() - block
        last: cython.pointer[Block] = block + min(self._last_number, count - 1)
        if not _is_lower(cython.address(last.limit), cython.address(entry)) and (
            last == block or _is_lower(cython.address((last - 1).limit), cython.address(entry))
        ):  # gliders mostly come in order along a stream
            block, count = last, 1
        while count > 1:
            block += (
                count // 2 * _is_lower(cython.address(block[count // 2 - 1].limit), cython.address(entry))
            )
            count -= count // 2
        self._last_number = block - cython.cast(cython.pointer[Block], self._blocks.start)
        place: cython.pointer[Entry] = block.entries
        count = block.count + 1
        while count > 1:
            place += count // 2 * _is_lower(place + count // 2 - 1, cython.address(entry))
            count -= count // 2
        self._block, self._position = block, place - block.entries
        self.look_count += LOOKS_PER_BISECTION

    def _at_cursor(self) -> cython.pointer[Entry]:
        while self._position == self._block.count:
            if self._block + 1 == self._end():
                return cython.NULL
            self._block, self._position = self._block + 1, 0
        return self._block.entries + self._position

    def _split(self) -> cython.int:
        """Halve the full block at the cursor."""
        number: cython.size_t = self._block - cython.cast(cython.pointer[Block], self._blocks.start)
        self._blocks.reserve(self._blocks.size + cython.sizeof(Block))
        entries: cython.pointer[Entry] = _new_entries()
        self._blocks.extend(cython.sizeof(Block))
        block: cython.pointer[Block] = cython.cast(cython.pointer[Block], self._blocks.start) + number
        half: cython.int = BLOCK_ENTRIES // 2
        memmove(block + 1, block, (self._end() - block - 1) * cython.sizeof(Block))
        memcpy(entries, block.entries + half, half * cython.sizeof(Entry))
        block[0].limit, block[0].count = block.entries[half - 1], half
        block[1].entries, block[1].count = entries, half
        return 0

    def _end(self) -> cython.pointer[Block]:
        return cython.cast(cython.pointer[Block], self._blocks.start + self._blocks.size)


def _is_lower(left: cython.pointer[Entry], right: cython.pointer[Entry]) -> cython.bint:
    if left.major != right.major:
        return left.major < right.major
    return left.minor < right.minor if left.minor != right.minor else left.record < right.record


def _new_entries() -> cython.pointer[Entry]:
    entries: cython.p_void = malloc(BLOCK_ENTRIES * cython.sizeof(Entry))
    if not entries:
        raise out_of_memory()
    return cython.cast(cython.pointer[Entry], entries)
