"""Telling from the tree's own work that streams are worth a trial.

Now and then the nodes that the tree has made are sampled. Streams can save only the work on nodes that hold
nothing but gliders. Where those gliders pass each other, that work will go on as it has begun. Where they do
not, the tree soon knows every case and speeds up, unless it is only ever asked for short steps.

A trial costs about what it takes to record every glider, so it waits until that is small beside the work to
come. It counts as failed until it has paid for itself, which it never does if the caller edits the pattern
after each short step. The next on a like pattern must then also be small beside the tree's work since.

Throughout, `total` is all the work that the engine's tree has ever done.
"""

from hashlife._support.cancelling import Check
from hashlife.core.streams.sampling import Sampler, passing_share
from hashlife.core.tree.tree import Tree
from hashlife.engine.streams_policy._trial import LOOK_INTERVAL, Trial, trial_cost

# Shares of the new nodes.
_MANY_GLIDERS = 0.75
_MANY_PASSING = 0.6
_ONLY_GLIDERS = 0.9
# The tree's first work on a long stream is on single gliders, so then the pattern itself is sampled.
_MANY_PASSING_TILES = 0.25
_LEAST_UNMEASURED = 2**12  # generations: in a shorter step, that first work is most of all there is

_MARGIN = 16  # how many trials the work to come must be worth
_AHEAD = 8  # times the work so far: a trial that costs more is for a few gliders repeated many times over
_MAX_FAILURES = 4  # that double the wait
_LONGEST_INTERVAL = 2**22
_ALIKE = 6  # a pattern whose population changes by more from one look to the next is taken for another
_SKIPPING = 2**44  # generations: a tree that has got so far needs no help, and streams could not get further


class Forecast:
    """What the samples and trials of one engine have shown."""

    def __init__(self) -> None:
        self._sampler = Sampler()
        self._total = self._generations = 0  # at the last look between steps
        self._spent = 0.0  # on gliders, since the last such look that found few
        self._failures = 0  # of trials, in a row
        self._tried_at = self._population = 0  # the total at the last of them, and the size of its pattern

    @property
    def interval(self) -> int:
        """The work until the next look between steps. One that finds gliders must count the cells."""
        return min(max(int(self._spent) // 2, LOOK_INTERVAL), _LONGEST_INTERVAL)

    def shares(self, tree: Tree, check: Check) -> tuple[float, float]:
        """The shares of the work since the last look that went on gliders, and on gliders that pass."""
        return self._sampler.shares(tree.store, check)

    def between_steps(self, tree: Tree, total: int, all_generations: int, check: Check) -> Trial | None:
        """A trial, if the steps so far call for it. As many again are expected to follow."""
        work, generations = total - self._total, all_generations - self._generations
        self._total, self._generations = total, all_generations
        gliders, passing = self.shares(tree, check)
        is_first = not self._spent  # then the work may be partly on some other pattern
        self._spent = self._spent + gliders * work if gliders >= _MANY_GLIDERS else 0
        if is_first or not self._spent or generations <= 0:
            return None
        is_passing = passing >= _MANY_PASSING or _has_passing_streams(tree, check)
        worth = self._spent if is_passing else self._spent / _MARGIN
        return self.if_affordable(Trial(0, work / generations, worth), tree, total, 0)

    def lookout(self, tree: Tree, generations: int, total: int, least_cost: int, check: Check) -> "Lookout":
        return Lookout(self, tree, generations, total, least_cost, check)

    def if_affordable(self, trial: Trial, tree: Tree, total: int, least_cost: int) -> Trial | None:
        """The trial, if it is worth its cost after any that have failed.

        The pattern may have grown far beyond `tree`, so the caller may know that it has a `least_cost`.
        """
        if not self._population // _ALIKE <= tree.population <= self._population * _ALIKE:
            self._failures = 0
        self._population = tree.population
        if self._failures:
            worth = (total - self._tried_at) / (_MARGIN << self._failures)
            trial = trial._replace(max_cost=min(trial.max_cost, worth))
        return trial if max(trial_cost(tree), least_cost) <= trial.max_cost else None

    def note_trial(self, total: int) -> None:
        self._failures, self._tried_at, self._spent = min(self._failures + 1, _MAX_FAILURES), total, 0

    def note_success(self) -> None:
        self._failures = 0


class Lookout:
    """The looks at whether streams would pay, while the tree takes `tree` on by `generations`."""

    def __init__(
        self, forecast: Forecast, tree: Tree, generations: int, total: int, least_cost: int, check: Check
    ) -> None:
        self._forecast, self._tree, self._generations = forecast, tree, generations
        self._total_before, self._least_cost, self._check = total, least_cost, check
        self._next_look = self._work = self._memoised = 0
        self._rate: float | None = None

    def look(self, work: int, memoised: int) -> Trial | None:
        """A trial, if one is called for after so much work, which has covered `memoised` generations."""
        if work < self._next_look or memoised >= _SKIPPING:
            return None
        self._next_look = work + max(work // 8, LOOK_INTERVAL)
        if memoised > self._memoised:
            self._rate = (work - self._work) / (memoised - self._memoised)
            self._work, self._memoised = work, memoised
        gliders, passing = self._forecast.shares(self._tree, self._check)
        if self._rate is None and self._generations < _LEAST_UNMEASURED:
            return None
        if passing < _MANY_PASSING and (self._rate is not None or gliders < _ONLY_GLIDERS):
            return None
        worth = _AHEAD * gliders * work
        if self._rate is not None:
            worth = min(worth, self._rate * min(self._generations - memoised, _SKIPPING) / _MARGIN)
        trial = Trial(memoised, self._rate, worth)
        if passing >= _MANY_PASSING or _has_passing_streams(self._tree, self._check):
            return self._forecast.if_affordable(
                trial, self._tree, self._total_before + work, self._least_cost
            )
        return None


def _has_passing_streams(tree: Tree, check: Check) -> bool:
    return passing_share(tree, check) >= _MANY_PASSING_TILES
