"""Find a small network of two-way choices that computes a 512-entry table.

It is a decision diagram with two savings. It may branch on the bits of the neighbour count, which the kernel
has anyway. And a branch need only be right for the neighbourhoods that reach it, so an earlier gate will
often do. Once the count is known, a rule's letters are told apart by a gate or two each.
"""

import cython
from cython.cimports.hashlife.core.circuit import (
    AND_LAST,
    ANY_CHOICE,
    FIRST_CELL,
    FIRST_GATE,
    FIRST_TOTAL,
    LAST_IF_CLEAR,
    LAST_IF_SET,
    MAX_GATES,
    OR_LAST,
    Choice,
    Logic,
)
from cython.cimports.hashlife.core.synthesis import Cases

# Orders to try the cells in, as bits of a table index: 8 is north-west and 0 south-east, in reading order.
CELL_ORDERS = [
    (4, 8, 7, 6, 3, 0, 1, 2, 5),
    (4, 7, 5, 1, 3, 8, 6, 0, 2),
    (4, 8, 6, 0, 2, 7, 5, 1, 3),
    (4, 7, 1, 5, 3, 8, 0, 6, 2),
    (8, 7, 6, 5, 4, 3, 2, 1, 0),
    (8, 7, 6, 3, 0, 1, 2, 5, 4),
]
TOTAL_ORDERS = [(), (0,), (2, 0), (2, 1, 0), (0, 1, 2), (3, 2, 1, 0)]


def synthesise(logic: cython.pointer[Logic], table: bytes) -> cython.int:
    network: _Network = _Network(table)
    everything: Cases = _cases(bytes([1] * 512))
    for cells in CELL_ORDERS:
        for totals in TOTAL_ORDERS:
            network._order = bytes(
                [FIRST_TOTAL + bit for bit in totals] + [FIRST_CELL + bit for bit in cells]
            )
            network.count = 0
            output: cython.int = network.make(everything, 0)
            if output >= 0:
                logic.gates, logic.gate_count, logic.output = network.gates, network.count, output
                network.limit = network.count - 1
    return 0


class _Network:
    def __init__(self, table: bytes) -> None:
        self.limit = MAX_GATES  # which the first order, a plain decision diagram, cannot pass
        self._wanted = _cases(table)
        self._signals[0], self._signals[1] = _cases(bytes([0] * 512)), _cases(bytes([1] * 512))
        for bit in range(9):
            self._signals[FIRST_CELL + bit] = _cases(bytes([index >> bit & 1 for index in range(512)]))
        for bit in range(4):
            self._signals[FIRST_TOTAL + bit] = _cases(
                bytes([int(index).bit_count() >> bit & 1 for index in range(512)])
            )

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

        selector = self._order[depth]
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
        form: cython.int = ANY_CHOICE
        if self.count and if_set == signal - 1:
            form = AND_LAST if if_clear == 0 else LAST_IF_SET
        elif self.count and if_clear == signal - 1:
            form = OR_LAST if if_set == 1 else LAST_IF_CLEAR
        self.gates[self.count] = Choice(selector, if_set, if_clear, form)
        self.count += 1
        return signal


def _cases(values: bytes) -> Cases:
    cases = cython.declare(Cases)
    index: cython.int
    cases.words = [0, 0, 0, 0, 0, 0, 0, 0]
    for index in range(512):
        cases.words[index // 64] |= cython.cast(cython.ulonglong, values[index]) << index % 64
    return cases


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
