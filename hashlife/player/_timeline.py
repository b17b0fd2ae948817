"""Which generation is shown, which is wanted, and the worker thread that closes the gap.

Requests only move `goal`, so any number of them can arrive during a step and none is lost. The worker touches
nothing but its own `_Jump`; all else happens on the frontend's thread, and needs no lock.
"""

import threading
import time

from hashlife._errors import ArgumentError
from hashlife._numbers import abbreviated
from hashlife.pattern import Pattern

_STEPS_PER_SECOND = 30
_QUIET_SECONDS = 0.2


class _Jump:
    """One call of `advance` on a thread of its own."""

    def __init__(self, start: Pattern, goal: int) -> None:
        self.goal = goal
        self.cancel = threading.Event()
        self.progress = 0.0
        self.started_at = time.monotonic()
        self.outcome: Pattern | Exception | None = None
        self.thread = threading.Thread(target=self._work, args=(start,), name="hashlife-step", daemon=True)
        self.thread.start()

    def _work(self, start: Pattern) -> None:
        try:
            pattern = start.advance(self.goal - start.generation, progress=self._report, cancel=self.cancel)
            # The pattern remembers these, so the drawing thread does not have to wait for them.
            _ = pattern.population, pattern.bbox
            self.outcome = pattern
        except Exception as error:
            self.outcome = error

    def _report(self, fraction: float) -> None:
        self.progress = fraction


class Timeline:
    """A pattern through time. A jump that fails or is cancelled leaves `pattern` as it was."""

    def __init__(self, start: Pattern) -> None:
        self.start = start
        self.pattern = start
        self.goal = start.generation
        self.step_log2 = 0
        self.is_running = False
        self._jump: _Jump | None = None
        self._next_step_at = 0.0

    @property
    def is_behind(self) -> bool:
        return self.goal != self.pattern.generation

    @property
    def is_active(self) -> bool:
        return self.is_running or self.is_behind or self._jump is not None

    @property
    def progress(self) -> float | None:
        """The fraction done of a jump that is slow enough to notice."""
        jump = self._jump
        if jump is None or jump.cancel.is_set() or time.monotonic() - jump.started_at < _QUIET_SECONDS:
            return None
        return jump.progress

    def run(self) -> None:
        self.is_running = True

    def stop(self) -> None:
        self.go_to(self.pattern.generation)

    def advance(self, generations: int) -> None:
        self.goal += generations

    def go_to(self, generation: int) -> None:
        if generation < self.start.generation:
            first = abbreviated(self.start.generation)
            raise ArgumentError(f"this pattern starts at generation {first}, and Life cannot run backwards")
        self.is_running = False
        self.goal = generation
        if self._jump and (self._jump.goal > generation or not self.is_behind):
            self._jump.cancel.set()

    def reset(self) -> None:
        self.pattern = self.start
        self.stop()

    def update(self) -> None:
        """Take in a finished jump and start the next. If the jump failed, stop and raise its error."""
        self._collect()
        if self._jump:
            return
        now = time.monotonic()
        if self.is_running and not self.is_behind and now >= self._next_step_at:
            self.goal += 1 << self.step_log2
            self._next_step_at = max(
                self._next_step_at + 1 / _STEPS_PER_SECOND, now + 0.5 / _STEPS_PER_SECOND
            )
        if self.is_behind:
            self._jump = _Jump(self._latest_before(self.goal), self.goal)

    def wait(self) -> None:
        """Block until the goal is reached and the worker has ended."""
        while self._jump or self.is_behind:
            self._jump = self._jump or _Jump(self._latest_before(self.goal), self.goal)
            self._jump.thread.join()
            self._collect()

    def _latest_before(self, generation: int) -> Pattern:
        return self.pattern if self.pattern.generation <= generation else self.start

    def _collect(self) -> None:
        jump = self._jump
        if jump is None or jump.outcome is None:
            return
        self._jump = None
        if jump.cancel.is_set():
            return
        if isinstance(jump.outcome, Exception):
            self.stop()
            raise jump.outcome
        self.pattern = jump.outcome
