"""Advancing a tree on a bounded grid in strides on the open plane, and skipping time once it recurs."""

from collections.abc import Callable

from hashlife.core.recursion import threads
from hashlife.core.recursion.headway import Headway
from hashlife.core.tree.tree import Tree
from hashlife.engine._step import Step
from hashlife.engine.grid_topology._edges import clipped
from hashlife.engine.grid_topology._moving import drift, shifted
from hashlife.engine.tiles_policy._entry import FIRST_WAIT, offer

_STRIDE_COST = 256  # in nodes, for cutting and joining at the edges


def advance_on_grid(step: Step, on_plane: Callable[[Tree, int], tuple[Tree, int]]) -> tuple[Tree, int]:
    """The tree at the end of the step, or where it is offered to tiles, and the generations done.

    The cost follows the cells, and not the grid's area.

    `on_plane(tree, limit)` gives a tree that behaves on the open plane as this one does on the grid, and for
    how many generations, up to the limit. A recurrence is found by Brent's method: against one saved tree,
    which is replaced after ever longer waits.
    """
    tree, rule, generations, grid = step.tree, step.rule, step.generations, step.rule.grid
    assert grid is not None
    done = saved_at = strides = work = 0
    saved = tree

    def check() -> None:
        step.watcher.offer(done, lambda: tree)

    while tree and done < generations:
        start, stride = on_plane(tree, generations - done)
        headway = Headway(stride)  # not the whole step's, which a recurrence may end at any moment
        end = threads.advance(start, step.circuit(done), stride, step.options.threads, check, None, headway)
        tree = clipped(end, grid)
        done, strides = done + stride, strides + 1
        period = done - saved_at
        if step.circuit(done) is step.circuit(saved_at) and (move := drift(saved, tree, rule)):
            laps = (generations - done) // period
            tree, done = shifted(tree, grid, laps * move[0], laps * move[1]), done + laps * period
            saved, saved_at = tree, done
        elif strides.bit_count() == 1:
            saved, saved_at = tree, done
        check()
        work += headway.work + _STRIDE_COST
        if step.offers_to_changes(work, done, are_memoised=False):
            return tree, done
        if work >= max(step.tiles_wait, FIRST_WAIT) and step.may_offer_to_tiles:
            step.tiles_offer, step.tiles_wait = offer(tree, work, done), 2 * work
            if step.tiles_offer:
                return tree, done
    return tree, generations
