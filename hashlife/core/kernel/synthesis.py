"""Find a small *network* that computes a 512-entry table: gates that each choose between two signals.

Two things keep it small. A gate may choose by any signal: a cell, a bit of a count that the kernel supplies,
or an earlier gate. And a branch need only be right for the neighbourhoods that reach it, so an earlier gate
will often do. Once the count is known, a rule's letters are told apart by a gate or two each.
"""

import cython
from cython.cimports.hashlife.core.kernel.synthesis import Cases
from cython.cimports.hashlife.core.kernel.wiring import (
    AND_LAST,
    ANY_CHOICE,
    FIRST_CELL,
    FIRST_GATE,
    FIRST_ORTHOGONAL,
    FIRST_TOTAL,
    LAST_IF_CLEAR,
    LAST_IF_SET,
    LAST_UNLESS,
    MAX_GATES,
    OR_LAST,
    Gate,
    PhaseWiring,
)
from cython.cimports.hashlife.core.platform import popcount
from cython.cimports.libc.math import INFINITY

from hashlife._support.errors import RuleError

ALL_NINE, ORTHOGONAL = 0b111_111_111, 0b010_101_010  # as bits of a table index
DEAD, ALIVE = 0, 1  # the constant signals
# Bits of the total to branch on before any other signal. Each is tried, and the smallest network kept.
OPENINGS = [(), (0,), (2, 0), (2, 1, 0), (0, 1, 2), (3, 2, 1, 0)]


def synthesise(phase: cython.pointer[PhaseWiring], table: bytes) -> cython.int:
    """Fill `phase` with the smallest network found for a table.

    Raises RuleError if it needs too many gates.
    """
    network: _Network = _Network(table)
    everything: Cases = _cases(bytes([1] * 512))
    phase.output = -1
    for opening in OPENINGS:
        network.opening, network.count = bytes([FIRST_TOTAL + bit for bit in opening]), 0
        output: cython.int = network.make(everything, 0)
        if output >= 0:
            phase.gates, phase.gate_count, phase.output = network.gates, network.count, output
            network.limit = network.count - 1
    if phase.output < 0:
        raise RuleError(f"this rule's table is too intricate to run: it needs more than {MAX_GATES} gates")
    _form_chains(phase)
    return 0


def _form_chains(phase: cython.pointer[PhaseWiring]) -> cython.void:
    """Give each gate its form. It carries on a chain if it is the only reader of the gate before it."""
    readers = [0] * (FIRST_GATE + phase.gate_count)
    readers[phase.output] += 1
    number: cython.int
    for number in range(phase.gate_count):
        gate: cython.pointer[Gate] = phase.gates + number
        for signal in (gate.selector, gate.if_set, gate.if_clear):
            readers[signal] += 1
    for number in range(1, phase.gate_count):
        gate, last = phase.gates + number, FIRST_GATE + number - 1
        if readers[last] == 1 and gate.if_set == last:
            gate.form = AND_LAST if gate.if_clear == DEAD else LAST_IF_SET
        elif readers[last] == 1 and gate.if_clear == last:
            gate.form = {DEAD: LAST_UNLESS, ALIVE: OR_LAST}.get(gate.if_set, LAST_IF_CLEAR)
    phase.gates[phase.gate_count].form = ANY_CHOICE


