"""The corners at which a shape lies in a haystack, on the open plane or on a torus.

A small shape is found by the core, in one pass for each *frame* of 33×33 cells that it and its margin need.

For a larger one, the corners that are still possible are themselves a pattern, and there are two ways to thin
it. A *sift* asks one thing of them all at once, by moving the whole haystack: that a cell is in its state, or
that a rectangle is dead. A *check* asks everything of one corner, by moving the shape. Sifting goes on until
it has cost as much as checking the rest would, so the total is within a small factor of the cheaper way.
"""

import threading
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from itertools import chain, zip_longest

from hashlife._bridge import tree_of, with_tree
from hashlife._support.cancelling import check_of, stop_if_set
from hashlife._support.errors import LimitError
from hashlife._support.rect import Rect
from hashlife.algebra._convolution import convolved
from hashlife.analysis._geometry import Vector, around, box_of, first_cell, grown, swept, with_cells
from hashlife.core import Cell
from hashlife.core.queries.square_count import square_count
from hashlife.core.tree.combining import combine
from hashlife.core.tree.matching import MAX_SIDE, places_of
from hashlife.core.tree.one_state import cells_in_state
from hashlife.engine.grid_topology._edges import clipped
from hashlife.engine.grid_topology._unrolling import unrolled
from hashlife.pattern import Pattern
from hashlife.rules import unbounded

_Demand = tuple[Rect, int]  # cells, counted from the shape's corner, and the state that they must have

_MAX_MARGIN_LOG2 = 128
_MAX_FRAMES = 9
_CALL_COST = 40  # costs are in squares visited, and a call from Python takes as long as so many
_CELLS_IN_LEAF = 1024


