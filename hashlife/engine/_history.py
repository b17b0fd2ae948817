"""What an engine knows of its earlier steps. It guides the choice of method, and no cell depends on it."""

from functools import cached_property
from typing import TYPE_CHECKING

from hashlife.engine.streams_policy._trial import LOOK_INTERVAL

if TYPE_CHECKING:
    from hashlife.engine.streams_policy._forecast import Forecast


class History:
    """The methods that have run, and the tree's total `work` and `generations` on the open plane.

    Threads that share an engine may lose each other's counts, which does no harm.
    """

    def __init__(self) -> None:
        self.methods: dict[str, None] = {}
        self.work = self.generations = 0
        self.next_look = LOOK_INTERVAL

    @cached_property
    def forecast(self) -> "Forecast":
        """What is known of whether streams pay. Small jobs never get as far as to load it."""
        from hashlife.engine.streams_policy._forecast import Forecast

        return Forecast()
