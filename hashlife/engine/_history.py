"""What an engine knows of its earlier steps. It guides the choice of method, and no cell depends on it."""

from functools import cached_property
from typing import TYPE_CHECKING

from hashlife.engine.streams_policy._trial import LOOK_INTERVAL
from hashlife.engine.tiles_policy._entry import FIRST_WAIT

if TYPE_CHECKING:
    from hashlife.engine.streams_policy._forecast import Forecast


class History:
    """The methods that have run, and the tree's total `work` and `generations` on the open plane.

    Threads that share an engine may lose each other's counts, which does no harm.
    """

    def __init__(self) -> None:
        self.methods: dict[str, None] = {}
        self.work = self.generations = 0
        self.last_pin = 0
        """The pin of the tree that its last step gave, which is known without keeping that tree."""
        self.next_look = LOOK_INTERVAL
        self.look_for_tiles_after(FIRST_WAIT)

    def look_for_tiles_after(self, work: float) -> None:
        """Set the `next_tiles_look` between steps, which goes by the counts since the `last_tiles_look`."""
        self.last_tiles_look = self.work, self.generations
        self.next_tiles_look = self.work + min(work, max(self.work, FIRST_WAIT))

    @cached_property
    def forecast(self) -> "Forecast":
        """What is known of whether streams pay. Small jobs never get as far as to load it."""
        from hashlife.engine.streams_policy._forecast import Forecast

        return Forecast()
