"""Whether streams pay, by what the tree would have cost."""

_KEPT_SHARE = (
    0.25  # of the saving may be lost again: it must not hide for long that streams have stopped paying
)


class Balance:
    """The cost that streams have saved, at the `tree_rate` for each generation, and an allowance to start on.

    If the rate is not known, it is because the tree could not complete a generation, and streams always pay.
    """

    def __init__(self, tree_rate: float | None, allowance: float) -> None:
        self._tree_rate, self._allowance = tree_rate, allowance
        self._left = allowance
        self.saving = 0.0

    @property
    def is_proven(self) -> bool:
        """Whether streams have saved more than a trial could lose."""
        return self._tree_rate is None or self.saving >= self._allowance

    @property
    def is_used_up(self) -> bool:
        return self._left < 0

    def count(self, generations: int, cost: int) -> None:
        if self._tree_rate is not None:
            saved = generations * self._tree_rate - cost
            self.saving += saved
            self._left = min(self._left + saved, self._allowance + _KEPT_SHARE * max(self.saving, 0))
