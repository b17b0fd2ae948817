"""The next state of one cell under JvN29, Nobili32 and Hutton32, for the oracle.

Directions count east, north, west and south from 0. A neighbouring arrow *enters* a cell if it points at it.
"""

from functools import lru_cache
from typing import NamedTuple

CELLS = [(0, 0), (1, 0), (0, -1), (-1, 0), (0, 1)]  # the cell, and then its neighbour in each direction

_FINISHED = [11, 12, 17, 18, 19, 20, 25, 9, 10]


class _Arrow(NamedTuple):
    direction: int
    is_special: bool
    is_excited: bool

    @property
    def state(self) -> int:
        return 9 + self.direction + 4 * self.is_excited + 8 * self.is_special


def _arrow(state: int) -> _Arrow | None:
    return _Arrow((state - 9) % 4, state >= 17, (state - 9) % 8 >= 4) if 9 <= state <= 24 else None


class _Around:
    """A cell's four neighbours."""

    def __init__(self, states: tuple[int, ...]) -> None:
        self.states = states
        self.arrows = {side: arrow for side, state in enumerate(states) if (arrow := _arrow(state))}
        self.entering = {
            side: arrow for side, arrow in self.arrows.items() if arrow.direction == (side + 2) % 4
        }
        self.ordinary = {side: arrow for side, arrow in self.entering.items() if not arrow.is_special}
        self.has_ordinary_pulse = any(arrow.is_excited for arrow in self.ordinary.values())
        self.has_special_pulse = any(
            arrow.is_excited and arrow.is_special for arrow in self.entering.values()
        )
        self.loads = self.has_ordinary_pulse and all(arrow.is_excited for arrow in self.ordinary.values())

    def feeds(self, arrow: _Arrow) -> bool:
        return any(
            self.entering.get(side) == ((side + 2) % 4, arrow.is_special, True)
            or state in (27, 28, 29 + side % 2, 31)
            for side, state in enumerate(self.states)
            if side != arrow.direction
        )

    def crossed(self) -> int:
        axes = {side % 2 for side, arrow in self.ordinary.items() if arrow.is_excited}
        return 25 if not axes else 31 if len(axes) == 2 else 29 + axes.pop()


@lru_cache(maxsize=2**16)
def next_state(rule: str, cells: tuple[int, ...]) -> int:
    """The next state of the first of the `CELLS`, given the states of them all."""
    step = {"JvN29": _von_neumann, "Nobili32": _nobili, "Hutton32": _hutton}[rule]
    return step(cells[0], _Around(cells[1:]))


def _von_neumann(state: int, around: _Around) -> int:
    if state <= 8:
        number = 2 * state + (around.has_ordinary_pulse or around.has_special_pulse)
        return number if number <= 8 else _FINISHED[number - 9]
    if arrow := _arrow(state):
        if around.has_ordinary_pulse if arrow.is_special else around.has_special_pulse:
            return 0
        return arrow._replace(is_excited=around.feeds(arrow)).state
    if around.has_special_pulse:
        return 0
    if state in (25, 27):
        return 26 if around.loads else 25
    return 28 if around.loads else 27


def _nobili(state: int, around: _Around) -> int:
    if state < 25 or around.has_special_pulse:
        return _von_neumann(state, around)
    others = around.arrows.keys() - around.entering.keys()
    if {side % 2 for side in around.ordinary} == {side % 2 for side in others} == {0, 1}:
        return around.crossed()
    state = 25 if state >= 29 else state
    return state if not around.loads and not others else _von_neumann(state, around)


def _hutton(state: int, around: _Around) -> int:
    if state <= 8:
        return _hutton_construction(state, around)
    if arrow := _arrow(state):
        step = _hutton_special if arrow.is_special else _hutton_ordinary
        return step(arrow, around.states[arrow.direction], around)
    crosses = state >= 29 or (state == 25 and len(around.arrows) == 4 and len(around.entering) == 2)
    return around.crossed() if crosses and not around.has_special_pulse else _von_neumann(state, around)


def _hutton_construction(state: int, around: _Around) -> int:
    pulses = [arrow for arrow in around.entering.values() if arrow.is_excited]
    if not pulses:
        return [0, 2, 4, 6, 8, 7, 17, 15, 8][state]
    first = min(pulses)  # the one from the west, or else the south, the east and the north
    ahead, left, back, right = ((first.direction + turn) % 4 for turn in range(4))
    if around.has_ordinary_pulse:
        from_5 = (25 if first.is_special else 17) + ahead
        return [1, 3, 5, 7, 9 + back, from_5, 17 + back, 25, 9 + left][state]
    return [9 + ahead, 2, 4, 6, 8, 9 + right, 17 + left, 17 + right, 9 + ahead][state]


def _hutton_ordinary(arrow: _Arrow, target: int, around: _Around) -> int:
    is_fed = around.feeds(arrow)
    if around.has_special_pulse:
        return 0
    if arrow.is_excited and target == 7:
        return 1 if is_fed else 0
    if is_fed and target in (8, 17, 18, 19, 20, 4 if arrow.is_excited else 5):
        return 0
    if arrow.is_excited and not is_fed and target <= 3:
        return arrow._replace(is_special=True).state
    return _von_neumann(arrow.state, around)


def _hutton_special(arrow: _Arrow, target: int, around: _Around) -> int:
    if arrow.is_excited and 1 <= target <= 4 and around.ordinary:
        return arrow._replace(is_special=not around.has_ordinary_pulse).state
    if arrow.is_excited and 5 <= target <= 8 and around.ordinary:
        return 0 if around.has_ordinary_pulse else _Arrow(arrow.direction, False, False).state
    if arrow.is_excited and target == 0:
        return arrow._replace(is_excited=around.has_special_pulse).state
    return _von_neumann(arrow.state, around)
