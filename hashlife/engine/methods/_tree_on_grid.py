"""Advancing on a bounded grid, skipping time once the state recurs.

A small or crowded grid goes to a `Board`. Any other stays a tree, and costs its cells and not its area.
"""

from collections.abc import Callable

from hashlife.core.kernel.circuit import Circuit
from hashlife.core.recursion import threads as stepping
from hashlife.core.tiles.board import Board, board_bytes
from hashlife.core.tree.shifting import shift
from hashlife.core.tree.tree import Tree
from hashlife.engine.grids._edges import Seam, clipped, seams, sewn, tiled
from hashlife.rules import Grid, Rule

# Told how many generations are done, and how to get the tree at that point. It may raise, to cancel.
Report = Callable[[int, Callable[[], Tree]], None]

# Above the size that always gets a board, it takes one live cell in this many.
_CROWDED = 256
_MIN_TORUS_STRIDE = 16


def advance(
    tree: Tree,
    rule: Rule,
    circuits: tuple[Circuit, Circuit],
    generations: int,
    threads: int,
    board_cells: int,
    report: Report,
) -> Tree:
    """`circuits` are for starting now and a generation later. With `board_cells` 0, no board is used."""
    grid = rule.grid
    assert grid is not None
    area = grid.width * grid.height
    suits_board = board_cells and 0 < area <= max(board_cells, _CROWDED * tree.population)
    if suits_board and board_bytes(grid.width, grid.height, rule.states) <= tree.store.max_bytes // 8:
        return _advance_board(tree, grid, circuits, generations, report)
    return _advance_tree(tree, grid, circuits, generations, threads, report)


def _advance_board(
    tree: Tree, grid: Grid, circuits: tuple[Circuit, Circuit], generations: int, report: Report
) -> Tree:
    board = Board(tree, (grid.x, grid.y, grid.width, grid.height), seams(grid), circuits)
    remaining = generations
    while remaining:
        remaining -= board.run(remaining)
        if board.period:
            remaining %= board.period
        report(generations - remaining, lambda: board.tree(tree.store))
    return board.tree(tree.store)


def _advance_tree(
    tree: Tree, grid: Grid, circuits: tuple[Circuit, Circuit], generations: int, threads: int, report: Report
) -> Tree:
    """Look for a recurrence by Brent's method: against one saved state, replaced after ever longer waits."""
    grid_seams = [] if grid.kind == "torus" else seams(grid)
    parities = 1 if circuits[0] is circuits[1] else 2
    done = saved_at = strides = 0
    saved = tree

    def check() -> None:
        report(done, lambda: tree)

    while tree and done < generations:
        start, stride = _prepare(tree, grid, grid_seams, generations - done)
        tree = clipped(stepping.advance(start, circuits[done % 2], stride, threads, check, None), grid)
        done, strides = done + stride, strides + 1
        period = done - saved_at
        if period % parities == 0 and (drift := _drift(saved, tree, grid)):
            laps = (generations - done) // period
            tree, done = shift(tree, laps * drift[0], laps * drift[1]), done + laps * period
            tree = tiled(tree, grid, 0) if grid.kind == "torus" else tree
            saved, saved_at = tree, done
        elif strides.bit_count() == 1:
            saved, saved_at = tree, done
        check()
    return tree


def _prepare(tree: Tree, grid: Grid, grid_seams: list[Seam], limit: int) -> tuple[Tree, int]:
    """A tree that behaves on the open plane as this one does on the grid, and for how many generations."""
    assert tree.bounds is not None
    x, y, width, height = tree.bounds
    gaps = [x - grid.x, grid.x + grid.width - x - width] if grid.width else []
    gaps += [y - grid.y, grid.y + grid.height - y - height] if grid.height else []
    if grid.kind == "torus":
        # A wider margin means fewer strides, but more cells that are worked out twice.
        side = min(side for side in (grid.width, grid.height) if side)
        stride = min(max(side // 16 * 4, _MIN_TORUS_STRIDE), limit)
        return (tree if min(gaps) >= stride else tiled(tree, grid, stride)), stride
    return (tree, min(*gaps, limit)) if min(gaps) else (sewn(tree, grid_seams), 1)


def _drift(before: Tree, after: Tree, grid: Grid) -> tuple[int, int] | None:
    """How far the cells have moved, if they are the same cells and the grid looks the same from there."""
    if before.bounds is None or after.bounds is None or before.bounds[2:] != after.bounds[2:]:
        return None
    right, down = after.bounds[0] - before.bounds[0], after.bounds[1] - before.bounds[1]
    if grid.kind != "torus" and ((right and grid.width) or (down and grid.height)):
        return None
    same = before.population == after.population and shift(before, right, down).same_as(after)
    return (right, down) if same else None
