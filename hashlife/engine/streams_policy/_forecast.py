"""Telling from the tree's own work that streams are worth a trial.

Now and then the nodes that the tree has made are sampled. Streams can save only the work on nodes that hold
nothing but gliders. Where those gliders pass each other, that work will go on as it has begun. Where they do
not, the tree soon knows every case and speeds up, unless it is only ever asked for short steps.

A trial costs about what it takes to record every glider, so it waits until that is small beside the work to
come. One that fails is followed by a wait that makes up for it.
"""

from hashlife.core.streams.sampling import Sampler, passing_share
from hashlife.core.tree.tree import Tree
from hashlife.engine._history import LOOK_INTERVAL, Trial
from hashlife.engine._step import Step

# Shares of the new nodes.
_MANY_GLIDERS = 0.75
_MANY_PASSING = 0.6
_ONLY_GLIDERS = 0.9
# The tree's first work on a long stream is on single gliders, so then the pattern itself is sampled.
_MANY_PASSING_TILES = 0.25

_LEAST_TRIAL_COST = 2**14
_CELLS_PER_COST = 2  # of the population, in a first epoch
_MARGIN = 16  # how many trials the work to come must be worth
_LONGEST_WAIT = 2**25


def trial_cost(tree: Tree) -> int:
    """About what it costs to find out whether streams pay on a tree."""
    return _LEAST_TRIAL_COST + tree.population // _CELLS_PER_COST


def is_worth_a_trial(tree: Tree, spent: float) -> bool:
    """Whether the tree has `spent` so much on gliders that they cannot be a few, repeated many times over."""
    return trial_cost(tree) <= 4 * spent


class Forecast:
    """What the samples of one engine have shown."""

    def __init__(self) -> None:
        self._sampler = Sampler()
        self._work = self._generations = 0  # the engine's totals at the last look between steps
        self._spent = 0.0  # on gliders, since the last such look that found few
        self._wait = self._waits_until = 0

    def in_step(self, step: Step, work: int, memoised: int, rate: float | None) -> Trial | None:
        """A trial, if one is called for after `work` on a step, which has taken it `memoised` generations.

        `rate` is the recent work for each generation, if any has been completed.
        """
        gliders, passing = self._sampler.shares(step.tree.store, step.watcher.check)
        if gliders < _MANY_PASSING or step.options.history.work + work < self._waits_until:
            return None
        if not is_worth_a_trial(step.tree, gliders * work):
            return None
        to_come = _MARGIN * work if rate is None else rate * (step.generations - memoised)
        if to_come < _MARGIN * trial_cost(step.tree) / (4 if rate is None else 1):
            return None
        if passing >= _MANY_PASSING or (rate is None and _has_passing_streams(step, gliders)):
            return Trial(memoised, rate, gliders * work)
        return None

    def between_steps(self, step: Step) -> Trial | None:
        """A trial, if the steps before this one call for it. As many again are expected to follow."""
        history = step.options.history
        work, generations = history.work - self._work, history.generations - self._generations
        self._work, self._generations = history.work, history.generations
        gliders, passing = self._sampler.shares(step.tree.store, step.watcher.check)
        self._spent = self._spent + gliders * work if gliders >= _MANY_GLIDERS else 0
        if not self._spent or not generations or history.work < self._waits_until:
            return None
        if trial_cost(step.tree) > self._spent:
            return None
        is_passing = passing >= _MANY_PASSING or _has_passing_streams(step, gliders)
        if is_passing or _MARGIN * trial_cost(step.tree) <= self._spent:
            return Trial(0, work / generations, self._spent)
        return None

    def note_end(self, work: int, loss: float) -> None:
        """Hear that streams have ended with this `loss` against the tree, whose total is at `work`."""
        self._wait = max(min(2 * self._wait, _LONGEST_WAIT), 2 * _MARGIN * int(loss)) if loss > 0 else 0
        self._waits_until, self._spent = work + self._wait + LOOK_INTERVAL, 0


def _has_passing_streams(step: Step, glider_share: float) -> bool:
    return (
        glider_share >= _ONLY_GLIDERS and passing_share(step.tree, step.watcher.check) >= _MANY_PASSING_TILES
    )
