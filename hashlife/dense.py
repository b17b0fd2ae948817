"""The plain stepper, which visits every cell in every generation.

It is the oracle that HashLife is tested against, so it shares no code with the engine and is written to be
checked by eye: `_step` is all of the rule, and `DenseLife._surround` is all of the geometry.
"""

import operator
from collections.abc import Iterator
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hashlife._errors import ArgumentError
from hashlife._rect import Rect
from hashlife.rules import Rule

__all__ = ["DenseLife"]

_Cells = NDArray[np.uint8]

_GROWTH = 8
"""How many dead cells are left around a pattern that has reached the edge of its array."""


def _step(surrounded: _Cells, rule: Rule, following: _Cells) -> None:
    """Write the next generation into `following`. `surrounded` is this one, with one more cell all round."""
    height, width = following.shape
    alive = surrounded[1:-1, 1:-1] == 1
    neighbours = np.zeros((height, width), np.uint8)
    for row, column in (0, 0), (0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2):
        neighbours += surrounded[row : row + height, column : column + width]

    following[:] = 0
    for count in range(9):
        if rule.is_born(count):
            following |= ~alive & (neighbours == count)
        if rule.is_survive(count):
            following |= alive & (neighbours == count)


class DenseLife:
    """A pattern in a NumPy array, which grows and moves to follow it over the unbounded plane.

    `array[row, column]` is 1 for a live cell and 0 for a dead one, and `array[0, 0]` is the cell (x, y).
    The array is copied. Time and memory go with the area of the bounding box.
    """

    def __init__(
        self,
        array: ArrayLike,
        rule: Rule | str,
        *,
        x: int = 0,
        y: int = 0,
        generation: int = 0,
        _edges: Literal["growing", "walled", "wrapped"] = "growing",
    ) -> None:
        cells = np.asarray(array)
        if cells.ndim != 2:
            raise ArgumentError(f"the array must have two dimensions, not {cells.ndim}")
        if not ((cells == 0) | (cells == 1)).all():
            raise ArgumentError("the array must hold only 0 for a dead cell and 1 for a live one")
        self._rule = rule if isinstance(rule, Rule) else Rule.parse(rule)
        self._edges = _edges
        self._x, self._y = operator.index(x), operator.index(y)
        self._generation = operator.index(generation)
        self._current: _Cells = cells.astype(np.uint8)
        self._following = np.empty_like(self._current)

    @property
    def rule(self) -> Rule:
        return self._rule

    @property
    def generation(self) -> int:
        return self._generation

    @property
    def array(self) -> _Cells:
        """This generation, perhaps with dead margins. Advancing reuses its memory: copy it to keep it."""
        return self._current

    @property
    def x(self) -> int:
        """Where the array's first column is."""
        return self._x

    @property
    def y(self) -> int:
        """Where the array's first row is."""
        return self._y

    @property
    def population(self) -> int:
        return int(np.count_nonzero(self._current))

    @property
    def bbox(self) -> Rect | None:
        """The smallest rectangle that holds every live cell; None if there are none."""
        rows = np.flatnonzero(self._current.any(axis=1)).tolist()
        columns = np.flatnonzero(self._current.any(axis=0)).tolist()
        if not rows:
            return None
        return Rect(
            self._x + columns[0], self._y + rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1
        )

    def cells(self) -> Iterator[tuple[int, int]]:
        """The (x, y) of every live cell, row by row."""
        x, y = self._x, self._y
        rows, columns = np.nonzero(self._current)
        return ((x + column, y + row) for row, column in zip(rows.tolist(), columns.tolist(), strict=True))

    def advance(self, generations: int) -> None:
        """Step in place, one generation at a time."""
        if generations < 0:
            raise ArgumentError("a pattern cannot advance by a negative number of generations")
        for _ in range(generations):
            if self._edges == "growing" and self._touches_edge():
                self._make_room()
            _step(self._surround(), self._rule, self._following)
            self._current, self._following = self._following, self._current
            self._generation += 1

    def _surround(self) -> _Cells:
        """This generation, inside a ring of the cells that its edges see."""
        return np.pad(self._current, 1, mode="wrap" if self._edges == "wrapped" else "constant")

    def _touches_edge(self) -> bool:
        """Whether a cell could be born outside the array."""
        cells = self._current
        return any(edge.any() for edge in (cells[:1], cells[-1:], cells[:, :1], cells[:, -1:]))

    def _make_room(self) -> None:
        """Replace the arrays by ones that hold the bounding box and a dead margin."""
        box = self.bbox
        assert box is not None
        top, left = box.y - self._y, box.x - self._x
        current = np.pad(self._current[top : top + box.height, left : left + box.width], _GROWTH)
        self._current, self._following = current, np.empty_like(current)
        self._x, self._y = box.x - _GROWTH, box.y - _GROWTH
