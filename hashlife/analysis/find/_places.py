"""Where shapes occur on each kind of grid, with each set of cells given once."""

import threading

from hashlife._bridge import tree_of, with_tree
from hashlife._support.cancelling import stop_if_set
from hashlife._support.rect import Rect
from hashlife.analysis._geometry import around, box_of, first_cell, swept, with_cells
from hashlife.analysis._matching import Haystack, unblocked
from hashlife.core.tree.cropping import crop
from hashlife.engine.grid_topology._copies import STAY, copies_within
from hashlife.engine.grid_topology._edges import bounds_of
from hashlife.pattern import Pattern
from hashlife.rules import Grid, unbounded


class Places:
    """The places in a haystack that has no joined edges."""

    def __init__(self, haystack: Pattern, margin: int, cancel: threading.Event | None) -> None:
        self._pattern, self._margin, self._cancel = haystack, margin, cancel
        self._haystack = Haystack(haystack, cancel)
        self._given: dict[Pattern, Pattern] = {}  # the corners so far, of each shape that has any

    def corners_of(self, shape: Pattern, dead: Pattern | None) -> Pattern:
        """A cell at the corner of each match, for a shape that has no grid and has its corner at (0, 0).

        Any `dead` cells count from that corner.
        """
        stop_if_set(self._cancel)
        return self._haystack.corners_of(shape, self._margin, dead)

    def new_corners_of(self, shape: Pattern, dead: Pattern | None) -> Pattern:
        """As `corners_of`, but only one for each set of cells, and none for a set that it gave before."""
        if corners := self._distinct(shape, self.corners_of(shape, dead)):
            self._given[shape] = corners | self._given.get(shape, corners)
        return corners

    def _distinct(self, shape: Pattern, corners: Pattern) -> Pattern:
        return corners - self._given[shape] if corners and shape in self._given else corners


class _OnTorus(Places):
    """The places on a torus, where a shape that goes right round can cover the same cells in several ways."""

    def __init__(self, haystack: Pattern, margin: int, cancel: threading.Event | None, grid: Grid) -> None:
        super().__init__(haystack, margin, cancel)
        self._grid = grid

    def corners_of(self, shape: Pattern, dead: Pattern | None) -> Pattern:
        grid, size = self._grid, box_of(shape)
        if 0 < grid.width < size.width or 0 < grid.height < size.height:
            return with_cells(self._pattern, [])
        return super().corners_of(shape, dead)

    def _distinct(self, shape: Pattern, corners: Pattern) -> Pattern:
        corners, grid = super()._distinct(shape, corners), self._grid
        for other, given in self._given.items():
            if corners and other.population == shape.population and self._is_long(shape, other):
                corners -= given.convolve(self._coincidences(shape, other).shift(-grid.x, -grid.y))
        if not (corners and self._is_long(shape)):
            return corners
        alike = self._coincidences(shape, shape)
        shifts = alike.shift(-grid.x, -grid.y)
        kept = corners.crop(self._distinct_corners(alike, box_of(corners)))
        # Cells that must be dead may have ruled out the corner in that rectangle, and not all its likes.
        while corners := corners - kept.convolve(shifts):
            kept |= with_cells(corners, [first_cell(corners)])
        return kept

    def _is_long(self, *shapes: Pattern) -> bool:
        """Whether any goes more than half way round. Shorter ones coincide only if they do on the plane."""
        width, height = self._grid.width, self._grid.height
        return any(0 < width < 2 * box.width or 0 < height < 2 * box.height for box in map(box_of, shapes))

    def _coincidences(self, shape: Pattern, other: Pattern) -> Pattern:
        """The corners at which a shape lies on another, whose corner is the grid's."""
        laid = other.shift(self._grid.x, self._grid.y).replace(rule=self._pattern.rule)
        return Haystack(laid, self._cancel).corners_of(shape, 0)

    def _distinct_corners(self, alike: Pattern, bounds: Rect) -> Rect:
        """A rectangle with just one of any corners that lie as `alike` do, which include the grid's own.

        Those are a lattice, so the rectangle ends where it first repeats along each axis.
        """
        grid = self._grid
        x, width = (grid.x, grid.width) if grid.width else (bounds.x, bounds.width)
        y, height = (grid.y, grid.height) if grid.height else (bounds.y, bounds.height)
        # A lap of the shifted side stays in its line, so that is the side to measure along a line.
        to_right = alike.crop(Rect(grid.x + 1, grid.y, width, height if grid.shift_y else 1)).bbox
        below = alike.crop(Rect(grid.x, grid.y + 1, 1 if grid.shift_y else width, height)).bbox
        return Rect(x, y, to_right.x - x if to_right else width, below.y - y if below else height)