class _Network:
    """One search for the gates of a table. It chooses first by the signals in `opening`."""

    def __init__(self, table: bytes) -> None:
        self.limit = MAX_GATES
        self._wanted = _cases(table)
        self._signals[DEAD], self._signals[ALIVE] = _cases(bytes([0] * 512)), _cases(bytes([1] * 512))
        for bit in range(9):
            self._signals[FIRST_CELL + bit] = _count_bit(1 << bit, 0)
        for bit in range(4):
            self._signals[FIRST_TOTAL + bit] = _count_bit(ALL_NINE, bit)
        for bit in range(2):
            self._signals[FIRST_ORTHOGONAL + bit] = _count_bit(ORTHOGONAL, bit)

    def make(self, care: Cases, depth: cython.int) -> cython.int:
        """A signal that is right wherever `care` is set, or -1 if that takes more than `limit` gates."""
        found: cython.int = self._existing(cython.address(care))
        if found >= 0:
            return found
        selector: cython.int
        for selector in range(FIRST_CELL, FIRST_GATE + self.count):
            part: Cases = _where(cython.address(care), self._signals + selector, True)
            if_set: cython.int = self._existing(cython.address(part))
            if if_set >= 0:
                part = _where(cython.address(care), self._signals + selector, False)
                if_clear: cython.int = self._existing(cython.address(part))
                if if_clear >= 0:
                    return self._add(selector, if_set, if_clear)

        selector = (
            self.opening[depth] if depth < len(self.opening) else self._best_selector(cython.address(care))
        )
        if_set = self.make(_where(cython.address(care), self._signals + selector, True), depth + 1)
        if if_set < 0:
            return -1
        if_clear = self.make(_where(cython.address(care), self._signals + selector, False), depth + 1)
        if if_clear < 0:
            return -1
        found = self._existing(cython.address(care))
        return found if found >= 0 else self._add(selector, if_set, if_clear)

    def _existing(self, care: cython.pointer[Cases]) -> cython.int:
        signal: cython.int
        for signal in range(FIRST_GATE + self.count):
            if _agree(self._signals + signal, cython.address(self._wanted), care):
                return signal
        return -1

    def _best_selector(self, care: cython.pointer[Cases]) -> cython.int:
        """The signal that splits `care` into the two parts whose outcomes are least mixed."""
        best: cython.int = 0
        least: cython.double = INFINITY
        signal: cython.int
        for signal in range(FIRST_CELL, FIRST_GATE + self.count):
            mixture: cython.double = self._mixture(_where(care, self._signals + signal, True))
            mixture += self._mixture(_where(care, self._signals + signal, False))
            if mixture < least:
                best, least = signal, mixture
        return best

    def _mixture(self, part: Cases) -> cython.double:
        """Gini's impurity, weighted by size. It is infinite for an empty part, as that is no split at all."""
        live: cython.int = 0
        dead: cython.int = 0
        word: cython.int
        for word in range(8):
            live += popcount(part.words[word] & self._wanted.words[word])
            dead += popcount(part.words[word] & ~self._wanted.words[word])
        return live * dead / cython.cast(cython.double, live + dead) if live + dead else INFINITY

    def _add(self, selector: cython.int, if_set: cython.int, if_clear: cython.int) -> cython.int:
        word: cython.int
        if self.count >= self.limit:
            return -1
        signal: cython.int = FIRST_GATE + self.count
        for word in range(8):
            self._signals[signal].words[word] = (
                self._signals[selector].words[word] & self._signals[if_set].words[word]
                | ~self._signals[selector].words[word] & self._signals[if_clear].words[word]
            )
        self.gates[self.count] = Gate(selector, if_set, if_clear, ANY_CHOICE)
        self.count += 1
        return signal


def _cases(values: bytes) -> Cases:
    cases = cython.declare(Cases)
    index: cython.int
    cases.words = [0, 0, 0, 0, 0, 0, 0, 0]
    for index in range(512):
        cases.words[index // 64] |= cython.cast(cython.ulonglong, values[index]) << index % 64
    return cases


def _count_bit(cells: cython.int, bit: cython.int) -> Cases:
    """One bit of how many of `cells` are alive."""
    return _cases(bytes([popcount(index & cells) >> bit & 1 for index in range(512)]))


def _where(care: cython.pointer[Cases], signal: cython.pointer[Cases], value: cython.bint) -> Cases:
    part = cython.declare(Cases)
    word: cython.int
    for word in range(8):
        part.words[word] = care.words[word] & (signal.words[word] if value else ~signal.words[word])
    return part


def _agree(
    left: cython.pointer[Cases], right: cython.pointer[Cases], care: cython.pointer[Cases]
) -> cython.bint:
    difference: cython.ulonglong = 0
    word: cython.int
    for word in range(8):
        difference |= (left.words[word] ^ right.words[word]) & care.words[word]
    return not difference
