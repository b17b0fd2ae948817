"""Shapes that repeat when left alone, and whether two of them ever come within reach of each other."""

from collections.abc import Mapping, Sequence

import cython
from cython.cimports.hashlife.core.ash.shapes import REACH, Place
from cython.cimports.hashlife.core.box import Box, around, no_box, square_box
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.libc.math import INFINITY, ceil, floor
from cython.cimports.libc.stdint import int64_t

from hashlife.core import Cell


class Repeater:
    """A shape that goes through these phases and comes back, moved by (right, down).

    `codes` counts its objects. `count` is how often it has been found, and `first_soup` where it first was.
    """

    def __init__(
        self, phases: Sequence[Sequence[Cell]], right: int, down: int, codes: Mapping[str, int]
    ) -> None:
        self.period, self.right, self.down, self.codes = len(phases), right, down, codes
        self.lane, self.envelope, self._populations = no_box(), Buffer(), Buffer()
        populations = cython.cast(cython.pointer[int64_t], self._populations.extend(8 * self.period))
        time: int64_t
        x: int64_t
        y: int64_t
        for time, phase in enumerate(phases):
            populations[time] = len(phase)
            self.max_population = max(self.max_population, populations[time])
            for x, y, _ in phase:
                gliding: Box = square_box(
                    self.period * x - self.right * time, self.period * y - self.down * time, 1
                )
                self.lane = around(self.lane, gliding)
                cython.cast(cython.pointer[Place], self.envelope.extend(cython.sizeof(Place)))[0] = Place(
                    x, y
                )

    def cells(self, time: cython.int, left: int64_t, top: int64_t) -> list[Cell]:
        """Its cells at a time in its first period, if it has two states and its first cell is (left, top)."""
        populations = cython.cast(cython.pointer[int64_t], self._populations.start)
        places = cython.cast(cython.pointer[Place], self.envelope.start)
        index: int64_t
        for index in range(time):
            places += populations[index]
        return [(left + places[index].x, top + places[index].y, 1) for index in range(populations[time])]

    def population_before(self, generations: int64_t) -> int64_t:
        """How many cells it had so many generations before its first phase."""
        phase: int64_t = (self.period - generations % self.period) % self.period
        return cython.cast(cython.pointer[int64_t], self._populations.start)[phase]


def moves_with(one: Repeater, other: Repeater) -> cython.bint:
    """Whether they have the same velocity."""
    return (
        one.right * other.period == other.right * one.period
        and one.down * other.period == other.down * one.period
    )


def come_within_reach(one: Repeater, other: Repeater, offset: Place) -> cython.bint:
    """Whether they may ever share a neighbourhood, from now on, with the other so far from the one."""
    p: int64_t = one.period
    q: int64_t = other.period
    times = cython.declare(cython.double[2], [0, INFINITY])
    # In units of 1 / pq cells, their lanes are within reach on an axis while low <= speed × time <= high.
    low: int64_t = one.lane.west * q - other.lane.east * p - (offset.x + REACH) * p * q
    high: int64_t = one.lane.east * q - other.lane.west * p - (offset.x - REACH) * p * q
    if not _narrow(times, low, high, other.right * p - one.right * q):
        return False
    low = one.lane.north * q - other.lane.south * p - (offset.y + REACH) * p * q
    high = one.lane.south * q - other.lane.north * p - (offset.y - REACH) * p * q
    if not _narrow(times, low, high, other.down * p - one.down * q):
        return False
    return (one.right | one.down | other.right | other.down) != 0 or _envelopes_meet(one, other, offset)


def _narrow(times: cython.p_double, low: int64_t, high: int64_t, speed: int64_t) -> cython.bint:
    """Whether any time is left, once the first and last are narrowed to where low <= speed × time <= high."""
    if not speed:
        return low <= 0 <= high
    if speed < 0:
        speed, low, high = -speed, -high, -low
    times[0] = max(times[0], ceil(cython.cast(cython.double, low) / speed))
    times[1] = min(times[1], floor(cython.cast(cython.double, high) / speed))
    return times[0] <= times[1]


def _envelopes_meet(one: Repeater, other: Repeater, offset: Place) -> cython.bint:
    """Whether any cell of any phase of one that stays put is within reach of any of the other's."""
    these = cython.cast(cython.pointer[Place], one.envelope.start)
    those = cython.cast(cython.pointer[Place], other.envelope.start)
    this: cython.size_t
    that: cython.size_t
    for this in range(one.envelope.size // cython.sizeof(Place)):
        for that in range(other.envelope.size // cython.sizeof(Place)):
            right: int64_t = those[that].x + offset.x - these[this].x
            down: int64_t = those[that].y + offset.y - these[this].y
            if -REACH <= right <= REACH and -REACH <= down <= REACH:
                return True
    return False
