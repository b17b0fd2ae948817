"""Telling chaos from order: how many of the things that happen in tiles have happened before, anywhere."""

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.kernel.tile import TILE_SIDE, Job
from cython.cimports.hashlife.core.platform import scattered, scrambled, trailing_zeros
from cython.cimports.hashlife.core.tiles.layout import Sheet, occupied_cells
from cython.cimports.hashlife.core.tiles.sheets import Sheets
from cython.cimports.hashlife.core.tiles.variety import LEAST_RARITY, SAMPLES_IN_A_ROUND, SEEN_COUNT
from cython.cimports.libc.stdint import UINT32_MAX, uint32_t, uint64_t
from cython.cimports.libc.string import memset


class Variety:
    """Counts of the jobs that were sampled, and of those whose change to their tile was new.

    The same tiles are sampled in every round, so a machine is seen to repeat as soon as its period is over.
    """

    def __init__(self) -> None:
        self.sample_count = self.new_count = 0
        self._seen = Buffer()
        memset(
            self._seen.extend(SEEN_COUNT * cython.sizeof(uint32_t)), 0, SEEN_COUNT * cython.sizeof(uint32_t)
        )

    def sample(self, sheets: Sheets, job_count: uint32_t) -> cython.void:
        """Look at some of the jobs of the round that has just been taken."""
        seen = cython.cast(cython.pointer[uint32_t], self._seen.start)
        rarity: uint32_t = max(job_count // SAMPLES_IN_A_ROUND, cython.cast(uint32_t, LEAST_RARITY))
        limit: uint32_t = UINT32_MAX // rarity
        index: uint32_t
        for index in range(job_count):
            job: cython.pointer[Job] = sheets.jobs + index
            if scattered(job.tile) < limit and job.changes[1]:
                signature: uint64_t = _signature(sheets.now, sheets.before, job)
                self.sample_count += 1
                self.new_count += seen[signature % SEEN_COUNT] != signature >> 32
                seen[signature % SEEN_COUNT] = signature >> 32


def _signature(now: Sheet, before: Sheet, job: cython.pointer[Job]) -> uint64_t:
    """A hash of the cells that the round has changed in a tile, which is the same wherever they are."""
    signature: uint64_t = 0
    last_column: cython.int = 0
    row: cython.int
    for row in range(TILE_SIDE):
        changed: uint64_t = occupied_cells(now, job.tile, row) ^ occupied_cells(before, job.tile, row)
        if changed:
            column: cython.int = trailing_zeros(changed)
            place: uint64_t = column - last_column if signature else 0
            signature = scrambled(signature + (changed >> column) + (place << 56))
            last_column = column
    return signature
