"""History rules, which show where cells have lived, and keep the marks that an engineer puts on them."""

from __future__ import annotations

from types import MappingProxyType
from typing import TYPE_CHECKING

from hashlife.rules._logic import HistoryLogic
from hashlife.rules._transition import BOUNDARY
from hashlife.rules.families._two_state import TwoState
from hashlife.rules.families.marked._marked import Marked

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class History(Marked):
    """The odd states are alive, and follow the base rule unless they are next to a boundary."""

    suffix = "History"
    states = 7
    colors = MappingProxyType(
        {
            1: (70, 230, 90),
            2: (35, 55, 140),
            3: (225, 255, 230),
            4: (225, 55, 55),
            5: (250, 225, 60),
            BOUNDARY: (125, 125, 135),
        }
    )
    state_names = MappingProxyType(
        dict(enumerate(["dead", "alive", "history", "marked alive", "marked dead", "start", "boundary"]))
    )

    def __init__(self, base: TwoState, neighbourhood: int) -> None:
        super().__init__(base, neighbourhood)
        self.unmarked = base

    def logic(self, phase: int) -> HistoryLogic:
        return HistoryLogic(self._table, self._neighbourhood)

    def next_states(self, surrounded: NDArray[np.uint8], generation: int) -> NDArray[np.uint8]:
        states, lives = surrounded[1:-1, 1:-1], self._lives(surrounded % 2 == 1)
        dies = ~lives | self._is_next_to(surrounded, BOUNDARY)
        following = states.copy()
        following[dies & (states == 1)] = 2
        following[dies & ((states == 3) | (states == 5))] = 4
        following[lives & ((states == 0) | (states == 2))] = 1
        following[lives & (states == 4)] = 3
        return following
