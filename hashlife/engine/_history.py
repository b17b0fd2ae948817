"""What an engine knows of its earlier steps. It guides the choice of method, and no cell depends on it."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from hashlife.engine.streams_policy._forecast import Forecast

LOOK_INTERVAL = 2**16
"""The least work between two looks at whether streams would pay. It is a hundred times what one costs."""


class Trial(NamedTuple):
    """The tree's reasons for handing a step over to streams."""

    memoised: int
    """The generations that its memos will give at once."""
    tree_rate: float | None
    """Its work for each generation, if it has completed any."""
    max_cost: float
    """The most that a trial is worth."""


class History:
    """The totals of the tree on the open plane, and the methods that have run.

    Threads that share an engine may lose each other's counts, which does no harm.
    """

    __slots__ = ("forecast", "generations", "methods", "next_look", "work")

    def __init__(self) -> None:
        self.work = self.generations = 0
        self.next_look = LOOK_INTERVAL
        self.forecast: Forecast | None = None  # made at the first look, which most programs never need
        self.methods: dict[str, None] = {}
