"""Slow work, kept off the frontend's thread."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from hashlife.pattern import Pattern

Result = TypeVar("Result")


class Task(Generic[Result]):
    """One call on a thread of its own. Unlike an executor's, the thread never holds up the program's exit."""

    def __init__(self, name: str, work: Callable[[], Result]) -> None:
        self._results: list[Result] = []
        self._errors: list[Exception] = []
        self._thread = threading.Thread(target=self._run, args=(work,), name=f"hashlife-{name}", daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], Result]) -> None:
        try:
            self._results.append(work())
        except Exception as error:
            # A traceback would keep patterns alive, just when memory may have run out.
            self._errors.append(error.with_traceback(None))

    @property
    def is_done(self) -> bool:
        return not self._thread.is_alive()

    def join(self, timeout: float | None = None) -> None:
        self._thread.join(timeout)

    def result(self) -> Result:
        """What the call returned, once it has, or else what it raised is raised.

        It is handed over only once.
        """
        self.join()
        if self._errors:
            raise self._errors.pop()
        return self._results.pop()


class CancellableTask(Task[Result]):
    """A task that can be cancelled, and that says how far it has got."""

    def __init__(self, name: str, work: Callable[[], Result]) -> None:
        self.cancel = threading.Event()
        self.progress = 0.0
        super().__init__(name, work)

    def _report(self, fraction: float) -> None:
        self.progress = fraction


def measured(pattern: Pattern) -> Pattern:
    """The pattern with its population and box worked out, so that asking never waits for the engine."""
    _ = pattern.population, pattern.bbox
    return pattern
