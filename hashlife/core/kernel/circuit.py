"""Turn a rule's logic into the cheapest wiring that a kernel can run."""

from functools import lru_cache
from importlib import import_module

import cython
from cython.cimports.hashlife.core.kernel.byte_cells.layout import MAGNIFICATION, PATCH_SIDE
from cython.cimports.hashlife.core.kernel.cpu import has_avx2, has_avx512
from cython.cimports.hashlife.core.kernel.synthesis import synthesise
from cython.cimports.hashlife.core.kernel.wiring import (
    ANY_STATES,
    DYING_STATES,
    HISTORY_STATES,
    LIFE,
    NETWORK,
    TERM_COUNT,
    TOTALISTIC,
    TWO_STATES,
    WIRE_STATES,
    Kernel,
    PhaseWiring,
)
from cython.cimports.hashlife.core.platform import popcount
from cython.cimports.libc.stdint import uint32_t, uint64_t

from hashlife import rules

CENTRE_BIT = 4  # of a table index
MIRRORED = (0, 4, 2, 6, 1, 5, 3, 7)  # each three bits, the other way round


def available_kernels() -> list[str]:
    """The builds of kernel.py that this CPU runs, fastest first."""
    return ["avx512"] * bool(has_avx512()) + ["avx2"] * bool(has_avx2()) + ["portable"]


class Circuit:
    """A rule's logic, wired for one build of the kernel.

    If it has a `magnification`, it steps trees that are larger by so many levels (see byte_cells/layout.pxd).
    """

    def __init__(self, logic: rules.Logic, kernel: str) -> None:
        self.key, self.kernel_name = logic, kernel
        if isinstance(logic, rules.DiagramLogic):
            self._wire_bytes(logic)
        else:
            self._wire_planes(logic)
        module = f"byte_cells.byte_kernel_{kernel}" if self.magnification else f"kernel_{kernel}"
        address: cython.size_t = import_module(f"hashlife.core.kernel.{module}").address()
        self.kernel = cython.cast(Kernel, address)
        # Roughly how many times slower than Life the kernel is.
        self.cost = (
            self.wiring.depth + max(self.wiring.phases[0].gate_count, self.wiring.phases[1].gate_count) // 8
        )

    def _wire_planes(self, logic: rules.Logic) -> cython.int:
        self.wiring.depth = (logic.states - 1).bit_length()
        if isinstance(logic, rules.WireLogic):
            self.wiring.kind = WIRE_STATES
            return 0
        if isinstance(logic, rules.HistoryLogic):
            self.wiring.kind, self.wiring.neighbourhood = HISTORY_STATES, logic.neighbourhood
            even = odd = logic.table
        else:
            assert isinstance(logic, rules.TableLogic)
            self.wiring.kind = DYING_STATES if logic.dying_states else TWO_STATES
            self.wiring.dying_states = logic.dying_states
            even, odd = logic.tables
        _wire(cython.address(self.wiring.phases[0]), even)
        if odd == even:
            self.wiring.phases[1] = self.wiring.phases[0]
        else:
            _wire(cython.address(self.wiring.phases[1]), odd)
        return 0

    def _wire_bytes(self, logic: rules.DiagramLogic) -> cython.int:
        from hashlife.core.kernel.byte_cells.diagrams import by_triples, last_quiet_state

        entries: cython.p_const_char = logic.entries  # which live as long as the key does
        self.wiring.kind, self.wiring.depth, self.magnification = ANY_STATES, 1, MAGNIFICATION
        self.wiring.diagram.entries = cython.cast(cython.pointer[uint32_t], entries)
        self.wiring.diagram.cell_count = len(logic.cells)
        self.wiring.diagram.states = logic.states
        self.wiring.diagram.last_quiet_state = last_quiet_state(logic)
        self._triples = by_triples(logic)
        if self._triples:
            entries = self._triples
            self.wiring.diagram.triples = cython.cast(cython.pointer[uint32_t], entries)
        for place, (right, down) in enumerate(logic.cells):
            self.wiring.diagram.offsets[place] = right + PATCH_SIDE * down
            self.wiring.diagram.has_corners |= right * down != 0
        return 0


@lru_cache(maxsize=64)
def circuit_for(logic: rules.Logic, kernel: str) -> Circuit:
    """The circuit of this logic, which is remembered: finding its gates can take milliseconds."""
    return Circuit(logic, kernel)


def _wire(phase: cython.pointer[PhaseWiring], table: bytes) -> cython.int:
    """Wire one table: as a polynomial if it only counts, and otherwise as a network."""
    index: cython.int
    outcomes = set()
    for index in range(512):
        outcomes.add((index >> CENTRE_BIT & 1, popcount(index), table[index]))
    if len(outcomes) == 18:  # one for each state and count: nothing else matters
        alive = {(cell, total) for cell, total, outcome in outcomes if outcome}
        phase.kind = LIFE if alive == {(0, 3), (1, 3), (1, 4)} else TOTALISTIC
        for term in _terms({2 * total + cell for cell, total in alive}):
            phase.terms[term] = ~cython.cast(uint64_t, 0)
        return 0
    phase.kind = NETWORK
    for index in range(512):  # where the west cell of each row has the highest bit
        byte: cython.int = 8 * MIRRORED[index >> 3 & 7] + MIRRORED[index >> 6]
        phase.table[byte] |= table[index] << MIRRORED[index & 7]
    return synthesise(phase, table)


def _terms(alive: set[int]) -> list[int]:
    """The terms whose exclusive or is the rule, given each 2 × total + cell that it leaves alive.

    A term is the product of the bits of its number, so it is 1 for each case that has all those bits.
    """
    terms: list[int] = []
    for case in range(TERM_COUNT):
        if sum([term & case == term for term in terms]) % 2 != (case in alive):
            terms.append(case)
    return terms
