"""A plain stepper, which visits every cell in every generation.

HashLife is tested and timed against it, so it shares no code with the engine, and is written to be checked by
eye.
"""

import operator
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hashlife._support.errors import ArgumentError, LimitError, RuleError
from hashlife._support.limits import MAX_DENSE_CELLS
from hashlife._support.rect import Rect
from hashlife.rules import Grid, Rule, as_rule, transition_of

__all__ = ["DenseLife"]

_Cells = NDArray[np.uint8]

_GROWTH = 7
"""How many dead cells, beyond the range, are left around a pattern that has neared the edge of its array."""

_STRIP_CELLS = 1 << 16
"""How many cells are stepped at a time, so that the temporary arrays stay in the processor's cache."""


# All of the geometry is here, and all of a rule is in its family's `next_states`.
def _surround(cells: _Cells, grid: Grid | None, reach: int, ring: _Cells) -> _Cells:
    """The cells, inside a ring of the cells that their edges see. The last `ring` is reused if it fits."""
    if reach > 1:  # such rules have no twisted or shifted grids
        return np.pad(cells, reach, "wrap" if grid and grid.kind == "torus" else "constant")
    height, width = cells.shape
    if ring.shape != (height + 2, width + 2):
        ring = np.zeros((height + 2, width + 2), np.uint8)
    ring[1:-1, 1:-1] = cells
    if grid is None or grid.kind == "plane":
        return ring

    if grid.kind in ("cross-surface", "sphere"):
        top, bottom, left, right = cells[0], cells[-1], cells[:, 0], cells[:, -1]
        if grid.kind == "sphere":
            ring[0, 1:-1], ring[-1, 1:-1], ring[1:-1, 0], ring[1:-1, -1] = left, right, top, bottom
        else:
            ring[0, 1:-1], ring[-1, 1:-1] = bottom[::-1], top[::-1]
            ring[1:-1, 0], ring[1:-1, -1] = right[::-1], left[::-1]
        ring[0, 0], ring[0, -1], ring[-1, 0], ring[-1, -1] = top[0], top[-1], bottom[0], bottom[-1]
    elif grid.twist == "y" or grid.shift_y:
        _wrap(ring.T, grid.shift_y, twisted=grid.twist == "y")
    else:  # also a tube, whose open ends have dead margins, so that joining them does no harm
        _wrap(ring, grid.shift_x, twisted=grid.twist == "x")
    return ring


def _wrap(ring: _Cells, shift: int, *, twisted: bool) -> None:
    """Join top to bottom with a shift or a twist, then left to right plainly."""
    top, bottom = ring[1, 1:-1], ring[-2, 1:-1]
    if twisted:
        ring[0, 1:-1], ring[-1, 1:-1] = np.roll(bottom[::-1], -shift), np.roll(top[::-1], -shift)
    else:
        ring[0, 1:-1], ring[-1, 1:-1] = np.roll(bottom, shift), np.roll(top, -shift)
    ring[:, 0], ring[:, -1] = ring[:, -2], ring[:, 1]


