"""HashLife on the open plane. Under Life it keeps count of its work, and may find that streams would pay."""

from typing import TYPE_CHECKING

from hashlife._support.progress import Progress
from hashlife.core.recursion import threads
from hashlife.core.tree.tree import Tree
from hashlife.engine._history import LOOK_INTERVAL
from hashlife.engine._step import Step

if TYPE_CHECKING:
    from hashlife.engine.streams_policy._forecast import Forecast


class _TrialDueError(Exception):
    """A stride is given up, for streams to try. Its memos stay, so it costs little to start again."""


def advance(step: Step) -> tuple[Tree, int]:
    """The tree after one stride, which is the whole step unless the watcher wants trees on the way.

    If streams are to be tried, it sets the step's `trial` and does no generations.
    """
    circuit, check, headway, history = (
        step.circuit(),
        step.watcher.check,
        step.watcher.headway,
        step.options.history,
    )
    if history.work >= history.next_look:
        history.next_look = history.work + LOOK_INTERVAL
        if _may_try_streams(step) and (trial := _forecast(step).between_steps(step)):
            step.trial = trial
            return step.tree, 0

    def advance_by(generations: int, progress: Progress) -> Tree:
        work, done, lookout = headway.work, headway.done, None

        def report(fraction: float) -> None:
            nonlocal lookout
            if progress is not None:
                progress(fraction)
            if headway.work - work >= LOOK_INTERVAL and _may_try_streams(step):
                lookout = lookout or _Lookout(step)
                lookout.look(headway.work - work, headway.memoised - done)

        try:
            tree = threads.advance(
                step.tree, circuit, generations, step.options.threads, check, report, headway
            )
        finally:
            history.work += headway.work - work
        history.generations += generations
        return tree

    try:
        return step.watcher.stride(step.generations, advance_by)
    except _TrialDueError:
        return step.tree, 0


class _Lookout:
    """The looks during one stride."""

    def __init__(self, step: Step) -> None:
        self._step = step
        self._next_look = self._work = self._memoised = 0
        self._rate: float | None = None

    def look(self, work: int, memoised: int) -> None:
        """Raise _TrialDueError if a look is due after so much work, and calls for a trial."""
        if work < self._next_look:
            return
        self._next_look = work + max(work // 8, LOOK_INTERVAL)
        if memoised > self._memoised:
            self._rate = (work - self._work) / (memoised - self._memoised)
            self._work, self._memoised = work, memoised
        self._step.trial = _forecast(self._step).in_step(self._step, work, memoised, self._rate)
        if self._step.trial:
            raise _TrialDueError


def _may_try_streams(step: Step) -> bool:
    return step.options.method == "auto" and step.can_stream


def _forecast(step: Step) -> "Forecast":
    from hashlife.engine.streams_policy._forecast import Forecast

    history = step.options.history
    history.forecast = history.forecast or Forecast()
    return history.forecast
