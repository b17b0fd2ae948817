"""Telling from the tree's own work that streams are worth a trial.

Now and then the nodes that the tree has made are sampled. Streams can save only the work on nodes that hold
nothing but gliders. Where those gliders pass each other, that work will go on as it has begun. Where they do
not, the tree soon knows every case and speeds up, unless it is only ever asked for short steps.

A trial costs about what it takes to record every glider, so it waits until that is small beside the work to
come. Once one has failed, the next must also be small beside the work that the tree has done since.
"""

from hashlife.core.streams.sampling import Sampler, passing_share
from hashlife.core.tree.tree import Tree
from hashlife.engine._history import Trial
from hashlife.engine._step import Step

# Shares of the new nodes.
_MANY_GLIDERS = 0.75
_MANY_PASSING = 0.6
_ONLY_GLIDERS = 0.9
# The tree's first work on a long stream is on single gliders, so then the pattern itself is sampled.
_MANY_PASSING_TILES = 0.25

_LEAST_TRIAL_COST = 2**14
_MARGIN = 16  # how many trials the work to come must be worth
_AHEAD = 8  # times the work so far: a trial that costs more is for a few gliders repeated many times over
_MAX_FAILURES = 4  # that double the wait


def trial_cost(tree: Tree) -> int:
    """About what it costs to find out whether streams pay on a tree."""
    return _LEAST_TRIAL_COST + tree.population


class Forecast:
    """What the samples of one engine have shown."""

    def __init__(self) -> None:
        self._sampler = Sampler()
        self._work = self._generations = 0  # the engine's totals at the last look between steps
        self._spent = 0.0  # on gliders, since the last such look that found few
        self._failures = 0  # in a row
        self._failed_at: int | None = None  # the engine's work when the last trial failed, if it did

    def in_step(self, step: Step, work: int, memoised: int, rate: float | None) -> Trial | None:
        """A trial, if one is called for after `work` on a step, which has taken it `memoised` generations.

        `rate` is the recent work for each generation, if any has been completed.
        """
        gliders, passing = self._sampler.shares(step.tree.store, step.watcher.check)
        if passing < _MANY_PASSING and (rate is not None or gliders < _ONLY_GLIDERS):
            return None
        worth = _AHEAD * gliders * work
        if rate is not None:
            worth = min(worth, rate * (step.generations - memoised) / _MARGIN)
        trial = self._trial(step, Trial(memoised, rate, worth), work)
        return trial if trial and (passing >= _MANY_PASSING or _has_passing_streams(step)) else None

    def between_steps(self, step: Step) -> Trial | None:
        """A trial, if the steps before this one call for it. As many again are expected to follow."""
        history = step.options.history
        work, generations = history.work - self._work, history.generations - self._generations
        self._work, self._generations = history.work, history.generations
        gliders, passing = self._sampler.shares(step.tree.store, step.watcher.check)
        self._spent = self._spent + gliders * work if gliders >= _MANY_GLIDERS else 0
        if not self._spent or not generations:
            return None
        is_passing = passing >= _MANY_PASSING or _has_passing_streams(step)
        return self._trial(
            step, Trial(0, work / generations, self._spent / (1 if is_passing else _MARGIN)), 0
        )

    def note_end(self, work: int, *, has_paid: bool) -> None:
        """Hear that streams have ended, when the engine's work on the tree was at `work`."""
        self._failed_at, self._spent = None if has_paid else work, 0
        self._failures = 0 if has_paid else min(self._failures + 1, _MAX_FAILURES)

    def _trial(self, step: Step, trial: Trial, work: int) -> Trial | None:
        """The trial, if it is worth its cost. `work` is what the history has yet to count."""
        if self._failed_at is not None:
            since = step.options.history.work + work - self._failed_at
            trial = trial._replace(max_cost=min(trial.max_cost, since / (_MARGIN << self._failures)))
        return trial if trial_cost(step.tree) <= trial.max_cost else None


def _has_passing_streams(step: Step) -> bool:
    return passing_share(step.tree, step.watcher.check) >= _MANY_PASSING_TILES