class Haystack:
    """A pattern to look in, whose rule has no grid or a torus."""

    def __init__(self, pattern: Pattern, cancel: threading.Event | None) -> None:
        self._pattern, self._cancel = pattern, cancel
        self._by_state = {1: pattern} if pattern.rule.states == 2 else {}
        # Shapes are laid here, where one that fits a torus lies across no edge.
        grid = pattern.rule.grid
        self._x, self._y = (grid.x, grid.y) if grid else (0, 0)

    @cached_property
    def _size(self) -> int:
        return square_count(tree_of(self._pattern))

    def corners_of(self, shape: Pattern, margin: int, dead: Pattern | None = None) -> Pattern:
        """A cell at each place where the shape's corner can be, with all else within `margin` of it dead.

        The shape has no grid, has its corner at (0, 0), and must fit the torus if there is one. The cells of
        `dead`, which count from that corner too, must be dead as well.
        """
        if shape.population > self._pattern.population:
            return with_cells(self._pattern, [])
        box, step = box_of(shape), MAX_SIDE - 2 * margin
        area = grown(box, margin)
        whole = around(area, box_of(dead)) if dead else area
        if max(whole.width, whole.height) <= MAX_SIDE and self._holds(whole):
            cells = [*shape.states(), *((x, y, 0) for x, y in (dead.cells() if dead else ()))]
            return self._corners_in_frames(cells, margin, [(whole.x, whole.y)], whole)
        if step > 0 and -(box.width // -step) * -(box.height // -step) <= _MAX_FRAMES and self._holds(area):
            cells = list(shape.states())
            frames = {(x - x % step - margin, y - y % step - margin) for x, y, _ in cells}
            corners = self._corners_in_frames(cells, margin, frames, area)
        else:
            corners = self._corners_of_large(shape, margin)
        return unblocked(corners, dead, self._pattern, self._cancel) if dead else corners

    def _holds(self, area: Rect) -> bool:
        """Whether a rectangle can be laid with no cell of it on another."""
        grid = self._pattern.rule.grid
        return not (grid and (0 < grid.width < area.width or 0 < grid.height < area.height))

    def _corners_in_frames(
        self, cells: list[Cell], margin: int, frames: Iterable[Vector], area: Rect
    ) -> Pattern:
        """The corners that suit each frame, of those that together cover the cells' area."""
        tree, torus = tree_of(self._pattern), self._pattern.rule.grid
        if torus:
            tree = unrolled(tree, torus, max(area.width, area.height))
        each = (places_of(tree, cells, margin, left, top) for left, top in frames)
        corners = reduce(lambda so_far, more: combine(so_far, "&", more), each)
        return with_tree(self._pattern, clipped(corners, torus) if torus else corners)

    def _corners_of_large(self, shape: Pattern, margin: int) -> Pattern:
        laid = with_tree(self._pattern, tree_of(shape.shift(self._x, self._y)))
        region = self._with_margin(laid, margin)
        check_cost = (
            _CALL_COST
            + 2 * square_count(tree_of(region))
            + min(self._size, region.population // _CELLS_IN_LEAF)
        )
        demands = self._demands(laid, region)
        corners, matches, spent = self._meeting(next(demands)), [], 0
        while corners.population * check_cost > spent + self._size:
            # A corner that fails shows a cell that tells the shape from its likenesses in this haystack.
            corner = first_cell(corners)
            failed = self._failed_demand(laid, self._seen(region, corner))
            if failed:
                corners = self._sifted(corners, failed)
            else:
                matches.append(corner)
                corners -= with_cells(corners, [corner])
            if (demand := next(demands, None)) is None:
                return corners | with_cells(corners, matches)
            corners = self._sifted(corners, demand)
            spent += check_cost + (_CALL_COST + self._size) * (2 if failed else 1)
        matches += (corner for corner in corners.cells() if self._seen(region, corner) == laid)
        return with_cells(corners, matches)

    def _with_margin(self, laid: Pattern, margin: int) -> Pattern:
        """The shape's cells and those within the margin, which need be no wider than the haystack."""
        box = box_of(self._pattern)
        margin = min(margin, max(box.width, box.height))
        if margin > 2**_MAX_MARGIN_LOG2:
            raise LimitError(f"in a haystack so large, a margin can be at most 2^{_MAX_MARGIN_LOG2}")
        return swept(laid, grown(Rect(0, 0, 1, 1), margin))

    def _demands(self, laid: Pattern, region: Pattern) -> Iterator[_Demand]:
        """All that a match must meet, a live cell first.

        Dead cells weed out a crowded haystack and live ones a sparse one, so the two take turns.
        """
        live = ((Rect(x - self._x, y - self._y, 1, 1), state) for x, y, state in laid.states())
        dead = (
            (Rect(box.x - self._x, box.y - self._y, box.width, box.height), 0)
            for box in _rectangles((region - laid).replace(rule=unbounded(laid.rule)))
        )
        return filter(None, chain.from_iterable(zip_longest(live, dead)))

    def _sifted(self, corners: Pattern, demand: _Demand) -> Pattern:
        stop_if_set(self._cancel)
        box, state = demand
        if state:
            return corners & self._meeting(demand)
        back = Rect(1 - box.x - box.width, 1 - box.y - box.height, box.width, box.height)
        return corners - swept(self._pattern, back)

    def _meeting(self, demand: _Demand) -> Pattern:
        """The corners that meet a demand for one live cell."""
        cell, state = demand
        if state not in self._by_state:
            self._by_state[state] = with_tree(self._pattern, cells_in_state(tree_of(self._pattern), state))
        return self._by_state[state].shift(-cell.x, -cell.y)

    def _seen(self, region: Pattern, corner: Vector) -> Pattern:
        """What the haystack has in the shape's region at this corner, moved to where the shape is laid."""
        stop_if_set(self._cancel)
        right, down = corner[0] - self._x, corner[1] - self._y
        return (self._pattern & region.shift(right, down)).shift(-right, -down)

    def _failed_demand(self, laid: Pattern, seen: Pattern) -> _Demand | None:
        """A cell of the shape or its margin that is not as seen, or None for a match."""
        if seen == laid:
            return None
        if wrong := seen ^ laid:
            x, y = first_cell(wrong)
        else:
            x, y = next((x, y) for x, y, state in laid.states() if seen.state(x, y) != state)
        return Rect(x - self._x, y - self._y, 1, 1), laid.state(x, y)


def unblocked(corners: Pattern, dead: Pattern, cells: Pattern, cancel: threading.Event | None) -> Pattern:
    """The corners from which no cell of `dead` lies on any of the cells."""

    def copies(pattern: Pattern, shifts: Pattern) -> Pattern:
        tree = convolved(tree_of(pattern), "|", tree_of(shifts), pattern.rule.grid, check_of(cancel))
        return with_tree(pattern, tree)

    return corners - copies(cells & copies(corners, dead), dead.transform("rotate180"))


def _rectangles(cells: Pattern) -> Iterator[Rect]:
    """Rectangles that together are the cells, each as wide and then as high as it can be."""
    if not cells:
        return
    frame, dot = grown(box_of(cells), 1), with_cells(cells, [(0, 0)])
    solid = swept(dot, frame)
    gaps = solid - cells
    while cells:
        left, top = first_cell(cells)
        width = box_of(gaps.crop(Rect(left, top, frame.width, 1))).x - left
        height = box_of(gaps.crop(Rect(left, top, width, frame.height))).y - top
        box = Rect(left, top, width, height)
        yield box
        cells -= solid.crop(box)
