"""Chaos, and small or crowded grids: the kernel alone, on tiles that sleep while nothing new happens.

`core/tiles/` has the algorithm. A step that ends here gives a snapshot, and the tiles are kept for a step
from that snapshot. So a run in short steps builds no tree.
"""

import math
from contextlib import suppress

from hashlife.core.recursion import threads
from hashlife.core.recursion.headway import Headway
from hashlife.core.tiles.run import LONGEST_ROUND, Tiles
from hashlife.core.tiles.sheets import NoRoomError
from hashlife.core.tree.tree import Tree
from hashlife.engine._cells import Cells
from hashlife.engine._step import Step
from hashlife.engine.tiles_policy._entry import fills_grid, has_few_leaves, is_repetitive
from hashlife.engine.tiles_policy._review import Reviews, Verdict
from hashlife.rules import phase_at

_RECURRING_STEP = 256  # generations; a shorter step could hardly gain by finding a recurrence
_TILES_TO_A_THREAD = 128


def advance(step: Step) -> tuple[Cells, int]:
    """The cells at the end of the step; or a tree, as soon as tiles have no room or the tree would do better.

    If they have done little they give the step back whole, since the tree's memos are for it as it was asked.
    """
    memoised = step.tiles_offer.memoised if step.tiles_offer else 0
    run = _kept_run(step) or _new_run(step)
    step.tiles_offer = None
    if run is None:
        return step.tree, 0
    try:
        return _advance(step, run, memoised)
    except BaseException:
        run.tiles.close()  # or the traceback would keep their memory
        raise


def _advance(step: Step, run: "_Run", memoised: int) -> tuple[Cells, int]:
    done, verdict = run.go_on(step, memoised)
    if verdict is Verdict.STAY:
        cells = run.tiles.cells(step.watcher.check)
        if not isinstance(cells, Tree):
            run.phase = phase_at(step.rule, step.phase + done)
            step.store.kept_for[cells] = run
        return cells, done
    if verdict is Verdict.REGULAR:
        step.options.history.note_regular_pattern()
    step.shun_tiles(math.inf if verdict is Verdict.NO_ROOM else run.tiles.work // 8)
    if verdict is Verdict.FAR_FROM_END or done < min(2 * memoised, step.generations):
        return step.tree, 0
    return run.tiles.tree(step.watcher.check), done


def _kept_run(step: Step) -> "_Run | None":
    """The run that gave the step's cells, if it has been kept and is for the same rule."""
    run = None if isinstance(step.cells, Tree) else step.store.kept_for.pop(step.cells, None)
    return run if isinstance(run, _Run) and (run.rule, run.phase) == (step.rule, step.phase) else None


def _new_run(step: Step) -> "_Run | None":
    """A run from as far as the tree has got. If there is none, the tree is to go on."""
    tree, offer, options = step.tree, step.tiles_offer, step.options
    memoised = offer.memoised if offer else 0
    if memoised:
        check = step.watcher.check
        tree = threads.advance(
            tree, step.circuit(), memoised, options.threads, check, None, Headway(memoised)
        )
    if options.method == "auto" and (
        not has_few_leaves(tree, offer.max_leaves) if offer else is_repetitive(tree)
    ):
        step.shun_tiles(0)
        return None
    for _ in range(2):
        with suppress(NoRoomError, MemoryError):
            return _Run(step, tree, memoised)
        step.store.kept_for.clear()  # what is kept for other patterns may have the room
    step.shun_tiles(math.inf)
    return None


class _Run:
    """Tiles, and the counts that steer them, through any number of steps."""

    def __init__(self, step: Step, tree: Tree, done: int) -> None:
        self.rule, self.phase = step.rule, step.phase
        grid, circuit, check = step.rule.grid, step.circuit(done), step.watcher.check
        if grid is None:
            self.tiles = Tiles(tree, circuit, None, (), LONGEST_ROUND, check)
        else:
            from hashlife.engine.grid_topology._joins import joins, spans

            self.tiles = Tiles(tree, circuit, spans(grid), *joins(grid), check)
        self._is_finite = grid is not None and grid.width * grid.height > 0
        is_forced = step.options.method == "tiles"
        self._reviews = None if fills_grid(tree, grid) else Reviews(self.tiles, step.tiles_wait, is_forced)

    def go_on(self, step: Step, done: int) -> tuple[int, Verdict]:
        """How far into the step it has got, and why it has stopped there."""
        tiles, watcher, verdict = self.tiles, step.watcher, Verdict.STAY
        round_length = tiles.round_length(step.generations - done)
        start = done - tiles.generation
        tiles.begin_step(self._is_finite and step.generations >= _RECURRING_STEP)
        try:
            while verdict is Verdict.STAY:
                tiles.advance(step.generations - done, round_length)
                if tiles.period:
                    start += (step.generations - start - tiles.generation) // tiles.period * tiles.period
                done = start + tiles.generation
                if self._reviews is not None:
                    verdict = self._reviews.verdict(step.generations, step.generations - done)
                if done == step.generations:
                    break
                watcher.offer(done, lambda: tiles.cells(watcher.check))
                tiles.share_with(min(step.options.threads - 1, tiles.tile_count // _TILES_TO_A_THREAD))
        except (NoRoomError, MemoryError):
            return start + tiles.generation, Verdict.NO_ROOM
        finally:
            tiles.end_step()
        return done, verdict
