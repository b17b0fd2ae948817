"""A few shifts of a tree on a torus, which are the same few wherever it starts.

A torus has no corner to move a pattern to. So some of its cells, the *anchors*, are picked by what lies round
them alone, and each is moved to (0, 0).
"""

import threading
from collections.abc import Iterator
from itertools import pairwise, product
from typing import cast

from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import LimitError
from hashlife.core.cells.tuples import from_cells, iterate
from hashlife.core.queries.digest import digest
from hashlife.core.queries.highest_state import highest_state
from hashlife.core.tree.combining import combine
from hashlife.core.tree.cropping import crop
from hashlife.core.tree.one_state import cells_in_state
from hashlife.core.tree.tree import Tree
from hashlife.engine.grid_topology._copies import Move
from hashlife.engine.grid_topology._edges import Pair, bounds_of, first_cell_of
from hashlife.engine.grid_topology._moving import is_same_when_moved, shifted
from hashlife.rules import Grid, Rule, Turn

MAX_ANCHORS = 2**12

_FEW = 16
_MAX_LISTED = 2**20
_KINDS_KEPT = 16  # a flaw in a regular pattern may lie in any of its kinds


def anchored(tree: Tree, turn: Turn, rule: Rule, cancel: threading.Event | None) -> Iterator[Tree]:
    """The turned tree, with each anchor in turn at (0, 0), or at (1, 0) where the rule needs that."""
    torus = rule.grid
    assert torus is not None
    tree = shifted(Move(turn).of_tree(tree), torus, 0, 0)
    anchors = _anchors(tree, torus, cancel)
    seen: dict[int, list[tuple[Tree, int, int]]] = {}
    periods: list[Pair] = []
    for _ in range(MAX_ANCHORS):
        if not anchors:
            return
        stop_if_set(cancel)
        x, y = first_cell_of(anchors)
        done = crop(anchors, x, y, 1, 1)
        x -= not is_same_when_moved(rule, x, y)
        moved = shifted(tree, torus, -x, -y)
        alike = seen.setdefault(digest(moved), [])
        periods += [(x - left, y - top) for other, left, top in alike if other.same_as(moved)][:1]
        alike.append((moved, x, y))
        yield moved
        for period in periods:
            done = _repeated(done, period, torus)
        anchors = combine(anchors, "-", done)
    raise LimitError(f"too many cells look alike to choose one place for the pattern on the grid {torus}")


def _anchors(tree: Tree, torus: Grid, cancel: threading.Event | None) -> Tree:
    """The rarest kind of cell in the highest state. Kinds differ in which blocks round them are empty."""
    cells = cells_in_state(tree, highest_state(tree))
    if not (torus.width and torus.height):
        x, y, width, height = bounds_of(cells)
        cells = crop(cells, x, y, width if torus.width else 1, height if torus.height else 1)
    kinds = [_after_widest_gaps(cells, torus) if cells.population <= _MAX_LISTED else cells]
    blocks, side = tree, 1  # a cell of `blocks` is the corner of a block of that side that is not empty
    while side < max(torus.width, torus.height):
        for right, down in product((1, 0, -side), repeat=2):
            if kinds[0].population <= _FEW:
                return kinds[0]
            stop_if_set(cancel)
            near = shifted(blocks, torus, -right, -down)
            halves = (combine(kind, operator, near) for kind in kinds for operator in "&-")
            kinds = sorted(filter(None, halves), key=lambda kind: kind.population)[:_KINDS_KEPT]
        for right, down in (-side, 0), (0, -side):
            blocks = combine(blocks, "|", shifted(blocks, torus, right, down))
        side *= 2
    return kinds[0]


def _after_widest_gaps(cells: Tree, torus: Grid) -> Tree:
    """In each row that follows the most empty ones, the cells that follow its longest gap.

    If a row does not lead back to itself, columns serve in place of rows.
    """
    by_columns = bool(torus.shift_y)
    rows: dict[int, list[int]] = {}
    for x, y in cast("Iterator[Pair]", iterate(cells, False)):
        rows.setdefault(x if by_columns else y, []).append(y if by_columns else x)
    along, across = (torus.height, torus.width) if by_columns else (torus.width, torus.height)
    places = [
        (place, row) for row in _after_widest(list(rows), across) for place in _after_widest(rows[row], along)
    ]
    return from_cells(cells.store, [(y, x, 1) if by_columns else (x, y, 1) for x, y in places], 1)


def _after_widest(places: list[int], lap: int) -> list[int]:
    """The places that follow the widest gap, round a circle of this length."""
    places.sort()
    gaps = [later - earlier for earlier, later in pairwise([places[-1] - lap, *places])]
    widest = max(gaps)
    return [place for place, gap in zip(places, gaps, strict=True) if gap == widest]


def _repeated(cells: Tree, period: Pair, torus: Grid) -> Tree:
    """The cells and their copies at every multiple of a period."""
    right, down = period
    while not (more := combine(cells, "|", shifted(cells, torus, right, down))).same_as(cells):
        cells, right, down = more, 2 * right, 2 * down
    return cells
