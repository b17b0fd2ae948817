"""Streams: holding gliders outside the tree while nothing can reach them.

Where streams of gliders pass each other, HashLife makes nodes for every pairing, although nothing happens.
Here the pattern is a tree, the *residue*, and a list of gliders *outside* it, whose places are a matter of
arithmetic. Time goes in *epochs* of T generations, a whole number of ticks (see gliders.py). Before each:

1. The residue is scanned. Its gliders are recorded, and its other cells, the *sources*, are put in boxes.
2. While two recorded gliders would meet in the epoch, one is dropped: it is put in the residue, as a source.
3. A recorded glider is *wanted* if the box that it sweeps in the last tick is nearer to a source's box than
   T - 1 + CLEARANCE. Wanted gliders are put in the residue, and all others are taken out.

The caller then advances the residue by T, all at once or in parts.

Why it is exact
---------------

A distance is the larger of those in x and in y. Sets of cells that are 3 or more apart have no neighbour in
common, so each has the next generation that it would have alone. That 3 is CLEARANCE.

Gliders that do not meet have corners more than NEAR = 5 apart. Their swept boxes are 4 wide, so their cells
are at least 3 apart. After step 2, then, any set of the recorded gliders would fly freely if it were alone.

After step 3 the residue is the wanted gliders and the sources. Compare it with the wanted gliders alone. The
two differ only at the sources, and a difference spreads by at most one cell a generation. So t generations
on, each cell of the residue belongs to a wanted glider that flies freely, or is within t of a source.

An outside glider is at least 3 from cells of the first kind, since it meets no wanted glider. In the last
tick it is at least T - 1 + 3 from the sources, and t is at most T - 1, so it is at least 3 from the second
kind. A tick earlier it was at most 1 nearer to the sources, while t was 4 less, and so on back to the start.

So at each generation of the epoch the residue and the outside gliders have the next generation that each
would have alone, and by induction the pattern is always their union. Nothing here needs a recorded glider to
be alone in the residue, or a box to be tight: those only keep the residue small.
"""

import cython
from cython.cimports.hashlife.core.box import Box, around
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.store.reservation import Reservation
from cython.cimports.hashlife.core.streams.gliders import SWEPT_SIDE, TICK, Glider, swept_box
from cython.cimports.hashlife.core.streams.heeding import heed
from cython.cimports.hashlife.core.streams.records import (
    BYTES_PER_RECORD,
    INSIDE,
    NO_RECORD,
    OUTSIDE,
    STAYING,
    Record,
    Records,
)
from cython.cimports.hashlife.core.streams.scan import Scanner
from cython.cimports.hashlife.core.streams.snapshot import GliderList, Snapshot
from cython.cimports.hashlife.core.streams.toggling import toggled
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import int64_t, uint32_t

from hashlife._support.cancelling import Check
from hashlife.core.tree.shifting import shift

NEAR = 5
CLEARANCE = 3

# Places are 64-bit, and the records add up four of them. A tree that is larger than FAR_LEVEL is moved to the
# origin, which leaves it room to grow.
MAX_RESIDUE_LEVEL = 59
FAR_LEVEL = 56

# The parts of `cost`, as profiles show them. To record, toggle or drop a glider costs one node besides.
EPOCH_COST = 100
VISITS_PER_NODE = 3
LOOKS_PER_NODE = 100


