"""Larger than Life and HROT: a cell goes by a count of its neighbours, which may be 500 cells away.

Cells age as in Generations, and B0 is stored as for other rules of two states. The kernel cannot run these
rules, so they give no `logic`, but a `counting` for the method `long_range`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from hashlife._support.errors import RuleError
from hashlife.rules._counting import Counting, Outcome
from hashlife.rules._grid import Grid, parse_grid
from hashlife.rules._table import TURNS, Turn
from hashlife.rules._transition import Transition
from hashlife.rules.notations import _larger_than_life
from hashlife.rules.notations._larger_than_life import Fields

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_Counts = tuple[range, ...]

_DEFAULT_SIDE = 400  # Golly's, for a grid that gives only its letter
_ONLY_PLAIN_GRIDS = "Larger than Life has only the grids :P and :T, with no shift"

# For the oracle: whether the cells at the offsets in two arrays are neighbours, at range r.
_IS_NEIGHBOUR: dict[str, Callable[[NDArray[np.int64], NDArray[np.int64], int], NDArray[np.bool_]]] = {
    "M": lambda x, y, r: (abs(x) <= r) & (abs(y) <= r),
    "N": lambda x, y, r: abs(x) + abs(y) <= r,
    "C": lambda x, y, r: x * x + y * y <= r * r + r,
    "2": lambda x, y, r: x * x + y * y <= r * r,
    "B": lambda x, y, r: (x + y) % 2 == 1,
    "D": lambda x, y, r: (x + y) % 2 == 0,
    "+": lambda x, y, r: x * y == 0,
    "X": lambda x, y, r: abs(x) == abs(y),
    "*": lambda x, y, r: (x * y == 0) | (abs(x) == abs(y)),
    "#": lambda x, y, r: (abs(x) == 1) | (abs(y) == 1),
    "H": lambda x, y, r: abs(x - y) <= r,
    "A": lambda x, y, r: (x * y == 0) | (x == y),
    "3": lambda x, y, r: ((x == 0) & (y < 0)) | ((y == 0) & (x < 0)) | ((x == y) & (x > 0)),
    "L": lambda x, y, r: (abs(y) <= r) & (abs(x) <= 2 * r - abs(y) + (y < 0)),
}


class LargerThanLife(Transition):
    """The transition with these fields. Each notation keeps its own name, as it does in Golly."""

    def __init__(self, fields: Fields) -> None:
        shape = fields.neighbourhood
        self.name, self.states, self.range = str(fields), fields.states, shape.reach
        self._fields, self._runs = fields, shape.runs()
        self._state_weights = shape.state_weights(fields.states)
        self._middle = int(fields.middle == 1 and shape.letter != "W")
        weights = sum(len(run.xs) * run.weight for run in self._runs if run.weight > 0)
        self._greatest = (weights - shape.has_spare_centre) * max(self._state_weights)
        """The greatest count, without what M1 adds."""

        highest = max((counts[-1] for counts in fields.birth + fields.survival), default=0)
        if highest > (limit := self._greatest + (fields.middle or 0)):
            raise RuleError(f"a count in this neighbourhood is at most {limit}, so it cannot be {highest}")
        self._has_b0 = _has(fields.birth, 0)
        if self._has_b0 and self.states > 2:
            raise RuleError("a rule with more than two states cannot have B0 (birth with no neighbours)")
        if self._has_b0 and not _has(fields.survival, self._greatest + self._middle):
            self.phase_count = 2

    @classmethod
    def parse(cls, text: str) -> LargerThanLife | None:
        fields = _larger_than_life.parse(text)
        return None if fields is None else cls(fields)

    def parse_grid(self, text: str) -> Grid | None:
        """As in Golly, a side that is under twice the range is raised to that, even if it is 0."""
        if not text:
            return None
        if text[0] in "KCSkcs":  # whatever else is wrong with it, mending that would not help
            raise RuleError(_ONLY_PLAIN_GRIDS)
        grid = parse_grid(text) or parse_grid(f"{text[0]}{1 if text[1:] else _DEFAULT_SIDE}")
        assert grid is not None
        if grid.shift_x or grid.shift_y:
            raise RuleError(_ONLY_PLAIN_GRIDS)
        return Grid(grid.kind, max(grid.width, 2 * self.range), max(grid.height, 2 * self.range))

    @cached_property
    def symmetries(self) -> Sequence[Turn]:
        import numpy as np

        # A turn about the origin leaves each triangle's weights the way up that they were.
        kinds = [self._weights, self._weights[::-1]][: 1 + self._fields.neighbourhood.has_triangles]
        return [
            (a, b, c, d)
            for a, b, c, d in TURNS
            if all(np.array_equal((kind if a else kind.T)[:: c + d, :: a + b], kind) for kind in kinds)
        ]

    def is_same_when_shifted(self, right: int, down: int) -> bool:
        return not self._fields.neighbourhood.has_triangles or (right + down) % 2 == 0

    # What the core runs

    @cached_property
    def counting(self) -> Counting:
        shape, greatest = self._fields.neighbourhood, self._greatest
        birth, survival = self._fields.birth, _moved(self._fields.survival, -self._middle)
        if not self._has_b0:
            even = odd = birth, survival
        elif self.phase_count == 1:  # what is stored is the dead cells
            even = odd = _others(_mirrored(survival, greatest)), _others(_mirrored(birth, greatest))
        else:
            even = _others(birth), _others(survival)
            odd = _mirrored(survival, greatest), _mirrored(birth, greatest)
        first, second = (Outcome(born, _moved(stays, shape.has_spare_centre)) for born, stays in (even, odd))
        return Counting(self._runs, self._state_weights, (first, second), shape.has_triangles)

    # The oracle

    def next_states(self, surrounded: NDArray[np.uint8], generation: int) -> NDArray[np.uint8]:
        import numpy as np

        states = surrounded[self.range : -self.range, self.range : -self.range]
        values = np.array(self._state_weights)[surrounded]
        counts = _weighted_sums(values, self._weights)
        if self._fields.neighbourhood.has_triangles:
            is_odd = np.indices(states.shape).sum(axis=0) % 2 == 1
            counts = np.where(is_odd, _weighted_sums(values, self._weights[::-1]), counts)
        if self._background(generation):
            states, counts = 1 - states, self._greatest - counts

        def is_among(ranges: _Counts, counts: NDArray[np.int64]) -> NDArray[np.bool_]:
            found = np.zeros(counts.shape, bool)
            for limits in ranges:
                found |= (limits.start <= counts) & (counts < limits.stop)
            return found

        is_born = (states == 0) & is_among(self._fields.birth, counts)
        survives = (states == 1) & is_among(self._fields.survival, counts + self._middle)
        older = np.where((states == 0) | (states == self.states - 1), 0, states + 1)
        return np.asarray(np.where(is_born | survives, 1, older) ^ self._background(generation + 1), np.uint8)

    def _background(self, generation: int) -> int:
        """The real state of empty space. An array holds the cells that differ from it."""
        return int(self._has_b0 and (self.phase_count == 1 or generation % 2 == 1))

    @cached_property
    def _weights(self) -> NDArray[np.int64]:
        """The weight of each cell within range, from each shape's definition and not from its runs."""
        import numpy as np

        shape, r = self._fields.neighbourhood, self._fields.neighbourhood.radius
        y, x = np.mgrid[-self.range : self.range + 1, -self.range : self.range + 1]
        if shape.digits:
            return np.array(shape.listed_weights(), np.int64).reshape(x.shape)
        if shape.letter == "G":
            return np.asarray((r + 1 - abs(x)) * (r + 1 - abs(y)), np.int64)
        return np.asarray(_IS_NEIGHBOUR[shape.letter](x, y, r) & ((x != 0) | (y != 0)), np.int64)


