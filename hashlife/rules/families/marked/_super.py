"""Super rules, which add to History's states more marks, and labels that live cells hand on."""

from __future__ import annotations

from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING

from hashlife.rules._logic import DiagramLogic
from hashlife.rules._transition import BOUNDARY
from hashlife.rules.families._two_state import TwoState
from hashlife.rules.families.marked._history import History
from hashlife.rules.families.marked._marked import Marked

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_LOOKS = {
    7: ("temporary mark, alive", (255, 150, 255)),
    8: ("temporary mark, dead", (135, 50, 135)),
    9: ("second colour, alive", (80, 200, 255)),
    10: ("second colour, history", (25, 95, 115)),
    11: ("third colour, alive", (255, 170, 70)),
    12: ("third colour, history", (120, 70, 25)),
    13: ("no trail", (200, 200, 200)),
    14: ("dead label 1", (85, 85, 60)),
    15: ("no trail 2", (255, 120, 120)),
    16: ("dead label 2", (120, 55, 70)),
    17: ("no trail 3", (200, 255, 110)),
    18: ("dead label 3", (80, 115, 40)),
    19: ("no trail 4", (110, 255, 215)),
    20: ("dead label 4", (40, 115, 95)),
    21: ("no trail 5", (150, 160, 255)),
    22: ("dead label 5", (75, 70, 150)),
    23: ("no trail 6", (205, 130, 255)),
    24: ("dead label 6", (105, 60, 135)),
    25: ("no trail 7", (255, 225, 170)),
}

_AFTER_DEATH = {1: 2, 3: 4, 5: 4, 7: 8, 9: 10, 11: 12}
_AFTER_BIRTH = {4: 3, BOUNDARY: BOUNDARY, 8: 7}
_ERASED = frozenset([7, 8, *range(13, 26)])  # by a boundary
_LIVE = frozenset(range(1, 26, 2))
# A dead label, the neighbours that change it, and what it then becomes.
_LABELS = {16: (_LIVE | {14}, 14), 18: ({22}, 22), 20: ({18}, 18), 22: ({20}, 20), 24: (_LIVE | {14, 18}, 18)}

_Notes = tuple[bool, bool, frozenset[int]]
"""Whether a boundary acts on the cell, whether its label changes, and the states of its parents."""


class Super(Marked):
    """The odd states are alive. A cell that is born takes its state from its live neighbours, its parents."""

    suffix = "Super"
    states = 26
    colors = MappingProxyType({**History.colors, **{state: color for state, (_, color) in _LOOKS.items()}})
    state_names = MappingProxyType(
        {**History.state_names, **{state: name for state, (name, _) in _LOOKS.items()}}
    )

    def __init__(self, base: TwoState, neighbourhood: int) -> None:
        super().__init__(base, neighbourhood)
        self.unmarked, self.narrower = base, History(base, neighbourhood)

    def logic(self, phase: int) -> DiagramLogic:
        return self._diagram

    @cached_property
    def _diagram(self) -> DiagramLogic:
        no_notes: _Notes = False, False, frozenset()
        return self._diagram_of(no_notes, _see, _outcome)

    def next_states(self, surrounded: NDArray[np.uint8], generation: int) -> NDArray[np.uint8]:
        import numpy as np

        def next_to(*states: int) -> NDArray[np.bool_]:
            return self._is_next_to(surrounded, *states)

        def only_next_to(*states: int) -> NDArray[np.bool_]:
            return ~next_to(*(state for state in odd if state not in states))

        odd = range(1, 26, 2)
        states, lives = surrounded[1:-1, 1:-1], self._lives(surrounded % 2 == 1)
        is_alive = states % 2 == 1
        dies, is_born = is_alive & (~lives | next_to(6)), ~is_alive & lives
        clauses = [
            (next_to(6) & ((states == 7) | (states == 8) | (states >= 13)), 0),
            (dies & (states == 1), 2),
            (dies & (states <= 5), 4),
            (dies & (states <= 11), states + 1),
            (dies, 0),
            (is_alive | (states == 6), states),
            (is_born & ((states == 4) | (states == 8)), states - 1),
            *[(is_born & next_to(state) & only_next_to(7, state), state) for state in (9, 11)],
            *[(is_born & next_to(state) & only_next_to(3, state), state) for state in odd if state >= 13],
            (is_born & only_next_to(7, *range(13, 26)), 13),
            (is_born, 1),
            (states == 14, 0),
            ((states == 16) & next_to(14, *odd), 14),
            ((states == 18) & next_to(22), 22),
            ((states == 20) & next_to(18), 18),
            ((states == 22) & next_to(20), 20),
            ((states == 24) & next_to(14, 18, *odd), 18),
        ]
        conditions, outcomes = zip(*clauses, strict=True)
        return np.asarray(np.select(conditions, outcomes, states.astype(int)), np.uint8)


def _see(centre: int, notes: _Notes, state: int) -> tuple[bool, _Notes]:
    is_at_boundary, is_relabelled, parents = notes
    if is_at_boundary or (state == BOUNDARY and (centre in _LIVE or centre in _ERASED)):
        return False, (True, False, frozenset())
    if state in _LIVE and centre not in _LIVE and centre not in _AFTER_BIRTH:
        parents = _simplest(parents | {state})
    return state in _LIVE, (False, is_relabelled or state in _LABELS.get(centre, ((), 0))[0], parents)


def _simplest(parents: frozenset[int]) -> frozenset[int]:
    """Parents that give the same child as these do, whatever others join them."""
    low, high = min(parents), max(parents)
    if len(parents) == 1 or (len(parents) == 2 and ((low == 3 and high >= 13) or (low == 7 and high <= 11))):
        return parents
    return frozenset({7, 13} if parents <= _ERASED else {1})


def _outcome(centre: int, notes: _Notes, lives: bool) -> int:
    is_at_boundary, is_relabelled, parents = notes
    if is_at_boundary and centre in _ERASED:
        return 0
    if centre in _LIVE:
        return centre if lives and not is_at_boundary else _AFTER_DEATH.get(centre, 0)
    if lives and centre in _AFTER_BIRTH:
        return _AFTER_BIRTH[centre]
    if lives:
        highest = max(parents, default=1)
        return highest if highest >= 9 else 13 if highest == 7 else 1
    return _LABELS[centre][1] if is_relabelled else 0 if centre == 14 else centre
