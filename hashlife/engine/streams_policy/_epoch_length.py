"""The length of an epoch, from what the last ones have cost.

A longer epoch needs less bookkeeping for each generation, but leaves more gliders in the residue, for the
tree to work on. The total is least where those two costs are about alike.
"""

from hashlife._support.cancelling import Check
from hashlife.core.store.store import Store
from hashlife.core.streams.sampling import Sampler

SHORTEST = 2**6
LONGEST = 2**22  # an epoch cannot be skipped through, so beyond this the tree is left to go on alone

_FIRST_LENGTH = 2**12
_FIRST_COST = 2**13  # to the tree, of the generations of the first epoch, if its rate is known

# The work on gliders, against the bookkeeping, from which an epoch is too short and too long.
_TOO_LITTLE, _TOO_MUCH = 1.25, 3.5
_LONE_WEIGHT = 0.25  # of the work on gliders that pass no others, most of which a shorter epoch would leave
_LEAST_REVIEW, _MOST_REVIEW = 2**15, 2**19


class EpochLength:
    """A power of two, `generations`, that is halved or doubled after each review of the costs."""

    def __init__(self, tree_rate: float | None) -> None:
        self.generations = _FIRST_LENGTH if tree_rate is None else SHORTEST
        while (
            tree_rate is not None
            and self.generations < LONGEST
            and self.generations * tree_rate < _FIRST_COST
        ):
            self.generations *= 2
        self._sampler = Sampler()
        self._total = self._bookkeeping = self._work = 0

    def count(self, bookkeeping: int, work: int) -> None:
        self._bookkeeping, self._work = self._bookkeeping + bookkeeping, self._work + work

    def review(self, store: Store, check: Check) -> None:
        """Change the length, if the epochs since the last review are enough to judge by and call for it."""
        cost = self._bookkeeping + self._work
        is_idle = 4 * self._work < self._bookkeeping  # no sample could say otherwise
        if not is_idle and cost < min(max(self._total // 8, _LEAST_REVIEW), _MOST_REVIEW):
            return
        gliders, passing = (0.0, 0.0) if is_idle else self._sampler.shares(store, check)
        on_gliders = self._work * (passing + _LONE_WEIGHT * (gliders - passing))
        if on_gliders < _TOO_LITTLE * self._bookkeeping:
            self.generations *= 2
        elif on_gliders > _TOO_MUCH * self._bookkeeping:
            self.generations = max(self.generations // 2, SHORTEST)
        self._total, self._bookkeeping, self._work = self._total + cost, 0, 0
