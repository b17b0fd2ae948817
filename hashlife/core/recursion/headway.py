"""Telling a step that is slow from one that is getting nowhere.

A very long step can end only if each doubling of time costs about the same. When the memos that it needs do
not fit under the cap, it works the same nodes out again and again, and each doubling costs twice as much.

Work is counted in nodes, and judged in intervals, each as long as all before it. Two things are asked of one:

- Is the end far off? It is if the highest level that was answered is many levels short of what is needed.
- Was the work repeated? It was if few of the nodes that collections found were new to this step. A soup that
  has yet to settle is also far from its end, but its nodes are new.

If both hold, collections try keeping the highest memos in place of those used most recently. That frees a
regular pattern, but slows any other, so a trial is short unless it reaches new levels. If both still hold, by
a wide margin, the step is stuck.
"""

import cython
from cython.cimports.hashlife.core.recursion.estimates import generations_done, split_levels
from cython.cimports.hashlife.core.recursion.plan import WIDE_LEVELS
from cython.cimports.hashlife.core.recursion.recursion import Recursion
from cython.cimports.hashlife.core.store.novelty import Novelty
from cython.cimports.libc.stdint import uint64_t

FIRST_INTERVAL_WORK = cython.declare(uint64_t, 2**16)
MIN_COLLECTIONS = 4  # in an interval, to know what is new in it

# For a trial: how many more doublings of work the end must be away, and how often each node was worked out.
TRIAL_DOUBLINGS = 4
TRIAL_REPEATS = 8

# For being stuck. The repeats that it takes halve as the work doubles, down to the least.
STUCK_WORK = 2**23  # several seconds of Life
STUCK_DOUBLINGS = 9
STUCK_REPEATS, LEAST_STUCK_REPEATS = 512, 64
FAST_RISE = 3  # levels in one interval, which is more than twice the work can buy without memos


class Headway:
    """How an advance by `generations` is getting on, through all its strides and threads."""

    def __init__(self, generations: int) -> None:
        self._generations, self.done, self.memoised = generations, 0, 0

    def take_in(self, recursion: Recursion) -> cython.void:
        """Count what a thread has done since it was last asked."""
        self.work += recursion.work
        self._level = max(self._level, recursion.recent_answer)
        recursion.work = recursion.recent_answer = 0
        if self._level > self._record_level:
            self._record_level = self._level
            if self.keeps_highest():
                self._extend_trial()

    def keeps_highest(self) -> cython.bint:
        """Whether a trial is on."""
        return self.work < self._trial_end

    def _extend_trial(self) -> cython.void:
        self._trial_end = self.work + max(self.work // 8, 2 * FIRST_INTERVAL_WORK)

    def forget_nodes(self) -> cython.void:
        """Take every node for new again, as a stride that starts afresh has good cause to repeat its work."""
        self.novelty, self._new_count, self._look_count = None, 0, 0

    def judge(self, lead: Recursion) -> cython.int:
        """Note what is `memoised`. At the end of an interval, start a trial or set `is_stuck` if need be."""
        self.memoised = self.done + generations_done(lead)
        if self.work < max(2 * self._interval_start, FIRST_INTERVAL_WORK):
            return 0
        doublings, repeats = self._doublings_left(lead), self._repeats()
        is_rising_fast = self._level >= self._last_level + FAST_RISE
        self._interval_start, self._last_level, self._level = self.work, self._level, 0
        if doublings < TRIAL_DOUBLINGS:
            self.forget_nodes()
        elif self.novelty is None:
            self.novelty = Novelty()
        else:
            self._new_count, self._look_count = self.novelty.count, self.novelty.look_count
            if repeats >= TRIAL_REPEATS:
                self._extend_trial()
        # Only a regular pattern gets past WIDE_LEVELS, so there is no waiting for it to settle.
        patience = STUCK_WORK if self._record_level <= WIDE_LEVELS else STUCK_WORK // 8
        if self.work >= patience and doublings >= STUCK_DOUBLINGS and not is_rising_fast:
            self.is_stuck = repeats >= max(STUCK_REPEATS * patience // self.work, LEAST_STUCK_REPEATS)
        return 0

    def _doublings_left(self, lead: Recursion) -> int:
        """About how many more times the work must double, at its present pace."""
        # A node of level k takes 2^(k-2) generations. Above those that the time needs, only space adds work.
        needed = self._generations.bit_length() + 1
        reached = max(self._level, self._last_level, self.done.bit_length() + 1)
        return max(needed - reached, 0) + split_levels(lead, max(needed, reached))

    def _repeats(self) -> int:
        """The work in this interval for each new node, or 0 if that is not known."""
        if self.novelty is None or self.novelty.look_count < self._look_count + MIN_COLLECTIONS:
            return 0
        return (self.work - self._interval_start) // (self.novelty.count - self._new_count + 1)
