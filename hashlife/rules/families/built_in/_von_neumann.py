"""John von Neumann's automaton of 29 states, and Renato Nobili's and Tim Hutton's extensions of it.

| States | Meaning |
|---|---|
| 0; 1 to 8 | empty; under construction |
| 9 to 12; 13 to 16 | ordinary arrows that point east, north, west and south; the same, excited |
| 17 to 20; 21 to 24 | special arrows; the same, excited |
| 25 to 28 | junctions: idle, loaded, firing, and both |
| 29 to 31 | crossings that fire east and west, north and south, and all ways (not in JvN29) |

`_von_neumann_oracle.py` states the three rules plainly, and `_von_neumann_diagram.py` does so for the kernel.
"""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING

from hashlife.rules._logic import DiagramLogic
from hashlife.rules._transition import Color
from hashlife.rules.families.built_in._named import BuiltIn
from hashlife.rules.families.built_in._von_neumann_diagram import diagram_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def _arrows(kind: str, red: int, green: int, blue: int) -> list[tuple[str, Color]]:
    """The names and colours of the four arrows of a kind, which differ in shade."""
    directions = enumerate(("east", "north", "west", "south"))
    return [
        (f"{kind} {way}", (red + 16 * turn, green + 16 * turn, blue + 16 * turn)) for turn, way in directions
    ]


_LOOKS: list[tuple[str, Color]] = [
    *[(f"under construction {state - 1}", (255, 100 + 14 * state, 20)) for state in range(1, 9)],
    *_arrows("ordinary", 50, 80, 205),
    *_arrows("excited ordinary", 30, 200, 60),
    *_arrows("special", 200, 40, 45),
    *_arrows("excited special", 190, 70, 205),
    ("junction", (190, 170, 40)),
    ("loaded junction", (60, 190, 170)),
    ("firing junction", (240, 240, 90)),
    ("loaded and firing junction", (130, 240, 220)),
    ("crossing east and west", (170, 220, 255)),
    ("crossing north and south", (255, 190, 220)),
    ("crossing all ways", (240, 240, 240)),
]


class VonNeumann(BuiltIn):
    """JvN29, Nobili32 or Hutton32, as `name` says."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.states = 29 if name == "JvN29" else 32
        looks = list(enumerate(_LOOKS[: self.states - 1], start=1))
        self.state_names = {0: "empty"} | {state: words for state, (words, _) in looks}
        self.colors = {state: color for state, (_, color) in looks}

    def logic(self, phase: int) -> DiagramLogic:
        return self._diagram

    @cached_property
    def _diagram(self) -> DiagramLogic:
        return diagram_of(self.name, self.states)

    def next_states(self, surrounded: NDArray[np.uint8], generation: int) -> NDArray[np.uint8]:
        from hashlife.rules.families._cell_by_cell import cell_by_cell
        from hashlife.rules.families.built_in._von_neumann_oracle import CELLS, next_state

        return cell_by_cell(surrounded, CELLS, partial(next_state, self.name))
