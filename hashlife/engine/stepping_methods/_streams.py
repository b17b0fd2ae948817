"""Life on the open plane, with the gliders that nothing can reach held outside the tree.

`core/streams/epochs.py` has the algorithm. A step that ends here gives a snapshot, and the records are kept
for a step from that snapshot. So a run in short steps never takes its gliders out or puts them back.
"""

import math
from contextlib import closing, suppress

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
_PUTTING_BACK_COST = 2  # for each glider
_FEW_OUTSIDE = 64  # gliders: one to so many cells of the residue is too few to be worth a longer epoch


def advance(step: Step) -> tuple[Cells, int]:
    """The cells at the end of the step; or a tree, as soon as streams have no room or do not pay.

    A trial that fails gives the step back whole, since the tree's memos are for the step as it was asked.
    """
    trial, step.trial = step.trial or _NO_TRIAL, None
    stepper = Stepper(step.circuit(), step.options.threads, step.watcher.check, step.watcher.headway.work)
    with closing(stepper), suppress(MemoryLimitError):  # the tree alone may fit
        return _advance(step, trial, stepper)
    return step.tree, 0


def _advance(step: Step, trial: Trial, stepper: Stepper) -> tuple[Cells, int]:
    run, done = _kept_run(step) or _new_run(step, trial, stepper), trial.memoised
    if run is None:
        return step.tree, 0
    while done < step.generations and (count := run.go_on(step, stepper, step.generations - done)):
        done += count
        if run.balance.is_proven:
            step.watcher.offer(done, run.streams.snapshot)

    if done < step.generations and not run.balance.is_proven and 2 * done < step.generations:
        return step.tree, 0
    if run.balance.has_paid and not run.length.is_stagnant:
        step.options.history.forecast.note_success()
    snapshot = run.streams.snapshot()
    if done < step.generations or not snapshot.fits:
        del run  # the tree needs the room
        return snapshot.tree(step.watcher.check), done
    step.store.kept_for[snapshot] = run
    return snapshot, done


def _kept_run(step: Step) -> "_Run | None":
    """The run that gave the step's cells, if it has been kept."""
    if isinstance(step.cells, Tree):
        return None
    run = step.store.kept_for.pop(step.cells, None)
    if not isinstance(run, _Run):
        return None
    if step.cells.has_tree:
        run.balance.charge(_PUTTING_BACK_COST * run.streams.outside_count)
    return run


def _new_run(step: Step, trial: Trial, stepper: Stepper) -> "_Run | None":
    """A run from as far as the tree has got, unless the pattern has grown too large there for the trial."""
    step.store.kept_for.clear()  # one set of records at a time
    if trial is not _NO_TRIAL:
        step.options.history.forecast.note_trial(step.options.history.work)
    tree = stepper.advance(step.tree, trial.memoised, None, Headway(trial.memoised))
    step.last_trial_cost = trial_cost(tree)
    return _Run(tree, trial) if step.last_trial_cost <= trial.max_cost else None


class _Run:
    """Streams, and the counts that steer them, through any number of steps."""

    def __init__(self, tree: Tree, trial: Trial) -> None:
        self.streams = Streams(tree)
        self.balance = Balance(trial.tree_rate, trial_cost(tree))
        self.length = EpochLength(trial.tree_rate)
        self._last_length = 0

    def go_on(self, step: Step, stepper: Stepper, limit: int) -> int:
        """How many generations it has advanced: up to the end of an epoch, and none if it should stop."""
        if step.options.method == "auto" and self.balance.is_used_up:
            return 0
        if not self.streams.generations_left and not self._begin_epoch(step):
            return 0
        count = min(self.streams.generations_left, limit)
        headway = Headway(count)
        try:
            residue = stepper.advance(self.streams.residue, count, None, headway)
        except MemoryLimitError:  # what has been done still stands
            return 0
        self.streams.go_on_from(residue, count)
        self.length.count(count, 0, headway.work)
        self.balance.count(count, headway.work)
        return count

    def _begin_epoch(self, step: Step) -> bool:
        """Whether another epoch is worth while, had room, and has begun."""
        if self._last_length:
            self.length.review()
        length = step.options.epoch or self.length.generations
        if length > LONGEST or (step.options.method == "auto" and self._is_left_to_the_tree(length)):
            return False
        before = self.streams.cost
        if not self.streams.begin_epoch(length, step.watcher.check):
            return False
        cost = (self.streams.cost - before) * (_SERIAL_WEIGHT if step.options.threads > 1 else 1)
        if self._last_length:  # the first is the trial's cost, and says nothing of the others
            self.length.count(0, cost, 0)
            self.balance.count(0, cost)
        self._last_length = length
        return True

    def _is_left_to_the_tree(self, length: int) -> bool:
        """Whether epochs keep growing, although that no longer helps or few gliders are left outside."""
        if not 0 < self._last_length < length:
            return False
        streams = self.streams
        return self.length.is_stagnant or streams.outside_count * _FEW_OUTSIDE < streams.residue.population
