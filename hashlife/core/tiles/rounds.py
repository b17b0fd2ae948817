"""Advancing the tiles, by a round of 1 to 6 generations at a time."""

import cython
from cython.cimports.hashlife.core.kernel.circuit import Circuit
from cython.cimports.hashlife.core.kernel.tile import MARGIN, Job, is_at_edge, own_bits
from cython.cimports.hashlife.core.platform import prefetch
from cython.cimports.hashlife.core.tiles.joins import Joins
from cython.cimports.hashlife.core.tiles.layout import is_in_use
from cython.cimports.hashlife.core.tiles.sheets import Sheets
from cython.cimports.hashlife.core.tiles.threads import Helpers
from cython.cimports.hashlife.core.tiles.waking import keep_on_grid, take_jobs, wake, wake_all
from cython.cimports.libc.stdint import uint32_t


class Rounds:
    """The rounds of sheets under a circuit. `joins` is None on the open plane, and empty within walls."""

    def __init__(self, sheets: Sheets, circuit: Circuit, joins: Joins | None) -> None:
        self.sheets, self.circuit, self.helpers = sheets, circuit, Helpers(circuit)
        self._has_grid, self._joins = joins is not None, Joins(()) if joins is None else joins
        self._round.wiring = cython.address(circuit.wiring)
        self._round.has_walls = self._has_grid and not self._joins.count

    def begin(self) -> cython.int:
        """Start from the cells that have been laid on the present sheet, in the circuit's first phase."""
        self._round.phase = self._round.generations = self.job_count = 0
        tile: uint32_t
        for tile in range(1, self.sheets.now.count if self._joins.count else 0):
            if is_in_use(self.sheets.now, tile) and is_at_edge(self.sheets.now.headers + tile):
                self._joins.copy_from(self.sheets, tile, own_bits(), MARGIN)
        return 0

    def take(self, generations: cython.int) -> cython.int:
        """Take one round. After a NoRoomError the cells are as they were, and no round can follow."""
        self._wake(generations)
        self.sheets.sweep_if_due()
        count: uint32_t = take_jobs(self.sheets)
        self.job_count = keep_on_grid(self.sheets, count) if self._has_grid else count
        self._round.generations, self._round.headers = generations, self.sheets.now.headers
        self._round.source, self._round.target = self.sheets.now.rows, self.sheets.before.rows
        self.helpers.do(self._round, self.sheets.jobs, self.job_count)
        self.sheets.swap()
        self._round.phase = (self._round.phase + generations) % 2
        return 0

    def is_asleep(self, generations: cython.int) -> cython.bint:
        """Whether any two more rounds of this length are known to change nothing."""
        return not self.job_count and generations == self._round.generations and not self._rounds_without_past

    def _wake(self, generations: cython.int) -> cython.int:
        """Wake what the last round's changes can reach in a round of this length, across joins too."""
        index: uint32_t
        for index in range(self.job_count):
            job: Job = self.sheets.jobs[index]
            prefetch(self.sheets.now.headers + self.sheets.jobs[min(index + 8, self.job_count - 1)].tile)
            wake(self.sheets, job.tile, job.changes, generations)
            if self._joins.count and job.changes[1] and is_at_edge(self.sheets.now.headers + job.tile):
                self._joins.copy_from(self.sheets, job.tile, job.changes[1], generations)
        if generations != self._round.generations:
            self._rounds_without_past = 2
        if self._rounds_without_past:
            self._rounds_without_past -= 1
            wake_all(self.sheets, generations)
        return 0
