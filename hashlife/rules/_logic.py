"""What a family gives the compiled core to run."""

import functools
from typing import NamedTuple

from hashlife.rules._table import CENTRE, INDICES

Offset = tuple[int, int]
"""How far right and down a cell is from the one whose neighbour it is."""


class TableLogic(NamedTuple):
    """A transition of range 1 in which only state 1 is alive to its neighbours.

    Generations use the two `tables` in turn (see `_table.py`). Neither gives birth from nothing, and if one
    only counts neighbours then so does the other. A live cell that does not survive passes through
    `dying_states` more states, from 2 up, and no cell is born there meanwhile.
    """

    tables: tuple[bytes, bytes]
    dying_states: int = 0

    @property
    def states(self) -> int:
        return 2 + self.dying_states

    @property
    def neighbourhood(self) -> int:
        """The weights of the cells that can affect the outcome, added up. The centre is always one."""
        return _cells_that_matter(self.tables[0]) | _cells_that_matter(self.tables[1])


class WireLogic(NamedTuple):
    """WireWorld, for which the kernel has a circuit of its own."""

    states: int = 4


class HistoryLogic(NamedTuple):
    """A History rule: the `table` for its odd states, and the weights of the cells next to a boundary."""

    table: bytes
    neighbourhood: int
    states: int = 7


class DiagramLogic(NamedTuple):
    """Any transition of range 1 that leaves empty space empty, as a decision diagram (see `diagrams/`).

    `entries` are native 32-bit numbers, in nodes of `states` each. From the node at entry 0, the state of
    each of the `cells` in turn picks an entry. That gives where the next node starts, or in the end the new
    state.
    """

    states: int
    cells: tuple[Offset, ...]
    entries: bytes


Logic = TableLogic | WireLogic | HistoryLogic | DiagramLogic


@functools.lru_cache(maxsize=64)
def _cells_that_matter(table: bytes) -> int:
    weights = (1 << bit for bit in range(9))
    return CENTRE | sum(weight for weight in weights if any(table[i] != table[i ^ weight] for i in INDICES))
