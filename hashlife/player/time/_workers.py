"""The threads that step a pattern: one for a jump, and one for a run.

They hand over nothing but immutable patterns, and so need no lock.
"""

import time

from hashlife.pattern import Pattern
from hashlife.player._tasks import CancellableTask, measured
from hashlife.player.time._death import first_dead, has_died
from hashlife.player.time._speed import Speed

_QUIET_SECONDS = 0.2  # before the progress of a step is shown
_UNWATCHED_SECONDS = 1.0  # for which a run goes on after `keep_going`
_LONGEST_SLEEP_SECONDS = 0.02
_TURN_SECONDS = 0.0002  # for which a run may keep the GIL
_STEPPING_PER_LOOK = 8  # times as long is spent on stepping as on looking for death


class Worker(CancellableTask[None]):
    """A task whose `latest` is the furthest pattern that it has reached. It starts when it is made."""

    def __init__(self, start: Pattern) -> None:
        self.latest = start
        self._busy_since: float | None = None
        super().__init__("step", self._work)

    @property
    def shown_progress(self) -> float | None:
        """The fraction done of a step that is slow enough to notice."""
        since = self._busy_since
        if since is None or self.cancel.is_set() or time.monotonic() - since < _QUIET_SECONDS:
            return None
        return self.progress

    def _work(self) -> None:
        raise NotImplementedError

    def _advance(self, start: Pattern, generations: int) -> Pattern:
        self.progress, self._busy_since = 0.0, time.monotonic()
        pattern = measured(start.advance(generations, progress=self._report, cancel=self.cancel))
        self._busy_since = None
        return pattern


class Jump(Worker):
    """One call of `advance`."""

    def __init__(self, start: Pattern, goal: int) -> None:
        self.goal = goal
        super().__init__(start)

    def _work(self) -> None:
        self.latest = self._advance(self.latest, self.goal - self.latest.generation)


class Run(Worker):
    """One step after another, however seldom a frame is drawn. The first is `step`, and is due at once.

    It passes through the `edits` ahead, and ends at `stop_at` or, with none, when every cell has died. It
    also ends soon after the last `keep_going`, so that a frontend that has stopped looking costs nothing.
    """

    def __init__(
        self, start: Pattern, step: int, speed: Speed, edits: tuple[Pattern, ...], stop_at: int | None
    ) -> None:
        self.step = step
        self.dead: Pattern | None = None
        """The first generation with no live cells. It is set before it becomes `latest`."""
        self._speed, self._edits, self._stop_at = speed, list(edits), stop_at
        self._alive: Pattern | None = None
        self._looks_at = self._turn_ends_at = 0.0
        self.keep_going()
        super().__init__(start)

    def keep_going(self) -> None:
        self._ends_at = time.monotonic() + _UNWATCHED_SECONDS

    def finish(self) -> None:
        """End after the step that is under way."""
        self._ends_at = 0.0

    def _work(self) -> None:
        self._look_for_death(self.latest)
        while self.step and self.dead is None:
            self.latest = self._after_step(self.latest)
            is_over = self.dead is not None or self.latest.generation == self._stop_at
            self.step = 0 if is_over else self._next_step()

    def _after_step(self, pattern: Pattern) -> Pattern:
        """The pattern one step on, or at the generation within that step at which the run must end."""
        goal = pattern.generation + self.step
        if self._stop_at is not None:
            goal = min(goal, self._stop_at)
        while self._edits and self._edits[0].generation <= goal:
            pattern = self._edits.pop(0)
            self._look_for_death(pattern)
        if self.dead is None:
            pattern = self._advance(pattern, goal - pattern.generation)
            self._look_for_death(pattern)
        return pattern if self.dead is None else self.dead

    def _next_step(self) -> int:
        """The size of the next step, once it is due, or 0 if the run ends first."""
        if time.monotonic() >= self._turn_ends_at:
            # Quick steps let go of the GIL too briefly for a frame to take it, yet too often for Python to
            # force a switch. Without this shortest of sleeps, the window draws about two frames a second.
            time.sleep(1e-6)
            self._turn_ends_at = time.monotonic() + _TURN_SECONDS
        while time.monotonic() < self._ends_at and not self.cancel.is_set():
            if step := self._speed.take_step():
                return step
            # Briefly, since the speed may change meanwhile.
            self.cancel.wait(min(self._speed.seconds_until_due(), _LONGEST_SLEEP_SECONDS))
        return 0

    def _look_for_death(self, pattern: Pattern) -> None:
        """Set `dead` if the pattern has died, unless an edit ahead may revive it or the run has its count."""
        began = time.monotonic()
        # A look among marks reads the whole tree, which may take far longer than a step, so some are skipped.
        if self._edits or self._stop_at is not None or (pattern and began < self._looks_at):
            return
        if not has_died(pattern):
            self._alive = pattern
            self._looks_at = began + _STEPPING_PER_LOOK * (time.monotonic() - began)
        elif self._alive is None:
            self.dead = pattern
        else:
            self.dead = first_dead(self._alive, pattern, self._advance)
