"""From a rule's `Counting` to what the kernel runs.

If each cell is replaced by the sum of those behind it in some direction, then the same counts come from the
differences of the weights in that direction. Those are zero wherever the weights are steady, so a few
directions leave only the corners of a diamond or a hexagon, and the rim of a circle. The cheapest set of
directions is found by trying them all.
"""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from itertools import accumulate

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.long_range.job import LEAD, CountingKernel, Limits, Tap
from cython.cimports.libc.stdint import int32_t, int64_t
from cython.cimports.libc.string import memset

from hashlife.core.long_range.limits import CountLimits
from hashlife.rules._counting import Counting

# Each direction, and what summing along it costs, in taps. Along a row it cannot be vectorised.
DIRECTIONS = [((0, 1), 6), ((1, 1), 6), ((-1, 1), 6), ((0, 2), 6), ((1, 0), 40), ((2, 0), 100)]


class CountingCircuit:
    """A counting, ready for one build of the kernel.

    No cell is born more than `growth` beyond the box of those that it counts. `cost` is about how many passes
    the kernel makes over each cell.
    """

    def __init__(self, counting: Counting, reach: int, kernel: str) -> None:
        address: cython.size_t = import_module(f"hashlife.core.long_range.counting_{kernel}").address()
        self.kernel = cython.cast(CountingKernel, address)
        self._buffers: list[Buffer] = []
        runs, state_weights = counting.runs, counting.state_weights
        self.wiring.reach, self.wiring.states = reach, len(state_weights)
        self.wiring.weighs_states = state_weights[1] != 1 or any(state_weights[2:])
        for state, weight in enumerate(state_weights):
            self.wiring.state_weights[state] = weight

        limits = CountLimits(counting)
        self.wiring.count_size = limits.size
        for phase, rows in enumerate(limits.phases):
            self._set_limits(phase, rows)

        weights: _Weights = _Weights(counting, reach, 1)
        self.growth = weights.furthest_with(limits.least_weight)
        self.wiring.is_square = (
            not self.wiring.weighs_states
            and not counting.has_triangles
            and runs == tuple([(y, range(-reach, reach + 1), 1) for y in range(-reach, reach + 1)])
        )
        if not self.wiring.is_square:
            for x, y in weights.cheapest_directions(DIRECTIONS)[1]:
                self.wiring.directions[self.wiring.direction_count] = Tap(x, y, 0)
                self.wiring.direction_count += 1
            self._set_taps(0, weights)
            if counting.has_triangles:
                self._set_taps(1, _Weights(counting, reach, -1))
        taps = self.wiring.tap_counts[0] + self.wiring.tap_counts[1]
        self.cost = 4 + taps // 2 + max(self.wiring.limit_counts[0], self.wiring.limit_counts[1])

    def _set_limits(self, phase: cython.int, rows: Sequence[Sequence[int]]) -> None:
        limits: cython.pointer[Limits] = cython.cast(
            cython.pointer[Limits], self._allocate(len(rows) * cython.sizeof(Limits))
        )
        for index, (first_birth, birth_span, first_survival, survival_span) in enumerate(rows):
            limits[index] = Limits(first_birth, birth_span, first_survival, survival_span)
        self.wiring.limits[phase], self.wiring.limit_counts[phase] = limits, len(rows)

    def _set_taps(self, way_up: cython.int, weights: _Weights) -> cython.int:
        """Keep the differences of the weights, by their places from the corner of a cell's neighbourhood."""
        index: int64_t
        for index in range(self.wiring.direction_count):
            weights.take_differences(self.wiring.directions[index].x, self.wiring.directions[index].y)
        found = sorted(
            [(weights.cells[index], index) for index in range(weights.size) if weights.cells[index]]
        )
        taps: cython.pointer[Tap] = cython.cast(
            cython.pointer[Tap], self._allocate(len(found) * cython.sizeof(Tap))
        )
        for number, (weight, index) in enumerate(found):
            taps[number] = Tap(index % weights.side - LEAD, index // weights.side - LEAD, weight)
        self.wiring.taps[way_up], self.wiring.tap_counts[way_up] = taps, len(found)
        return 0

    def _allocate(self, size: cython.size_t) -> cython.p_void:
        """So many bytes, which last as long as the circuit."""
        buffer: Buffer = Buffer()
        self._buffers.append(buffer)
        buffer.reserve(size + 1)
        return buffer.start


class _Weights:
    """The weights as a square array, with room all round for their differences. A `sign` of -1 flips them."""

    def __init__(self, counting: Counting, reach: int, sign: int) -> None:
        self.centre = reach + LEAD
        self.side = 2 * self.centre + 1
        self.size = self.side * self.side
        self._buffer = Buffer()
        self._buffer.reserve(self.size * cython.sizeof(int32_t))
        self.cells = cython.cast(cython.pointer[int32_t], self._buffer.start)
        memset(self.cells, 0, self.size * cython.sizeof(int32_t))
        index: int64_t
        weight: int32_t
        for y, xs, weight in counting.runs:
            first: int64_t = (self.centre + sign * y) * self.side + self.centre + xs.start
            spacing: int64_t = xs.step
            for index in range(len(xs)):
                self.cells[first + index * spacing] = weight

    def furthest_with(self, total: int) -> int:
        """The greatest distance along an axis from which the positive weights outwards have this total."""
        lines: Buffer = Buffer()
        rows: cython.pointer[int64_t] = cython.cast(cython.pointer[int64_t], lines.extend(16 * self.side))
        columns: cython.pointer[int64_t] = rows + self.side
        x: int64_t
        y: int64_t
        memset(rows, 0, 16 * self.side)
        for y in range(self.side):
            row: int64_t = 0
            for x in range(self.side):
                weight: int32_t = max(self.cells[y * self.side + x], 0)
                row += weight
                columns[x] += weight
            rows[y] = row
        furthest = 0
        for sums in [rows[y] for y in range(self.side)], [columns[x] for x in range(self.side)]:
            for inwards in sums[LEAD : self.centre], sums[::-1][LEAD : self.centre]:
                furthest = max(furthest, sum([so_far >= total for so_far in accumulate(inwards)]))
        return furthest

    def cheapest_directions(
        self, choices: list[tuple[tuple[int, int], int]]
    ) -> tuple[int, list[tuple[int, int]]]:
        """The least cost of any set of these directions with the taps that it leaves, and that set."""
        if not choices:
            return self.count(), []
        (x, y), cost = choices[0]
        self.take_differences(x, y)
        rest, others = self.cheapest_directions(choices[1:])
        self.undo_differences(x, y)
        return min((cost + rest, [(x, y), *others]), self.cheapest_directions(choices[1:]))

    def take_differences(self, x: int64_t, y: int64_t) -> cython.void:
        ahead: int64_t = y * self.side + x
        index: int64_t
        for index in range(self.size - ahead):
            self.cells[index] -= self.cells[index + ahead]

    def undo_differences(self, x: int64_t, y: int64_t) -> cython.void:
        ahead: int64_t = y * self.side + x
        index: int64_t
        for index in range(self.size - ahead - 1, -1, -1):
            self.cells[index] += self.cells[index + ahead]

    def count(self) -> int64_t:
        """How many are not zero."""
        found: int64_t = 0
        index: int64_t
        for index in range(self.size):
            found += self.cells[index] != 0
        return found
