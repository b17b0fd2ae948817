"""A long advance that shows whole patterns on the way, since only those can be saved."""

from collections.abc import Callable
from time import monotonic

from hashlife._bridge import cells_of, with_tree
from hashlife._support.progress import Progress
from hashlife.core.tree.tree import Tree
from hashlife.engine import Cells, Watcher, advance_cells
from hashlife.pattern import Pattern

_MIN_EXPONENT = 4  # fewer than 16 generations cost nearly as much
_MIN_STRIDE_SECONDS = 0.5


def advance_in_strides(
    start: Pattern, generations: int, seconds: float, keep: Callable[[Pattern], object], progress: Progress
) -> None:
    """Call `keep` with later and later generations, about `seconds` apart, and last with the final one."""

    def keep_cells(cells: Cells, done: int) -> None:
        keep(with_tree(start, cells, generation=start.generation + done))

    watcher = _KeepingWatcher(generations, seconds, keep_cells, progress)
    advance_cells(start.engine, cells_of(start), start.rule, start.generation, generations, watcher)


class _TooLongError(Exception):
    """A stride is given up for a shorter one."""


class _KeepingWatcher(Watcher):
    """A watcher that keeps a tree now and then, whichever method is at work.

    A method that offers whole trees is never cut short, or its search for a period would keep starting again.
    """

    def __init__(
        self, generations: int, seconds: float, keep: Callable[[Cells, int], None], progress: Progress
    ) -> None:
        super().__init__(generations, progress, None)
        self._keep, self._kept = keep, 0
        self._seconds, self._due = seconds, monotonic() + seconds
        self._stride_seconds = max(seconds, _MIN_STRIDE_SECONDS)
        self._max_stride_seconds = 4 * self._stride_seconds
        self._exponent = self._proven_exponent = _MIN_EXPONENT
        self._growth = 1

    def offer(self, done: int, cells: Callable[[], Cells]) -> None:
        super().offer(done, cells)
        if done and monotonic() >= self._due:
            self._keep_if_later(cells(), self._handed_over + done)
            self._due = monotonic() + self._seconds

    def hand_over(self, cells: Cells, done: int) -> None:
        super().hand_over(cells, done)
        self._keep_if_later(cells, self._handed_over)
        super().offer(0, lambda: cells)

    def _keep_if_later(self, cells: Cells, done: int) -> None:
        """Keep cells, unless they are behind those from a method that has since given its step back."""
        if done >= self._kept:
            self._keep(cells, done)
            self._kept = done

    def stride(self, generations: int, advance: Callable[[int, Progress], Tree]) -> tuple[Tree, int]:
        """The tree after a power of two, and that power.

        Its exponent grows ever faster while strides are quick, so that a regular pattern reaches 2^20000 in a
        few dozen. One that takes too long is given up, which loses little: its memos stay in the store.
        """
        while True:
            began, count = monotonic(), min(1 << self._exponent, generations)
            try:
                tree = advance(count, self._giving_up_late(began, self._progress_of(count)))
            except _TooLongError:
                self._exponent, self._growth = min(self._proven_exponent, self._exponent - 1), 1
                self._max_stride_seconds *= 1.25
            else:
                self._adjust(monotonic() - began)
                return tree, count

    def _giving_up_late(self, began: float, progress: Progress) -> Progress:
        """A progress that also raises if the stride is overdue and not yet half done."""
        furthest = 0.0

        def report(fraction: float) -> None:
            nonlocal furthest
            furthest = max(furthest, fraction)
            if progress is not None:
                progress(fraction)
            is_late = monotonic() > began + self._max_stride_seconds
            if is_late and furthest < 0.5 and self._exponent > _MIN_EXPONENT:
                raise _TooLongError

        return report

    def _adjust(self, took: float) -> None:
        """Choose the next exponent, after a stride that took so many seconds."""
        wanted, self._proven_exponent = self._stride_seconds, self._exponent
        if took < wanted / 2:
            self._exponent += self._growth
            self._growth = 2 * self._growth if took < wanted / 16 else 1
        else:
            self._exponent, self._growth = max(self._exponent - (took > 2 * wanted), _MIN_EXPONENT), 1
