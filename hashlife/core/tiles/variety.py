"""Telling chaos from order: how many of the things that happen in tiles have happened before, anywhere."""

import cython
from cython.cimports.hashlife.core.kernel.tile import TILE_SIDE, Job
from cython.cimports.hashlife.core.platform import mix, trailing_zeros
from cython.cimports.hashlife.core.tiles.layout import Sheet, occupied_cells
from cython.cimports.hashlife.core.tiles.sheets import Sheets
from cython.cimports.hashlife.core.tiles.variety import JOBS_TO_A_SAMPLE, SEEN_COUNT
from cython.cimports.libc.stdint import uint32_t, uint64_t


class Variety:
    """Counts of the jobs that were sampled, and of those whose change to their tile was new."""

    def __init__(self) -> None:
        self.sample_count = self.new_count = 0

    def sample(self, sheets: Sheets, job_count: uint32_t) -> cython.void:
        """Look at some of the jobs of the round that has just been taken."""
        while self._next_job < job_count:
            if sheets.jobs[self._next_job].changes[1]:
                signature: uint64_t = _signature(sheets.now, sheets.before, sheets.jobs + self._next_job)
                self.sample_count += 1
                self.new_count += self._seen[signature % SEEN_COUNT] != signature >> 32
                self._seen[signature % SEEN_COUNT] = signature >> 32
            self._next_job += JOBS_TO_A_SAMPLE
        self._next_job -= job_count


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
            signature = mix(signature + (changed >> column) + (place << 56), 0x5851F42D4C957F2D)
            last_column = column
    return signature
