"""HashLife on the open plane. It keeps count of its work, and under Life may find that streams would pay."""

from functools import partial

from hashlife._support.progress import Progress
from hashlife.core.recursion import threads
from hashlife.core.tree.tree import Tree
from hashlife.engine._step import Step
from hashlife.engine.streams_policy._trial import LOOK_INTERVAL


class _TrialDueError(Exception):
    """A stride is given up, for streams to try. Its memos stay, so it costs little to start again."""


def advance(step: Step) -> tuple[Tree, int]:
    """The tree after one stride, which is the whole step unless the watcher wants trees on the way.

    If streams are to be tried, it sets the step's `trial` and does no generations.
    """
    history = step.options.history
    try:
        if history.work >= history.next_look:
            _look_between_steps(step)
        return step.watcher.stride(step.generations, partial(_advance_by, step))
    except _TrialDueError:
        return step.tree, 0


def _advance_by(step: Step, generations: int, progress: Progress) -> Tree:
    options, watcher = step.options, step.watcher
    history, headway = options.history, watcher.headway
    step.lookout, work = None, headway.work
    report = partial(_report, step, progress, work, headway.done)
    try:
        tree = threads.advance(
            step.tree, step.circuit(), generations, options.threads, watcher.check, report, headway
        )
    finally:
        history.work += headway.work - work
    history.generations += generations
    return tree


def _report(step: Step, progress: Progress, work_before: int, done_before: int, fraction: float) -> None:
    """Pass on the progress of a stride, and look whether streams are due. A small step never gets here."""
    if progress is not None:
        progress(fraction)
    history, headway = step.options.history, step.watcher.headway
    if headway.work - work_before >= LOOK_INTERVAL and _may_try_streams(step):
        if step.lookout is None:
            step.lookout = history.forecast.lookout(
                step.tree, step.generations, history.work, step.last_trial_cost, step.watcher.check
            )
        step.trial = step.lookout.look(headway.work - work_before, headway.memoised - done_before)
        if step.trial:
            raise _TrialDueError


def _look_between_steps(step: Step) -> None:
    history = step.options.history
    history.next_look = history.work + LOOK_INTERVAL
    if _may_try_streams(step):
        step.trial = history.forecast.between_steps(
            step.tree, history.work, history.generations, step.watcher.check
        )
        history.next_look = history.work + history.forecast.interval
        if step.trial:
            raise _TrialDueError


def _may_try_streams(step: Step) -> bool:
    return step.options.method == "auto" and step.can_stream
