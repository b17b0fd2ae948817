"""Life on the open plane, with the gliders that nothing can reach held outside the tree.

`core/streams/epochs.py` has the algorithm. A step that ends here gives a snapshot, and the records are kept
for a step from that snapshot. So a run in short steps never takes its gliders out or puts them back.
"""

import math
from contextlib import closing, suppress
from typing import cast

from hashlife._support.errors import MemoryLimitError
from hashlife.core.recursion.headway import Headway
from hashlife.core.recursion.threads import Stepper
from hashlife.core.streams.epochs import Streams
from hashlife.core.tree.tree import Tree
from hashlife.engine._cells import Cells
from hashlife.engine._step import Step
from hashlife.engine.streams_policy._balance import Balance
from hashlife.engine.streams_policy._epoch_length import LONGEST, EpochLength
from hashlife.engine.streams_policy._trial import Trial, trial_cost

_NO_TRIAL = Trial(0, None, math.inf)
_SERIAL_WEIGHT = 2  # of bookkeeping, which one thread does while the others wait
_FEW_OUTSIDE = 64  # gliders: one to so many cells of the residue is too few to be worth a longer epoch


def advance(step: Step) -> tuple[Cells, int]:
    """The cells at the end of the step; or a tree, as soon as streams have no room or do not pay.

    A trial that fails gives the step back whole, since the tree's memos are for the step as it was asked.
    """
    trial, step.trial = step.trial or _NO_TRIAL, None
    stepper = Stepper(step.circuit(), step.options.threads, step.watcher.check, step.watcher.headway.work)
    with closing(stepper), suppress(MemoryLimitError):  # the tree alone may fit
        return _advance(step, trial, stepper)
    _note_end(step, trial_cost(step.tree), has_paid=False)
    return step.tree, 0


def _advance(step: Step, trial: Trial, stepper: Stepper) -> tuple[Cells, int]:
    store, check, done = step.store, step.watcher.check, trial.memoised
    run = None if isinstance(step.cells, Tree) else cast("_Run | None", store.kept_for.pop(step.cells, None))
    if run is None:
        store.kept_for.clear()  # one set of records at a time
        tree = stepper.advance(step.tree, done, None, Headway(done))
        if trial_cost(tree) > trial.max_cost:
            _note_end(step, trial_cost(tree), has_paid=False)
            return step.tree, 0
        run = _Run(step, tree, trial)

    while done < step.generations and (run.streams.generations_left or run.begin_epoch(step)):
        done += run.go_on(stepper, step.generations - done)
        if run.balance.is_proven:
            step.watcher.offer(done, run.streams.snapshot)

    if done < step.generations:
        _note_end(step, run.trial_cost, has_paid=run.balance.saving > run.trial_cost)
        if not run.balance.is_proven and 2 * done < step.generations:
            return step.tree, 0
    snapshot = run.streams.snapshot()
    if done < step.generations or not snapshot.fits:
        del run  # the tree needs the room
        return snapshot.tree(check), done
    store.kept_for[snapshot] = run
    return snapshot, done


def _note_end(step: Step, cost: int, *, has_paid: bool) -> None:
    history = step.options.history
    history.forecast.note_end(history.work, cost, has_paid=has_paid)


class _Run:
    """Streams, and the counts that steer them, through any number of steps."""

    def __init__(self, step: Step, tree: Tree, trial: Trial) -> None:
        self.streams = Streams(tree)
        self.trial_cost = trial_cost(tree)
        self.balance = Balance(trial.tree_rate, self.trial_cost // 4)
        self._length = EpochLength(trial.tree_rate)
        self._last_length = 0

    def begin_epoch(self, step: Step) -> bool:
        """Whether another epoch is worth while, had room, and has begun."""
        streams, check = self.streams, step.watcher.check
        if self._last_length:
            self._length.review()
        length = step.options.epoch or self._length.generations
        if length > LONGEST or (step.options.method == "auto" and self._has_stopped_paying(length)):
            return False
        cost = streams.cost
        if not streams.begin_epoch(length, check):
            return False
        cost = (streams.cost - cost) * (_SERIAL_WEIGHT if step.options.threads > 1 else 1)
        if self._last_length:  # the first is the trial's cost, and says nothing of the others
            self._length.count(0, cost, 0)
            self.balance.count(0, cost)
        self._last_length = length
        return True

    def go_on(self, stepper: Stepper, limit: int) -> int:
        """How many generations it has advanced: the rest of the epoch, or `limit` if that is less."""
        count = min(self.streams.generations_left, limit)
        headway = Headway(count)
        self.streams.go_on_from(stepper.advance(self.streams.residue, count, None, headway), count)
        self._length.count(count, 0, headway.work)
        self.balance.count(count, headway.work)
        return count

    def _has_stopped_paying(self, length: int) -> bool:
        if self.balance.is_used_up:
            return True
        is_growing = 0 < self._last_length < length
        return is_growing and self.streams.outside_count * _FEW_OUTSIDE < self.streams.residue.population
