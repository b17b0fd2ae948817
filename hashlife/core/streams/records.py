"""The recorded gliders: where they are, and when each first meets another.

Two gliders *meet* in a tick if the corners of their swept boxes are at most `near` apart both ways.

A glider is indexed by how far it has to go to reach each axis: X is -x if it flies east and x if west, and Y
likewise. So X and Y fall by one a tick in every direction, and each kind of pair has a number that never
changes and a gap that closes steadily. At tick n, with X and Y as they are at tick 0:

    pair                        never changes               gap
    both east, or both west     X - X'                      Y + Y' - 2n
    both north, or both south   Y - Y'                      X + X' - 2n
    head-on                     (X - Y) + (X' - Y')         (X + Y) + (X' + Y') - 4n

To meet, both must be within `near` of 0, or for a head-on pair within twice that. Each direction has an index
for each kind of pair, sorted by those two numbers, in which a glider's next partner is found by bisection.
Gliders of one direction keep their distance, so they meet always or never.
"""

import cython
from cython.cimports.hashlife.core.box import Box
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.streams.gliders import (
    NORTHWARD,
    WESTWARD,
    Glider,
    direction_of,
    x_speed,
    y_speed,
)
from cython.cimports.hashlife.core.streams.ordered_index import Entry, OrderedIndex
from cython.cimports.hashlife.core.streams.records import (
    BY_LANE,
    BY_X,
    BY_Y,
    NO_RECORD,
    NOWHERE,
    Key,
    Record,
    Whereabouts,
)
from cython.cimports.libc.stdint import INT64_MAX, INT64_MIN, int64_t, uint32_t, uint64_t

NEVER = cython.declare(int64_t, INT64_MAX)


