"""One pattern that is worked out from another, again and again as that changes."""

import math
import threading
from collections.abc import Callable
from time import monotonic
from typing import NamedTuple, Protocol

import attrs

from hashlife._support.progress import Progress
from hashlife.pattern import Pattern
from hashlife.player._messages import describe_error
from hashlife.player._tasks import CancellableTask, measured
from hashlife.player.editing._placement import Placement

Subject = Pattern | Placement

_STALE_SECONDS = 0.2
"""How long an answer stays on show once it is out of date, so that a part in motion does not flicker."""
_GRACE_SECONDS = _STALE_SECONDS / 2
"""How long work goes on once it is out of date. With none, a part in motion would never get an answer."""
_EXIT_SECONDS = 0.25
_MAX_MISSES = 3


class Work(Protocol):
    """A function like `Pattern.advance`."""

    def __call__(
        self, pattern: Pattern, n: int, /, *, progress: Progress, cancel: threading.Event
    ) -> Pattern: ...


@attrs.define(eq=False)
class _Question:
    subject: Subject
    generations: int
    withdrawn_at: float = math.inf

    def is_staler_than(self, seconds: float) -> bool:
        return monotonic() - self.withdrawn_at > seconds


class _Answer(NamedTuple):
    question: _Question
    pattern: Pattern | None = None
    note: str = ""


class _Job(CancellableTask[Pattern]):
    def __init__(self, work: Work, question: _Question) -> None:
        self.question = question
        super().__init__("ahead", lambda: self._work(work))

    def _work(self, work: Work) -> Pattern:
        subject = self.question.subject
        start = subject.result() if isinstance(subject, Placement) else subject
        return measured(work(start, self.question.generations, progress=self._report, cancel=self.cancel))

    def stop(self, timeout: float | None = None) -> None:
        self.cancel.set()
        self.join(timeout)


class Forecast:
    """The result of `work` for the latest question. It uses one thread at a time, and keeps no queue.

    A failure is never raised. It becomes `note`, which calls the forecast by its `name`.
    """

    def __init__(self, name: str, work: Work, is_running: Callable[[], bool]) -> None:
        self._name, self._work, self._is_running = name, work, is_running
        self._question: _Question | None = None
        self._answer: _Answer | None = None
        self._job: _Job | None = None
        self._misses = 0
        """How many jobs in a row have come to nothing during this run."""

    @property
    def pattern(self) -> Pattern | None:
        answer = self._shown
        return None if answer is None else answer.pattern

    @property
    def note(self) -> str:
        if answer := self._shown:
            return answer.note
        if self._question and self._has_given_up:
            return f"The {self._name} cannot keep up with the run, and waits until that stops."
        return ""

    @property
    def progress(self) -> float | None:
        """The fraction done, while there is nothing to show."""
        if self._shown or not self.is_active:
            return None
        return self._job.progress if self._job and self._job.question is self._question else 0.0

    @property
    def is_active(self) -> bool:
        is_answered = self._answer is not None and self._answer.question is self._question
        return self._question is not None and not is_answered and not self._has_given_up

    @property
    def _shown(self) -> _Answer | None:
        answer = self._answer
        return None if answer is None or answer.question.is_staler_than(_STALE_SECONDS) else answer

    @property
    def _has_given_up(self) -> bool:
        return self._misses >= _MAX_MISSES and self._is_running()

    def ask(self, subject: Subject | None, generations: int) -> None:
        """Say what is wanted now, take in what is done, and start on the rest. None wants nothing."""
        if subject is None:
            self.dismiss()
        elif not (last := self._question) or last.subject is not subject or last.generations != generations:
            if last:
                last.withdrawn_at = monotonic()
            self._question = _Question(subject, generations)
        if job := self._job:
            if job.is_done:
                self._finish(job)
            elif job.question.is_staler_than(_GRACE_SECONDS):
                job.cancel.set()
        self._answer = self._shown
        if not self._is_running():
            self._misses = 0
        if self._job is None and self._question and self.is_active:
            self._job = _Job(self._work, self._question)

    def dismiss(self) -> None:
        """Want nothing, and show nothing."""
        self._question = self._answer = None
        self._misses = 0
        if self._job:
            self._job.cancel.set()
            if self._job.is_done:
                self._job = None

    def free_memory(self) -> bool:
        """Whether there was any work or result to let go of. The same question is not taken up again."""
        job, answer = self._job, self._answer
        if job is None and (answer is None or answer.pattern is None):
            return False
        if job:
            job.stop()
        self._job = None
        self._answer = self._failure(self._question, MemoryError()) if self._question else None
        return True

    def close(self) -> None:
        """Cancel the work. A stage that cannot be cancelled is not waited for."""
        self.dismiss()
        if self._job:
            self._job.stop(_EXIT_SECONDS)

    def _finish(self, job: _Job) -> None:
        self._job = None
        self._misses += 1
        if not job.cancel.is_set():
            try:
                self._answer, self._misses = _Answer(job.question, job.result()), 0
            except Exception as error:
                self._answer = self._failure(job.question, error)

    def _failure(self, question: _Question, error: Exception) -> _Answer:
        if isinstance(error, MemoryError):
            return _Answer(question, note=f"The {self._name} does not fit in memory. Try fewer generations.")
        return _Answer(question, note=f"There is no {self._name}. {describe_error(error).rstrip('.')}.")
