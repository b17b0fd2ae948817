"""Whether streams pay, by what the tree would have cost."""

# How much of the saving may be lost again: it must not hide for long that streams have stopped paying.
_KEPT_SHARE = 0.25


class Balance:
    """What streams have saved since a trial of `trial_cost`, if the tree costs `tree_rate` for a generation.

    If that is not known, the tree could not complete one, and is taken to cost twice what streams do.
    """

    def __init__(self, tree_rate: float | None, trial_cost: int) -> None:
        self._tree_rate, self._trial_cost = tree_rate, trial_cost
        # The allowance is what may be lost at the start. A population can be too large for a float.
        self._allowance = min(trial_cost // 4, 2**60)
        self._left: float = self._allowance
        self.saving = 0.0

    @property
    def is_proven(self) -> bool:
        """Whether streams have saved more than their allowance, and so are worth going on from."""
        return self._tree_rate is None or self.saving >= self._allowance

    @property
    def has_paid(self) -> bool:
        return self.saving > self._trial_cost

    @property
    def is_used_up(self) -> bool:
        return self._left < 0

    def count(self, generations: int, cost: int) -> None:
        self.charge(-cost if self._tree_rate is None else cost - generations * self._tree_rate)

    def charge(self, cost: float) -> None:
        """Count a cost that the tree would not have had."""
        self.saving -= cost
        self._left = min(self._left - cost, self._allowance + _KEPT_SHARE * max(self.saving, 0))
