"""What History, Super and Investigator have in common: a base rule, its neighbourhood, and the notation."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import TYPE_CHECKING, ClassVar, Self, TypeVar

from hashlife._support.errors import RuleError
from hashlife.rules._logic import DiagramLogic, Offset
from hashlife.rules._table import CENTRE, INDICES, OFFSETS, Turn, indices_over, symmetries_of
from hashlife.rules._transition import Transition
from hashlife.rules.diagrams._making import make_diagram
from hashlife.rules.families._generations import Generations
from hashlife.rules.families._two_state import TwoState
from hashlife.rules.notations import _birth_survival, _map
from hashlife.rules.notations._names import notation_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Notes = TypeVar("Notes", bound=Hashable)


class Marked(Transition):
    """The transition `base` with more states, which also act on the cells next to them.

    Those are the `neighbourhood` that the base was written in, as a sum of the weights of `_table.py`.
    """

    suffix: ClassVar[str]

    def __init__(self, base: TwoState, neighbourhood: int) -> None:
        self.name = _spell(base, neighbourhood) + self.suffix
        self._base, self._neighbourhood = base, neighbourhood
        self._table = base.logic(0).tables[0]
        self._neighbours = {weight: offset for weight, offset in OFFSETS.items() if weight & neighbourhood}

    @classmethod
    def parse(cls, text: str) -> Self | None:
        base_text, suffix = text[: -len(cls.suffix)], text[-len(cls.suffix) :]
        if not base_text or suffix.lower() != cls.suffix.lower():
            return None
        base_text = _map.as_base_of_marks(notation_of(base_text))
        base = Generations.parse(base_text) or TwoState.parse(base_text)
        if base is None:
            return None
        if not isinstance(base, TwoState):
            raise RuleError(f"{cls.suffix} can only follow a rule with two states")
        if base.phase_count > 1:
            raise RuleError(f"{cls.suffix} cannot follow a B0 rule whose background flashes")
        return cls(base, _neighbourhood_of(base_text))

    @property
    def symmetries(self) -> Sequence[Turn]:
        of_neighbourhood = symmetries_of(bytes(index & self._neighbourhood != 0 for index in INDICES))
        return [turn for turn in self._base.symmetries if turn in of_neighbourhood]

    def _diagram_of(
        self,
        no_notes: Notes,
        see: Callable[[int, Notes, int], tuple[bool, Notes]],
        outcome: Callable[[int, Notes, bool], int],
    ) -> DiagramLogic:
        """The diagram of a family that keeps notes on the neighbours, besides asking the base rule.

        `see(centre, notes, state)` gives whether the base rule takes a neighbour as alive, and the notes with
        it. `outcome(centre, notes, lives)` gives the new state. For the base rule, an odd centre is alive.
        """

        @cache
        def sights(centre: int, notes: Notes) -> list[tuple[bool, Notes]]:
            return [see(centre, notes, state) for state in range(self.states)]

        # A summary ends with the part of the base rule's table that the cells so far leave open.
        def read(place: int, summary: tuple[int, Notes, bytes]) -> list[tuple[int, Notes, bytes]]:
            centre, notes, table = summary
            halves = table[: len(table) // 2], table[len(table) // 2 :]
            if not place:
                return [(state, notes, halves[state % 2]) for state in range(self.states)]
            return [(centre, more, halves[is_alive]) for is_alive, more in sights(centre, notes)]

        cells: list[Offset] = [(0, 0), *self._neighbours.values()]
        start = 0, no_notes, bytes(self._table[index] for index in indices_over([CENTRE, *self._neighbours]))
        return make_diagram(
            self.states, cells, start, read, lambda last: outcome(*last[:2], last[2] == b"\1")
        )

    def _lives(self, is_alive: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """For the oracle: the inner cells that the base rule leaves alive."""
        return self._base.next_states(is_alive.view("uint8"), 0).view(bool)

    def _is_next_to(self, surrounded: NDArray[np.uint8], *states: int) -> NDArray[np.bool_]:
        """For the oracle: the inner cells that have a neighbour in one of these states."""
        import numpy as np

        (height, width), is_one = surrounded.shape, np.isin(surrounded, states)
        seen = [is_one[1 + y : height - 1 + y, 1 + x : width - 1 + x] for x, y in self._neighbours.values()]
        is_next_to: NDArray[np.bool_] = np.logical_or.reduce(seen)
        return is_next_to


def _neighbourhood_of(text: str) -> int:
    """The neighbourhood that a rule of two states is written in."""
    if text.lower().startswith("map"):
        length = len(_map.split(text[3:])[0].removesuffix("=="))
        return _map.NEIGHBOURHOODS[length]
    return _birth_survival.COUNTED_CELLS[_birth_survival.split_suffix(text.lower())[1]]


def _spell(base: TwoState, neighbourhood: int) -> str:
    """The base rule's own name where that tells the neighbourhood, and otherwise MAP data that does."""
    if _neighbourhood_of(base.name) == neighbourhood and not base.key.startswith(("MAP", "W")):
        return "Life" if base.name == "B3/S23" else base.name
    return "MAP" + _map.spell(base.table, generations=True, neighbourhood=neighbourhood)
