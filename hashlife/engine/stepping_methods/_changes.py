"""A diagram where little repeats, such as a turmite's: one array, in which only what changes is worked out.

`core/changes/` has the algorithm, and `tiles_policy/_shares.py` says when the tree has the step instead.
"""

from hashlife._support.errors import MemoryLimitError
from hashlife.core.cells.arrays import from_array
from hashlife.core.changes.area import Area, Join
from hashlife.core.rasters.raster import raster
from hashlife.core.recursion import threads
from hashlife.core.recursion.headway import Headway
from hashlife.core.tree.tree import Tree
from hashlife.engine._step import Step
from hashlife.engine.grid_topology._edges import Box, grid_box, joined_edges
from hashlife.engine.tiles_policy._shares import Shares
from hashlife.rules import Grid

_MAX_CELLS = 2**26
_LEAST_MARGIN = 32
_SLICE = 2**18  # look-ups, which is a millisecond or two
_ENDLESS = 2**48  # look-ups; only the tree could get to the end of so many


def advance(step: Step) -> tuple[Tree, int]:
    """The tree at the end of the step, or as soon as the cells have no room or the tree is to have them.

    If it stops at the first review it gives the step back whole, since the tree's memos are for it as it was.
    """
    shares = step.shares
    assert shares is not None
    tree, done, check = step.tree, shares.memoised, step.watcher.check
    if done:
        tree = threads.advance(tree, step.circuit(), done, step.options.threads, check, None, Headway(done))
    run = _Run(step, shares, tree, done)
    try:
        while run.tree and run.done < step.generations and run.go_on():
            pass
    except MemoryLimitError:
        pass
    if not run.tree:
        return run.tree, step.generations
    tree, done = (run.tree, run.done) if run.has_paid or run.done == step.generations else (step.tree, 0)
    shares.give_back(done)
    return tree, done


class _Run:
    """A `tree` that is so many generations into a step, and is taken on by one area after another."""

    def __init__(self, step: Step, shares: Shares, tree: Tree, done: int) -> None:
        self._step, self._shares, self.tree, self.done = step, shares, tree, done
        self._is_forced = step.options.method == "tiles"
        self.has_paid = False

    def go_on(self) -> bool:
        """Whether it has stopped only because the cells need a larger area."""
        step, grid = self._step, self._step.rule.grid
        x, y, width, height = box = _box_round(self.tree, grid, step.generations - self.done)
        if width * height > _MAX_CELLS or not (
            self._is_forced or self.has_paid or self._shares.affords(width * height)
        ):
            return False
        is_open = not (grid and grid.width), not (grid and grid.height)
        states, joins = raster(self.tree, *box, 0), _joins(grid, width, height) if grid else []
        area = Area(step.store, step.circuit(), states, width, is_open, joins, step.watcher.check)

        def tree_now() -> Tree:
            return from_array(step.store, area.states(), width, x, y, step.rule.states - 1)

        try:
            done, stays = self.done, True
            while stays and done < step.generations and not area.needs_room:
                done, stays = self._slice(area, done)
                step.watcher.offer(done, tree_now)
            if self.has_paid or done == step.generations:
                self.tree, self.done = tree_now(), done
            return stays
        finally:
            area.close()  # or a traceback would keep its memory

    def _slice(self, area: Area, done: int) -> tuple[int, bool]:
        """The generations done after a little more work, and whether it is to go on."""
        remaining, generation, work = self._step.generations - done, area.generation, area.work
        if area.is_settled:
            area.advance(remaining % 2, _SLICE)
            return done + remaining, True
        area.advance(min(remaining, _SLICE), _SLICE)
        count, work = area.generation - generation, area.work - work
        if self._is_forced:
            stays = work * (remaining - count) < _ENDLESS * count
        else:  # the first generation visits every cell that is not quiet, so it shows no rate
            stays = area.generation == 1 or self._shares.keeps(work, work // count, remaining - count)
        self.has_paid |= stays and area.generation > 1
        return done + count, stays or area.is_settled


def _box_round(tree: Tree, grid: Grid | None, generations: int) -> Box:
    """The grid, and along any open axis the cells and room to grow."""
    assert tree.bounds is not None
    x, y, width, height = tree.bounds
    right, down = (min(max(side // 4, _LEAST_MARGIN), generations + 1) for side in (width, height))
    box = x - right, y - down, width + 2 * right, height + 2 * down
    return grid_box(grid, box, 0) if grid else box


def _joins(grid: Grid, width: int, height: int) -> list[Join]:
    """The joins of an area of this size on the grid. A tube's ends are empty, so they may be joined too."""
    if grid.kind == "torus" and not (grid.width and grid.height):
        grid = Grid("torus", width, height)
    return [
        ((x - grid.x, y - grid.y), step, (source_x - grid.x, source_y - grid.y), source_step, length)
        for (x, y), step, (source_x, source_y), source_step, length in joined_edges(grid)
    ]