class DenseLife:
    """A pattern in a NumPy array, which `advance` changes in place.

    ```pycon
    >>> blinker = DenseLife([[1, 1, 1]], "B3/S23")
    >>> blinker.advance(1)
    >>> list(blinker.cells())
    [(1, -1), (1, 0), (1, 1)]

    ```

    `array[row][column]` is a cell's state, with 0 for dead, and `array[0][0]` is the cell (x, y). The array
    is copied. The copy covers a bounded grid, and otherwise grows and moves with the pattern. So time and
    memory go with the area of the grid or of the bounding box.

    Raises `ArgumentError` unless the array has two dimensions and holds only states of the rule, `RuleError`
    for a live cell outside the rule's grid, and `LimitError` for a grid that is too large to hold.
    """

    def __init__(
        self, array: ArrayLike, rule: Rule | str, *, x: int = 0, y: int = 0, generation: int = 0
    ) -> None:
        self._rule = as_rule(rule)
        cells = np.asarray(array)
        if cells.ndim != 2:
            raise ArgumentError(f"the array must have two dimensions, not {cells.ndim}")
        if not _holds_states(cells, self._rule.states):
            raise ArgumentError(f"the array must hold only states from 0 (dead) to {self._rule.states - 1}")
        self._x, self._y = operator.index(x), operator.index(y)
        self._generation = operator.index(generation)
        self._current: _Cells = cells.astype(np.uint8)
        self._ring: _Cells = np.zeros((0, 0), np.uint8)
        if self._rule.grid or not transition_of(self._rule).is_same_when_shifted(self._x, self._y):
            self._make_room()

    @property
    def rule(self) -> Rule:
        """The rule that the cells follow."""
        return self._rule

    @property
    def generation(self) -> int:
        """The number of the current generation."""
        return self._generation

    @property
    def array(self) -> _Cells:
        """The states of the current generation by row and column, perhaps with a margin of dead cells."""
        return self._current

    @property
    def x(self) -> int:
        """The x of the first column of `array`. It may change as the pattern advances."""
        return self._x

    @property
    def y(self) -> int:
        """The y of the first row of `array`. It may change as the pattern advances."""
        return self._y

    @property
    def population(self) -> int:
        """The number of cells that are not dead."""
        return int(np.count_nonzero(self._current))

    @property
    def bbox(self) -> Rect | None:
        """The smallest rectangle round the cells that are not dead, or `None` if there are none."""
        rows = np.flatnonzero(self._current.any(axis=1)).tolist()
        columns = np.flatnonzero(self._current.any(axis=0)).tolist()
        if not rows:
            return None
        return Rect(
            self._x + columns[0], self._y + rows[0], columns[-1] - columns[0] + 1, rows[-1] - rows[0] + 1
        )

    def cells(self) -> Iterator[tuple[int, int]]:
        """The (x, y) of each cell that is not dead, row by row."""
        x, y = self._x, self._y
        rows, columns = np.nonzero(self._current)
        return ((x + column, y + row) for row, column in zip(rows.tolist(), columns.tolist(), strict=True))

    def advance(self, generations: int) -> None:
        """Step the pattern in place, one generation at a time. A negative count raises `ArgumentError`."""
        if generations < 0:
            raise ArgumentError("a pattern cannot advance by a negative number of generations")
        transition = transition_of(self._rule)
        next_states, reach = transition.next_states, transition.range
        for _ in range(generations):
            if self._touches_open_edge():
                self._make_room()
            surrounded = self._ring = _surround(self._current, self._rule.grid, reach, self._ring)
            following = np.empty_like(self._current)
            rows = 2 * max(_STRIP_CELLS // surrounded.shape[1] // 2, 2 * reach)  # even, for triangles
            for top in range(0, len(following), rows):
                strip = surrounded[top : top + rows + 2 * reach]
                following[top : top + rows] = next_states(strip, self._generation)
            self._current = following
            self._generation += 1

    def _touches_open_edge(self) -> bool:
        """Whether a cell could be born outside the array."""
        cells, grid, reach = self._current, self._rule.grid, transition_of(self._rule).range
        edges = [] if grid and grid.width else [cells[:, :reach], cells[:, -reach:]]
        edges += [] if grid and grid.height else [cells[:reach], cells[-reach:]]
        return any(edge.any() for edge in edges)

    def _make_room(self) -> None:
        """Span the grid along a bounded axis, and the bounding box and a dead margin along any other."""
        box, grid = self.bbox, self._rule.grid
        live = box or Rect(0, 0, 1, 1)
        x, width = (grid.x, grid.width) if grid and grid.width else self._with_margin(live.x, live.width)
        y, height = (grid.y, grid.height) if grid and grid.height else self._with_margin(live.y, live.height)
        # Under a rule of triangles, `next_states` needs the first cell's coordinates to have an even sum.
        if not (grid or transition_of(self._rule).is_same_when_shifted(x, y)):
            x, width = x - 1, width + 1
        if grid and (grid.width or 1) * (grid.height or 1) > MAX_DENSE_CELLS:
            raise LimitError(f"the grid {grid} is beyond the dense stepper's {MAX_DENSE_CELLS:,} cells")
        roomy = np.zeros((height, width), np.uint8)
        if box:
            if not (0 <= box.x - x <= width - box.width and 0 <= box.y - y <= height - box.height):
                raise RuleError(f"a live cell is outside the grid {grid}")
            _part(roomy, x, y, box)[:] = _part(self._current, self._x, self._y, box)
        self._current, self._x, self._y = roomy, x, y

    def _with_margin(self, start: int, length: int) -> tuple[int, int]:
        margin = transition_of(self._rule).range + _GROWTH
        return start - margin, length + 2 * margin


def _holds_states(cells: NDArray[np.generic], states: int) -> bool:
    if cells.dtype.kind in "biu":  # the general test needs many times the array's memory
        return not cells.size or 0 <= int(cells.min()) <= int(cells.max()) < states
    return bool(np.isin(cells, range(states)).all()) and cells.dtype.kind in "fO"


def _part(cells: _Cells, x: int, y: int, box: Rect) -> _Cells:
    """The view of `box` in an array whose first cell is (x, y)."""
    return cells[box.y - y : box.y - y + box.height, box.x - x : box.x - x + box.width]