class _OnTwistedGrid(Places):
    """The places on a Klein bottle, cross-surface or sphere. Only dead cells reach across their edges."""

    def __init__(self, haystack: Pattern, margin: int, cancel: threading.Event | None, grid: Grid) -> None:
        super().__init__(haystack.replace(rule=unbounded(haystack.rule)), margin, cancel)
        self._grid = grid

    def corners_of(self, shape: Pattern, dead: Pattern | None) -> Pattern:
        corners, grid, size = super().corners_of(shape, dead), self._grid, box_of(shape)
        if corners and dead:
            corners = self._unblocked_across_joins(corners, dead)
        if not (corners and self._margin):
            return corners
        # A margin of one lap reaches all that a wider one does.
        across, down = min(self._margin, grid.width), min(self._margin, grid.height)
        region = swept(shape, Rect(-across, -down, 2 * across + 1, 2 * down + 1))
        spare = grid.width - size.width + 1 - 2 * across, grid.height - size.height + 1 - 2 * down
        inner = corners.crop(Rect(grid.x + across, grid.y + down, max(spare[0], 0), max(spare[1], 0)))
        clear = []
        for x, y in (corners - inner).cells():
            stop_if_set(self._cancel)
            reached = _folded(region.shift(x - grid.x, y - grid.y), grid).shift(grid.x, grid.y)
            if (self._pattern & reached).population == shape.population:
                clear.append((x, y))
        return inner | with_cells(corners, clear)

    def _unblocked_across_joins(self, corners: Pattern, dead: Pattern) -> Pattern:
        grid, cells, box = self._grid, tree_of(self._pattern), around(box_of(dead), Rect(0, 0, 1, 1))
        area = grid.x + box.x, grid.y + box.y, grid.width + box.width - 1, grid.height + box.height - 1
        for move in copies_within(grid, bounds_of(cells), area):
            if move != STAY:
                copy = with_tree(self._pattern, crop(move.of_tree(cells), *area))
                corners = unblocked(corners, dead, copy, self._cancel)
        return corners


def places_in(haystack: Pattern, margin: int, cancel: threading.Event | None) -> Places:
    """The places in a haystack, of the class that suits its grid."""
    grid = haystack.rule.grid
    if grid is None or grid.kind == "plane":
        return Places(haystack.replace(rule=unbounded(haystack.rule)), margin, cancel)
    return (_OnTorus if grid.kind == "torus" else _OnTwistedGrid)(haystack, margin, cancel, grid)


def _folded(cells: Pattern, grid: Grid) -> Pattern:
    """The cells of the grid that these show from up to a lap outside it. All count from its corner."""
    width, height = grid.width, grid.height
    far = 2 * (width + height)  # beyond any cell, even after the shift at a join
    sides = [
        (Rect(-far, -far, 2 * far, far), 0, -1),
        (Rect(-far, height, 2 * far, far), 0, 1),
        (Rect(-far, 0, far, height), -1, 0),
        (Rect(width, 0, far, height), 1, 0),
    ]
    while cells != cells.crop(Rect(0, 0, width, height)):
        for side, laps_x, laps_y in sides:
            if outside := cells.crop(side):
                cells = cells - outside | _across_join(outside, grid, laps_x, laps_y)
    return cells


def _across_join(cells: Pattern, grid: Grid, laps_x: int, laps_y: int) -> Pattern:
    """The cells beyond one edge, carried over the join."""
    width, height = grid.width, grid.height
    if grid.kind == "sphere":
        away = 2 * width - 1 if laps_x + laps_y > 0 else -1
        if laps_y:
            return cells.transform("rotate90").shift(away, 0)
        return cells.transform("rotate270").shift(0, away)
    if laps_y and grid.twist != "y":
        return cells.transform("flip_x").shift(width - 1 - grid.shift_x, -laps_y * height)
    if laps_x and grid.twist != "x":
        return cells.transform("flip_y").shift(-laps_x * width, height - 1 - grid.shift_y)
    return cells.shift(-laps_x * width, -laps_y * height)