def _weighted_sums(values: NDArray[np.int64], weights: NDArray[np.int64]) -> NDArray[np.int64]:
    """The sum of the products, for each place where the weights lie wholly on the values.

    Fourier transforms make the cost the same at any range. Sums are below 2^31, so rounding is exact.
    """
    import numpy as np

    size = [-(-side // 32) * 32 for side in values.shape]  # a side with a large prime factor is slow
    sums = np.fft.irfft2(np.fft.rfft2(values, size) * np.fft.rfft2(weights[::-1, ::-1], size), size)
    height, width = values.shape
    return np.asarray(np.rint(sums[len(weights) - 1 : height, len(weights) - 1 : width]), np.int64)


def _has(ranges: _Counts, count: int) -> bool:
    return any(count in counts for counts in ranges)


def _moved(ranges: Iterable[range], amount: int) -> _Counts:
    return tuple(range(counts.start + amount, counts.stop + amount) for counts in ranges)


def _mirrored(ranges: _Counts, greatest: int) -> _Counts:
    """The counts of dead neighbours that go with these counts of live ones."""
    return tuple(range(greatest + 1 - counts.stop, greatest + 1 - counts.start) for counts in ranges[::-1])


def _others(ranges: _Counts) -> _Counts:
    """Every count that is not among these. Weights can make a count negative."""
    edges = [-(2**32), *(edge for counts in ranges for edge in (counts.start, counts.stop)), 2**32]
    return tuple(map(range, edges[::2], edges[1::2]))
