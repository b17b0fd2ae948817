"""Turn a rule's 512-entry tables into the cheapest logic that a kernel can run."""

from importlib import import_module

import cython
from cython.cimports.hashlife.core.circuit import (
    DIAGRAM,
    FIRST_GATE,
    LIFE,
    TOTALISTIC,
    Choice,
    Kernel,
    Logic,
)
from cython.cimports.hashlife.core.platform import has_avx2, has_avx512, popcount
from cython.cimports.libc.stdint import uint64_t

# Bit 8 of a table index is the north-west cell and bit 0 the south-east one, in reading order.
CENTRE_BIT = 4

# The size of a decision diagram depends on the order of its cells, so a few are tried.
CELL_ORDERS = [
    (8, 7, 6, 5, 4, 3, 2, 1, 0),
    (4, 8, 7, 6, 3, 0, 1, 2, 5),
    (8, 7, 6, 3, 0, 1, 2, 5, 4),
    (4, 7, 5, 3, 1, 8, 6, 2, 0),
    (7, 5, 3, 1, 8, 6, 2, 0, 4),
]


def available_kernels() -> list[str]:
    """The builds of kernel.py that this CPU runs, fastest first."""
    return ["avx512"] * bool(has_avx512()) + ["avx2"] * bool(has_avx2()) + ["portable"]


class Circuit:
    """A rule, ready to run. A step applies the two tables in turn; neither may give birth from nothing."""

    def __init__(self, tables: tuple[bytes, bytes], states: int, kernel: str) -> None:
        self.key = (tables, states)
        address: cython.size_t = import_module(f"hashlife.core.kernel_{kernel}").address()
        self.kernel = cython.cast(Kernel, address)
        self.wiring.states = states
        self.wiring.depth = (states - 1).bit_length()
        _wire(cython.address(self.wiring.phases[0]), tables[0])
        _wire(cython.address(self.wiring.phases[1]), tables[1])
        # Roughly how many times slower than Life the kernel is.
        self.cost = (
            self.wiring.depth + max(self.wiring.phases[0].gate_count, self.wiring.phases[1].gate_count) // 8
        )


def _wire(logic: cython.pointer[Logic], table: bytes) -> cython.int:
    index: cython.int
    outcomes = set()
    for index in range(512):
        outcomes.add((index >> CENTRE_BIT & 1, popcount(index), table[index]))
    if len(outcomes) == 18:  # one for each state and count: nothing else matters
        alive = {(cell, total) for cell, total, outcome in outcomes if outcome}
        logic.kind = LIFE if alive == {(0, 3), (1, 3), (1, 4)} else TOTALISTIC
        for cell, total in alive:
            logic.masks[cell][total] = ~cython.cast(uint64_t, 0)
        return 0
    gates, output = min([_diagram(table, order) for order in CELL_ORDERS], key=_gate_count)
    logic.kind, logic.gate_count, logic.output = DIAGRAM, len(gates), output
    for index, (selector, if_set, if_clear) in enumerate(gates):
        logic.gates[index] = Choice(selector, if_set, if_clear)
    return 0


def _diagram(table: bytes, order: tuple[int, ...]) -> tuple[list[tuple[int, int, int]], int]:
    """The gates of a reduced decision diagram, inputs first, and the signal that is its answer."""
    gates: dict[tuple[int, int, int], int] = {}

    def signal(index: int, undecided: tuple[int, ...]) -> int:
        if not undecided:
            return table[index]
        bit, rest = undecided[0], undecided[1:]
        if_set, if_clear = signal(index | 1 << bit, rest), signal(index, rest)
        if if_set == if_clear:
            return if_set
        if (if_set, if_clear) == (1, 0):
            return 2 + bit
        return gates.setdefault((2 + bit, if_set, if_clear), FIRST_GATE + len(gates))

    output = signal(0, order)
    return list(gates), output


def _gate_count(diagram: tuple[list[tuple[int, int, int]], int]) -> int:
    return len(diagram[0])
