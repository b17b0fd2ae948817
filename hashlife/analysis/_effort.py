"""Long work that its caller may cancel, and that may have to stop at a set time."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import Cancelled
from hashlife._support.progress import Progress
from hashlife.pattern import Pattern


class OutOfTime(Cancelled):
    """The deadline has passed. It never reaches a user."""


class Effort(threading.Event):
    """One caller's progress, cancelling and deadline.

    It is itself an event to give as `cancel`: once it is time to stop, asking whether it is set raises.
    """

    def __init__(self, progress: Progress, cancel: threading.Event | None, seconds: float = math.inf) -> None:
        super().__init__()
        self._progress, self._cancel = progress, cancel
        self._began = monotonic()
        self._deadline, self._seconds = self._began + seconds, seconds
        self.spent = 0.0
        """The fraction of the work that is done, by whatever measure the worker has besides the clock."""

    @property
    def seconds_left(self) -> float:
        return self._deadline - monotonic()

    def check(self) -> None:
        """Report the progress, and raise Cancelled or OutOfTime if the work is to stop."""
        stop_if_set(self._cancel)
        now = monotonic()
        if now >= self._deadline:
            raise OutOfTime("out of time")
        if self._progress is not None:
            self._progress(max(self.spent, (now - self._began) / self._seconds))

    def is_set(self) -> bool:
        self.check()
        return False

    def advance(self, pattern: Pattern, generations: int) -> Pattern:
        """The pattern so many generations later, unless the work is to stop first."""
        self.check()
        return pattern.advance(generations, cancel=self)

    @contextmanager
    def at_most(self, seconds: float) -> Iterator[None]:
        """A block that is left quietly if it lasts so long, or until the deadline."""
        deadline = self._deadline
        self._deadline = min(deadline, monotonic() + seconds)
        try:
            yield
        except OutOfTime:
            pass
        finally:
            self._deadline = deadline
