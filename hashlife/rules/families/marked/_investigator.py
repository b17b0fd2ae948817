"""Investigator rules, which add fixed and blinking cells that stand in for a catalyst or a spark."""

from __future__ import annotations

from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

from hashlife.rules._logic import DiagramLogic
from hashlife.rules.families.marked._marked import Marked

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_LOOKS = {
    1: ("alive", (70, 230, 230)),
    2: ("on, kills", (240, 70, 70)),
    3: ("off, kills", (130, 40, 40)),
    4: ("on", (120, 150, 255)),
    5: ("off", (55, 65, 140)),
    6: ("blinking on, kills", (255, 150, 60)),
    7: ("blinking off, kills", (140, 80, 30)),
    8: ("on, gives birth", (90, 230, 90)),
    9: ("off, gives birth", (40, 120, 45)),
    10: ("blinking on", (215, 130, 255)),
    11: ("blinking off", (110, 60, 140)),
    12: ("blinking on, gives birth", (230, 235, 80)),
    13: ("blinking off, gives birth", (120, 120, 35)),
    14: ("off, kills and gives birth", (130, 130, 140)),
    15: ("on, no birth alone", (225, 225, 235)),
    16: ("on, kills, no birth alone", (255, 170, 200)),
    17: ("on to dead cells", (40, 150, 130)),
    18: ("on to live cells", (170, 130, 90)),
    19: ("blinking, on to dead cells", (60, 130, 190)),
    20: ("blinking, on to live cells", (190, 90, 140)),
}

_ON = (1, 2, 4, 6, 8, 10, 12, 15, 16)
_SWAPS = {6: 7, 7: 6, 10: 11, 11: 10, 12: 13, 13: 12, 19: 20, 20: 19}
# By the state of the cell that sees them, dead or alive: the neighbours that are on, and those that flip it.
_SEEN_AS_ON = (*_ON, 17, 19), (*_ON, 18, 20)
_FLIPPING = (8, 9, 12, 13, 14), (2, 3, 6, 7, 14, 16)

_Notes = tuple[bool, bool, bool]
"""Whether a neighbour flips the cell, whether one gives no birth alone, and whether one is alive."""


class Investigator(Marked):
    """Only states 0 and 1 follow the base rule. The others stay as they are, or blink."""

    suffix = "Investigator"
    states = 21
    colors = MappingProxyType({state: color for state, (_, color) in _LOOKS.items()})
    state_names = MappingProxyType({0: "dead"} | {state: name for state, (name, _) in _LOOKS.items()})

    def logic(self, phase: int) -> DiagramLogic:
        return self._diagram

    @cached_property
    def _diagram(self) -> DiagramLogic:
        no_notes: _Notes = False, False, False
        return self._diagram_of(no_notes, _see, _outcome)

    def next_states(self, surrounded: NDArray[np.uint8], generation: int) -> NDArray[np.uint8]:
        import numpy as np

        def next_to(*states: int) -> NDArray[np.bool_]:
            return self._is_next_to(surrounded, *states)

        states, is_on = surrounded[1:-1, 1:-1], np.isin(surrounded, (1, 2, 4, 6, 8, 10, 12, 15, 16))
        survives = self._lives(is_on | (surrounded == 18) | (surrounded == 20)) & ~next_to(2, 3, 6, 7, 14, 16)
        is_born = self._lives(is_on | (surrounded == 17) | (surrounded == 19)) & (
            next_to(1) | ~next_to(15, 16)
        )
        following = states.copy()
        following[(states == 1) & ~survives] = 0
        following[(states == 0) & (is_born | next_to(8, 9, 12, 13, 14))] = 1
        for first in (6, 10, 12, 19):
            following[states == first], following[states == first + 1] = first + 1, first
        return following


def _see(centre: int, notes: _Notes, state: int) -> tuple[bool, _Notes]:
    is_flipped, needs_parent, has_parent = notes
    if centre > 1 or is_flipped or state in _FLIPPING[centre]:
        return False, (centre <= 1, False, False)
    if centre == 0:
        notes = False, needs_parent or state in (15, 16), has_parent or state == 1
    return state in _SEEN_AS_ON[centre], notes


def _outcome(centre: int, notes: _Notes, lives: bool) -> int:
    is_flipped, needs_parent, has_parent = notes
    if centre > 1:
        return _SWAPS.get(centre, centre)
    return 1 - centre if is_flipped else int(lives and (has_parent or not needs_parent))
