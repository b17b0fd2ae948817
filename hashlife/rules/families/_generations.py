"""Generations rules, such as 345/2/4: a cell that does not survive ages through dying states, from 2 up.

Only state 1 counts as a neighbour, and no cell is born where one is dying. The kernel ages them as `logic`
tells it to. They have no colours of their own, so the theme shades them.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from hashlife._support.errors import RuleError
from hashlife._support.numbers import small_number
from hashlife._support.text import quoted
from hashlife.rules._logic import TableLogic
from hashlife.rules._table import Turn
from hashlife.rules._transition import MAX_STATES, Transition
from hashlife.rules.families._two_state import LifeLike, TwoState
from hashlife.rules.notations import _birth_survival, _map

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


# Where the number of states may stand. What is before and after it makes a rule of two states.
# Straight after a count, "c" is a Hensel letter: B2S345c4 has two states.
_SPELLINGS = [
    r"(?P<before>[^/]*+/[^/]*+)/[cg]?(?P<states>[0-9]++)(?P<after>[vh]?)",  # 345/2/4, B2/S345/C4
    r"(?P<before>)[cg]?(?P<states>[0-9]++)/(?P<after>[bs][^/]*+/[bs].*)",  # 4/B2/S345
    r"(?P<before>)[cg](?P<states>[0-9]++)/?(?P<after>[bs].*)",  # g4b2s345
    r"(?P<before>[bs][^/]*+)/(?P<states>[0-9]++)(?P<after>/[bs].*)",  # B2/4/S345
    r"(?P<before>.+?)(?:/?g|/c)(?P<states>[0-9]++)(?P<after>/?[bs].*|[vh]?)",  # b2s345g4, B2/C4/S345
]


class Generations(LifeLike):
    """The transition `live`, which decides birth and survival, with `states` - 2 dying states added."""

    def __init__(self, live: TwoState, states: int) -> None:
        self.name = self._key = _spell(live.table, states)
        if self._key.startswith("MAP") and (lists := _birth_survival.spell_hexagonal(live.table)):
            self.name = f"{lists[1]}/{lists[0]}/{states}H"
        self.states = states
        self.counts = live.counts
        self._live = live
        self._logic = TableLogic(live.logic(0).tables, dying_states=states - 2)

    @classmethod
    def parse(cls, text: str) -> Transition | None:
        parts = _split(text)
        if parts is None:
            return None
        table, digits = parts
        states = small_number(digits)
        if states is None or not 2 <= states <= MAX_STATES:
            raise RuleError(f"a Generations rule has 2 to {MAX_STATES} states, not {quoted(digits)}")
        if table[0]:
            raise RuleError("a Generations rule cannot have B0 (birth with no neighbours)")
        return TwoState(table) if states == 2 else cls(TwoState(table), states)

    @property
    def symmetries(self) -> Sequence[Turn]:
        return self._live.symmetries

    def isotropic_range(self, met: Sequence[Collection[int]]) -> tuple[Transition, Transition] | None:
        ends = self._live.isotropic_range(met)
        return ends and (Generations(ends[0], self.states), Generations(ends[1], self.states))

    def logic(self, phase: int) -> TableLogic:
        return self._logic

    def next_states(self, surrounded: NDArray[np.uint8], generation: int) -> NDArray[np.uint8]:
        import numpy as np

        lives = self._live.next_states((surrounded == 1).view(np.uint8), generation)
        states = surrounded[1:-1, 1:-1]
        older = np.where((states == 0) | (states == self.states - 1), 0, states + 1)
        return np.where((lives == 1) & (states <= 1), 1, older)


def _split(text: str) -> tuple[bytes, str] | None:
    """The table and the digits of the number of states, or None if the text gives no such number."""
    rule = text.lower()
    if rule.startswith("map"):
        data, digits = _map.split(text[3:])
        return None if digits is None else (_map.parse(data, generations=True), digits)
    if not _birth_survival.fits(rule):
        return None
    if "g" not in rule and not rule.startswith("c") and "/c" not in rule and rule.count("/") != 2:
        return None  # which spares a rule of two states the compiling of the expressions
    for spelling in _SPELLINGS:
        if match := re.fullmatch(spelling, rule):
            lists = match["before"] + match["after"]
            return _birth_survival.parse(*_birth_survival.split_suffix(lists)), match["states"]
    return None


def _spell(table: bytes, states: int) -> str:
    """The text in the first notation that can say it: counts, Hensel, MAP."""
    if lists := _birth_survival.spell(table):
        birth, survival, suffix = lists
        return f"{survival}/{birth}/{states}{suffix}"
    return f"MAP{_map.spell(table, generations=True)}/{states}"