class Streams:
    """A pattern of B3/S23, as a residue and the gliders outside it. After any exception it is of no use."""

    def __init__(self, tree: Tree) -> None:
        self._origin = tree.bounds[:2] if tree.level > FAR_LEVEL else (0, 0)
        self.residue = shift(tree, -self._origin[0], -self._origin[1])
        self._scanner, self._records = Scanner(tree.store), Records(NEAR)
        self._inside = Buffer()  # the numbers of the records that are in the residue
        self._reservation = Reservation(tree.store)

    @property
    def outside_count(self) -> int:
        return self._records.count - self._inside.size // cython.sizeof(uint32_t)

    @property
    def cost(self) -> int:
        """What all the bookkeeping has cost, as so many nodes that the recursion could have worked out."""
        return (
            EPOCH_COST * self._epoch_count
            + self._scanner.visit_count // VISITS_PER_NODE
            + self._records.look_count() // LOOKS_PER_NODE
            + self._change_count
            + self._drop_count
        )

    def begin_epoch(self, length: int, check: Check) -> bool:
        """Whether an epoch of `length` generations has begun. If not, nothing has changed.

        It does not begin if the cap has no room for the records, or the pattern is too wide for 64 bits. The
        last one must be over, and `length` a multiple of 4.
        """
        tick: int64_t = self._generation // TICK
        end: int64_t = tick + length // TICK
        zone_level: cython.int = length.bit_length() - 1
        room = self._reservation.max_size() * cython.sizeof(Glider) // BYTES_PER_RECORD
        if self.residue.level > MAX_RESIDUE_LEVEL:
            return False
        if not self._scanner.scan(self.residue, zone_level, tick, room, check):
            return False
        new_bytes = self._scanner.gliders.size // cython.sizeof(Glider) * BYTES_PER_RECORD
        if not self._reservation.resize(self._size_in_bytes() + new_bytes, check):
            return False
        self._toggles, self._outside = Buffer(), None
        self._epoch_count += 1
        self._record_gliders(tick, check)
        self._drop_meeting_gliders(tick, end, zone_level, check)
        self._mark_wanted_gliders(length, end, check)
        self.residue = toggled(self.residue, self._toggles, self._generation, check)
        self._toggles, self._scanner.gliders, self.generations_left = None, Buffer(), length
        self._reservation.resize(self._size_in_bytes(), check)
        return True

    def go_on_from(self, residue: Tree, generations: int) -> None:
        """Take the residue as it is after so many more generations, which are at most `generations_left`."""
        self.residue = residue
        self._generation += generations
        self.generations_left -= generations

    def snapshot(self) -> Snapshot:
        """The pattern as it is now."""
        number: cython.size_t
        if self._outside is None:
            outside: GliderList = GliderList(self.residue.store, self.outside_count)
            for number in range(self._records.limit()):
                if self._records.at(number).whereabouts == OUTSIDE:
                    outside.append(self._records.at(number).glider)
            self._outside = outside
        return Snapshot(self.residue, self._outside, self._generation, self._origin)

    def _size_in_bytes(self) -> cython.size_t:
        return self._scanner.size_in_bytes() + self._records.size_in_bytes() + self._inside.size

    def _record_gliders(self, tick: int64_t, check: Check) -> cython.int:
        """Step 1. A glider that was in the residue and is not seen again has changed, or is in a box."""
        seen: cython.pointer[Glider] = cython.cast(cython.pointer[Glider], self._scanner.gliders.start)
        index: cython.size_t
        for index in range(self._scanner.gliders.size // cython.sizeof(Glider)):
            heed(index, 4096, check)
            number: int64_t = self._records.find(seen[index])
            if number == NO_RECORD:
                self._list_inside(self._records.add(seen[index], STAYING, tick))
                self._change_count += 1
            elif self._records.at(number).whereabouts == INSIDE:
                self._records.at(number).whereabouts = STAYING
        return self._keep_staying(forgetting=True)

    def _drop_meeting_gliders(
        self, tick: int64_t, end: int64_t, zone_level: cython.int, check: Check
    ) -> cython.int:
        """Step 2. The gliders of one zone share a box, since step 3 pays for each box."""
        sources: Buffer = self._scanner.sources
        box_of_zone: dict[tuple[int, int], int] = {}
        number: int64_t = self._records.next_to_meet(tick, end)
        while number != NO_RECORD:
            self._drop_count += 1
            heed(self._drop_count, 4096, check)
            source: Box = swept_box(self._records.at(number).glider, tick)
            zone = source.west >> zone_level, source.north >> zone_level
            offset: cython.size_t = box_of_zone.setdefault(zone, sources.size)
            if offset == sources.size:
                cython.cast(cython.pointer[Box], sources.extend(cython.sizeof(Box)))[0] = source
            box: cython.pointer[Box] = cython.cast(cython.pointer[Box], sources.start + offset)
            box[0] = around(box[0], source)
            if self._records.at(number).whereabouts == OUTSIDE:
                self._toggle(number)
            self._records.remove(number)
            number = self._records.next_to_meet(tick, end)
        return 0

    def _mark_wanted_gliders(self, length: int64_t, end: int64_t, check: Check) -> cython.int:
        """Step 3."""
        reach: int64_t = length - 2 + CLEARANCE  # the greatest distance at which a glider is wanted
        behind: int64_t = reach + SWEPT_SIDE - 1
        wanted: Buffer = Buffer()
        source: cython.size_t
        index: cython.size_t
        for source in range(self._scanner.sources.size // cython.sizeof(Box)):
            heed(source, 64, check)
            box: Box = cython.cast(cython.pointer[Box], self._scanner.sources.start)[source]
            corners: Box = Box(box.west - behind, box.north - behind, box.east + reach, box.south + reach)
            wanted.size = 0
            self._records.list_in(corners, end - 1, wanted)
            for index in range(wanted.size // cython.sizeof(uint32_t)):
                number: uint32_t = cython.cast(cython.pointer[uint32_t], wanted.start)[index]
                if self._records.at(number).whereabouts == OUTSIDE:
                    self._toggle(number)
                    self._list_inside(number)
                self._records.at(number).whereabouts = STAYING
        return self._keep_staying(forgetting=False)

    def _keep_staying(self, forgetting: cython.bint) -> cython.int:
        """Keep in the residue the gliders that are marked as staying. Forget the others, or take them out."""
        numbers: cython.pointer[uint32_t] = cython.cast(cython.pointer[uint32_t], self._inside.start)
        kept: cython.size_t = 0
        index: cython.size_t
        for index in range(self._inside.size // cython.sizeof(uint32_t)):
            record: cython.pointer[Record] = self._records.at(numbers[index])
            if record.whereabouts == STAYING:
                record.whereabouts, numbers[kept] = INSIDE, numbers[index]
                kept += 1
            elif record.whereabouts == INSIDE and forgetting:
                self._records.remove(numbers[index])
            elif record.whereabouts == INSIDE:
                record.whereabouts = OUTSIDE
                self._toggle(numbers[index])
        self._inside.size = kept * cython.sizeof(uint32_t)
        return 0

    def _toggle(self, number: uint32_t) -> cython.int:
        glider: Glider = self._records.at(number).glider
        cython.cast(cython.pointer[Glider], self._toggles.extend(cython.sizeof(Glider)))[0] = glider
        self._change_count += 1
        return 0

    def _list_inside(self, number: uint32_t) -> cython.int:
        cython.cast(cython.pointer[uint32_t], self._inside.extend(cython.sizeof(uint32_t)))[0] = number
        return 0
