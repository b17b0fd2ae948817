"""Chris Langton's ant, which turns right on white and left on black, flips its square and steps forward.

States 0 and 1 are white and black. From 2 to 5 an ant faces north, east, south or west on white, and from 6
to 9 on black. Ants that reach one square together vanish.
"""

from __future__ import annotations

from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

from hashlife.rules._logic import DiagramLogic
from hashlife.rules.diagrams._making import make_diagram
from hashlife.rules.families.built_in._named import BuiltIn

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_STATES = 10
_ON_WHITE, _ON_BLACK = 2, 6
_STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]  # north, east, south and west
_ANT_NAMES = [
    f"ant {facing} on {ground}"
    for ground in ("white", "black")
    for facing in ("north", "east", "south", "west")
]

_Summary = tuple[bool, tuple[int, ...]]
"""Whether the square will be black, and where the ants that step onto it face."""


class LangtonsAnt(BuiltIn):
    name = "Langtons-Ant"
    states = _STATES
    colors = MappingProxyType(
        {1: (150, 165, 185)}
        | dict.fromkeys(range(_ON_WHITE, _ON_BLACK), (240, 60, 50))
        | dict.fromkeys(range(_ON_BLACK, _STATES), (255, 150, 40))
    )
    state_names = MappingProxyType(dict(enumerate(["white", "black", *_ANT_NAMES])))

    def logic(self, phase: int) -> DiagramLogic:
        return self._diagram

    @cached_property
    def _diagram(self) -> DiagramLogic:
        cells = [(-right, -down) for right, down in _STEPS]  # from which an ant steps here, by its heading
        start: _Summary = False, ()
        return make_diagram(_STATES, [*cells, (0, 0)], start, _read, _outcome)

    def next_states(self, surrounded: NDArray[np.uint8], generation: int) -> NDArray[np.uint8]:
        import numpy as np

        has_ant = surrounded >= _ON_WHITE
        is_black = (surrounded == 1) | (surrounded >= _ON_BLACK)
        following: NDArray[np.uint8] = (is_black ^ has_ant).astype(np.uint8)
        arrivals: dict[tuple[int, int], list[int]] = {}
        for y, x in np.argwhere(has_ant).tolist():
            facing = (int(surrounded[y, x]) - _ON_WHITE + (-1 if is_black[y, x] else 1)) % 4
            arrivals.setdefault((x + _STEPS[facing][0], y + _STEPS[facing][1]), []).append(facing)
        height, width = surrounded.shape
        for (x, y), facings in arrivals.items():
            if len(facings) == 1 and 0 <= x < width and 0 <= y < height:
                following[y, x] = (_ON_BLACK if following[y, x] else _ON_WHITE) + facings[0]
        return following[1:-1, 1:-1]


def _read(place: int, summary: _Summary) -> list[_Summary]:
    _, arrivals = summary
    if place == len(_STEPS):
        return [(0 < state < _ON_BLACK, arrivals) for state in range(_STATES)]
    heading_here = _ON_WHITE + (place - 1) % 4, _ON_BLACK + (place + 1) % 4
    return [(False, (*arrivals, place)) if state in heading_here else summary for state in range(_STATES)]


def _outcome(summary: _Summary) -> int:
    is_black, arrivals = summary
    return (_ON_BLACK if is_black else _ON_WHITE) + arrivals[0] if len(arrivals) == 1 else int(is_black)
