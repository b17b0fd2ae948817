"""Fitting an axis of the unbounded plane into 64 bits, by shortening its long empty stretches."""

from bisect import bisect_right
from collections.abc import Iterable

BLOCK_LEVEL = 36
"""Stretches are measured in blocks of 2 to this power."""

MAX_TRAVEL = 2 ** (BLOCK_LEVEL - 2)
"""How far cells may spread before the axis must be laid out afresh, lest distant parts meet."""


class Axis:
    """An axis on which these blocks have cells. Block 0 starts at the plane's place `start`.

    Places on the tiles differ from those on the plane by an offset, which changes only in the middle of two
    empty blocks. So the parts keep their order, and cannot meet on either.
    """

    def __init__(self, blocks: Iterable[int], start: int, padding: int) -> None:
        self._block_offsets: dict[int, int] = {}
        self._boundaries: list[int] = []
        self._offsets: list[int] = []
        place, last = 0, None
        for block in sorted(set(blocks)):
            place += 0 if last is None else min(block - last, 3)
            offset = self._block_offsets[block] = (block - place << BLOCK_LEVEL) + start - padding
            if offset not in self._offsets[-1:]:
                self._boundaries.append(place - 1 << BLOCK_LEVEL)
                self._offsets.append(offset)
            last = block

    def offset_of_block(self, block: int) -> int:
        """What to take from a place in this block of the plane, to have its place on the tiles."""
        return self._block_offsets[block]

    def offset_at(self, place: int) -> int:
        """What to add to a place on the tiles, to have its place on the plane."""
        return self._offsets[bisect_right(self._boundaries, place) - 1]
