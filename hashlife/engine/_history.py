"""What an engine knows of its earlier steps. It guides the choice of method, and no cell depends on it."""

from functools import cached_property
from typing import TYPE_CHECKING

from hashlife.engine.streams_policy._trial import LOOK_INTERVAL
from hashlife.engine.tiles_policy._entry import FIRST_WAIT, LONGEST_WAIT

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
        self.tiles_wait = FIRST_WAIT
        """The least work before the tree offers a step to tiles. It grows with each regular pattern."""
        self.look_for_tiles_after(0)

    def note_regular_pattern(self) -> None:
        """Hear that tiles gave back a pattern that repeats itself, so the next offer waits longer."""
        self.tiles_wait = min(8 * self.tiles_wait, LONGEST_WAIT)

    def look_for_tiles_after(self, work: float) -> None:
        """Set the `next_tiles_look` between steps, which goes by the counts from now on."""
        self.work_at_tiles_look, self.generations_at_tiles_look = self.work, self.generations
        self.next_tiles_look = self.work + max(min(work, self.work), self.tiles_wait)

    @cached_property
    def forecast(self) -> "Forecast":
        """What is known of whether streams pay. Small jobs never get as far as to load it."""
        from hashlife.engine.streams_policy._forecast import Forecast

        return Forecast()
