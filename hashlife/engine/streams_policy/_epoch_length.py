"""The length of an epoch, from what the last ones have cost.

A longer epoch needs less bookkeeping for each generation, but leaves more gliders in the residue, for the
tree to work on. The best length is found by trying the next one up or down, and is tried again now and then,
since patterns change. Lengths near the best cost about the same, so a misjudged try does little harm.
"""

import math

SHORTEST = 2**6
LONGEST = 2**22  # an epoch cannot be skipped through, so beyond this the tree is left to go on alone

_FIRST_LENGTH = 2**12
_FIRST_COST = 2**13  # to the tree, of the generations of the first epoch, if its rate is known

# A review covers a share of the cost so far, within limits.
_REVIEW_SHARE, _LEAST_REVIEW, _MOST_REVIEW = 16, 2**15, 2**19
_LEAST_IDLE = 2**13  # one quiet epoch says nothing
_HELPED = 0.75  # of the rate before a doubling
_LEAST_GAIN = 0.03
_LONGEST_REST = 8  # reviews between tries


class EpochLength:
    """A power of two, `generations`, that follows the costs that it is told."""

    def __init__(self, tree_rate: float | None) -> None:
        self.generations = _FIRST_LENGTH if tree_rate is None else SHORTEST
        while tree_rate and self.generations < LONGEST // 4 and self.generations * tree_rate < _FIRST_COST:
            self.generations *= 2
        self._total = self._done = self._bookkeeping = self._work = 0
        self._is_rising = True
        self._before: tuple[int, float] | None = None  # during a try, the last length and its rate
        self._rest = self._rest_left = 1  # the first review is of cold memos
        self._vain_doublings, self._idle_rate = 0, math.inf

    @property
    def is_stagnant(self) -> bool:
        """Whether nearly all the cost is bookkeeping that longer epochs do not lessen.

        The pattern then repeats itself, and only the tree can skip the gliders that it gives off.
        """
        return self._vain_doublings >= 2

    def count(self, generations: int, bookkeeping: int, work: int) -> None:
        self._done += generations
        self._bookkeeping += bookkeeping
        self._work += work

    def review(self) -> None:
        """Change the length, if the epochs since the last review are enough to judge by and call for it."""
        cost = self._bookkeeping + self._work
        if self._bookkeeping > max(2 * self._work, _LEAST_IDLE):  # the tree could skip further ahead
            rate = cost / self._done
            self._vain_doublings = self._vain_doublings + 1 if rate > _HELPED * self._idle_rate else 0
            self.generations, self._before, self._idle_rate = 2 * self.generations, None, rate
        elif cost >= min(max(self._total // _REVIEW_SHARE, _LEAST_REVIEW), _MOST_REVIEW):
            self._vain_doublings, self._idle_rate = 0, math.inf
            self._judge(cost / self._done)
        else:
            return
        self._total += cost
        self._done = self._bookkeeping = self._work = 0

    def _judge(self, rate: float) -> None:
        """Go back from a try that did not gain, or rest, or try the next length."""
        if self._before is not None and rate > (1 - _LEAST_GAIN) * self._before[1]:
            self.generations, self._before, self._is_rising = self._before[0], None, not self._is_rising
            self._rest_left, self._rest = self._rest - 1, min(2 * self._rest, _LONGEST_REST)
        elif self._rest_left:
            self._rest_left -= 1
        else:
            if self._before is not None:
                self._rest = 1
            self._before = self.generations, rate
            self._is_rising |= self.generations == SHORTEST
            self.generations = 2 * self.generations if self._is_rising else self.generations // 2