class Records:
    """Gliders by number. A number is used again once its record has been removed."""

    def __init__(self, near: int) -> None:
        self._near = near
        self._records, self._first_free, self.count = Buffer(), NO_RECORD, 0
        self._indexes = [OrderedIndex() for _ in range(4 * 3)]
        self._by_due = OrderedIndex()

    def size_in_bytes(self) -> cython.size_t:
        size: cython.size_t = self._records.size + self._by_due.size_in_bytes()
        index: OrderedIndex
        for index in self._indexes:
            size += index.size_in_bytes()
        return size

    def look_count(self) -> uint64_t:
        """About how many entries of the indexes have been looked at."""
        count: uint64_t = self._by_due.look_count
        index: OrderedIndex
        for index in self._indexes:
            count += index.look_count
        return count

    def limit(self) -> cython.size_t:
        """A number above that of every record."""
        return self._records.size // cython.sizeof(Record)

    def at(self, number: cython.size_t) -> cython.pointer[Record]:
        """A record, until the next is added."""
        return cython.cast(cython.pointer[Record], self._records.start) + number

    def find(self, glider: Glider) -> int64_t:
        """The number of a glider's record, or NO_RECORD."""
        index: OrderedIndex = self._index(direction_of(glider.shape), BY_X)
        sought: Entry = _entry(glider, BY_X, 0)
        entry: cython.pointer[Entry] = index.seek(sought.major, sought.minor)
        while entry and entry.major == sought.major and entry.minor == sought.minor:
            if self.at(entry.record).glider.shape == glider.shape:
                return entry.record
            entry = index.next()
        return NO_RECORD

    def add(self, glider: Glider, whereabouts: Whereabouts, tick: int64_t) -> int64_t:
        """The number of a new record, whose meetings count from `tick` on."""
        number: int64_t = self._first_free
        if number == NO_RECORD:
            number = self.limit()
            self._records.extend(cython.sizeof(Record))
        else:
            self._first_free = self.at(number).due
        record: cython.pointer[Record] = self.at(number)
        record.glider = glider
        record.due, record.whereabouts = NEVER, whereabouts
        self.count += 1
        key: Key
        for key in (BY_X, BY_Y, BY_LANE):
            self._index(direction_of(glider.shape), key).add(_entry(glider, key, number))
        self._schedule(number, self._first_meeting(number, tick))
        return number

    def remove(self, number: uint32_t) -> cython.void:
        record: cython.pointer[Record] = self.at(number)
        key: Key
        for key in (BY_X, BY_Y, BY_LANE):
            self._index(direction_of(record.glider.shape), key).remove(_entry(record.glider, key, number))
        if record.due != NEVER:
            self._by_due.remove(Entry(record.due, 0, number))
        record.whereabouts, record.due, self._first_free = NOWHERE, self._first_free, number
        self.count -= 1

    def next_to_meet(self, tick: int64_t, end: int64_t) -> int64_t:
        """The number of a glider that meets another from `tick` to before `end`, or NO_RECORD if none does.

        Of any two, the later one was checked against the earlier. Its partner may have gone since.
        """
        entry: cython.pointer[Entry] = self._by_due.seek(INT64_MIN, 0)
        while entry and entry.major < end:
            number: uint32_t = entry.record
            due: int64_t = self._first_meeting(number, tick)
            if due < end:
                return number
            self._schedule(number, due)
            entry = self._by_due.seek(INT64_MIN, 0)
        return NO_RECORD

    def list_in(self, corners: Box, tick: int64_t, numbers: Buffer) -> cython.int:
        """Add to `numbers` the gliders whose swept boxes have their corners in a box, in that tick."""
        direction: cython.int
        for direction in range(4):
            index: OrderedIndex = self._index(direction, BY_X)
            first_x: int64_t = tick + (corners.west if direction & WESTWARD else -corners.east)
            first_y: int64_t = tick + (corners.north if direction & NORTHWARD else -corners.south)
            entry: cython.pointer[Entry] = index.seek(first_x, INT64_MIN)
            while entry and entry.major <= first_x + (corners.east - corners.west):
                if first_y <= entry.minor <= first_y + (corners.south - corners.north):
                    cython.cast(cython.pointer[uint32_t], numbers.extend(4))[0] = entry.record
                entry = index.next()
        return 0

    def _schedule(self, number: uint32_t, due: int64_t) -> cython.int:
        record: cython.pointer[Record] = self.at(number)
        if record.due != NEVER:
            self._by_due.remove(Entry(record.due, 0, number))
        record.due = due
        if due != NEVER:
            self._by_due.add(Entry(due, 0, number))
        return 0

    def _first_meeting(self, number: uint32_t, tick: int64_t) -> int64_t:
        """The first tick, from `tick` on, in which a glider meets any other, or NEVER."""
        if self._has_companion(number):
            return tick
        glider: Glider = self.at(number).glider
        direction: cython.int = direction_of(glider.shape)
        by_x: Entry = _entry(glider, BY_X, number)
        by_lane: Entry = _entry(glider, BY_LANE, number)
        near: cython.int = self._near
        opposite: OrderedIndex = self._index(direction ^ WESTWARD ^ NORTHWARD, BY_LANE)
        return min(
            _first_approach(self._index(direction ^ NORTHWARD, BY_X), by_x.major, by_x.minor, near, 2, tick),
            _first_approach(self._index(direction ^ WESTWARD, BY_Y), by_x.minor, by_x.major, near, 2, tick),
            _first_approach(opposite, -by_lane.major, by_lane.minor, 2 * near, 4, tick),
        )

    def _has_companion(self, number: uint32_t) -> cython.bint:
        """Whether a glider meets another of its own direction."""
        glider: Glider = self.at(number).glider
        index: OrderedIndex = self._index(direction_of(glider.shape), BY_X)
        own: Entry = _entry(glider, BY_X, number)
        entry: cython.pointer[Entry] = index.seek(own.major - self._near, own.minor - self._near)
        while entry and entry.major <= own.major + self._near:
            if entry.minor < own.minor - self._near:
                entry = index.seek(entry.major, own.minor - self._near)
            elif entry.minor > own.minor + self._near:
                entry = index.seek(entry.major + 1, own.minor - self._near)
            elif entry.record == number:
                entry = index.next()
            else:
                return True
        return False

    def _index(self, direction: cython.int, key: Key) -> OrderedIndex:
        return cython.cast(OrderedIndex, self._indexes[3 * direction + key])


def _entry(glider: Glider, key: Key, number: uint32_t) -> Entry:
    x: int64_t = -x_speed(direction_of(glider.shape)) * glider.x
    y: int64_t = -y_speed(direction_of(glider.shape)) * glider.y
    if key == BY_LANE:
        return Entry(x - y, x + y, number)
    return Entry(x, y, number) if key == BY_X else Entry(y, x, number)


def _first_approach(
    index: OrderedIndex, major: int64_t, minor: int64_t, reach: cython.int, speed: cython.int, tick: int64_t
) -> int64_t:
    """The first tick, from `tick` on, in which an entry is within `reach` of `major` and has a gap as small.

    Its gap is the sum of its minor and this one, less `speed` for each tick.
    """
    lowest: int64_t = speed * tick - reach - minor  # any lower has gone past
    first: int64_t = NEVER
    entry: cython.pointer[Entry] = index.seek(major - reach, lowest)
    while entry and entry.major <= major + reach:
        if entry.minor < lowest:
            entry = index.seek(entry.major, lowest)
        else:
            first = min(first, tick + max(entry.minor - lowest - 2 * reach + speed - 1, 0) // speed)
            entry = index.seek(entry.major + 1, lowest)
    return first
