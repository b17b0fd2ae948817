"""The caller's side of a step: it may cancel, and it hears how far the work has got."""

import threading
from collections.abc import Callable

from hashlife._support.cancelling import stop_if_set
from hashlife._support.progress import Progress, now_and_then, part_of
from hashlife.core.recursion.headway import Headway
from hashlife.core.tree.tree import Tree
from hashlife.engine._cells import Cells


class Watcher:
    """One caller waiting for `generations`. A long run's subclass also keeps trees on the way.

    A method calls `check`, `offer` or `stride` every few milliseconds. Each may raise, to end the step.
    """

    def __init__(self, generations: int, progress: Progress, cancel: threading.Event | None) -> None:
        self._cancel = cancel
        self._progress = None if progress is None else now_and_then(progress)
        self._total = generations
        self._handed_over = 0
        self.headway = Headway(generations)

    def check(self) -> None:
        """Raise Cancelled if the caller has asked for that."""
        if self._cancel is not None:
            stop_if_set(self._cancel)

    def offer(self, done: int, cells: Callable[[], Cells]) -> None:
        """Hear from a method that has whole generations: it has `done` so many, and can give its `cells`."""
        self.check()
        if self._progress is not None:
            self._progress((self._handed_over + done) / self._total)

    def stride(self, generations: int, advance: Callable[[int, Progress], Tree]) -> tuple[Tree, int]:
        """The tree after at most `generations`, and how many, for a method that has no tree until its end.

        `advance(count, progress)` does the work. Here it is asked for all of it at once.
        """
        return advance(
            generations, None if self._progress is None else self._progress_of(generations)
        ), generations

    def hand_over(self, cells: Cells, done: int) -> None:
        """Hear that a method has returned these cells, after `done` more generations."""
        self._handed_over += done

    def _progress_of(self, generations: int) -> Progress:
        """The progress of the next so many generations."""
        return part_of(self._progress, self._handed_over, generations, self._total)
