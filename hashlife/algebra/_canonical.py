"""The one arrangement of a tree that stands for all those that its rule treats alike."""

import functools
import operator
import threading
from collections.abc import Iterator
from itertools import product

from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import abbreviated
from hashlife.algebra._anchors import anchored
from hashlife.core.cells.least_turn import least_turn
from hashlife.core.tree.combining import combine
from hashlife.core.tree.cropping import crop
from hashlife.core.tree.shifting import shift
from hashlife.core.tree.tree import Tree
from hashlife.engine import Cells, Engine, Watcher, advance_cells
from hashlife.engine.grid_topology._copies import Move
from hashlife.engine.grid_topology._edges import bounds_of, first_cell_of, seen_at
from hashlife.engine.grid_topology._moving import is_same_when_moved
from hashlife.rules import Grid, Rule, Turn, phase_at, transition_of

_MAX_GROWTH = 2**19  # in cells, beyond twice the first population


def canonical(tree: Tree, rule: Rule, cancel: threading.Event | None) -> Tree:
    """The arrangement that `Pattern.canonical` describes."""
    if not tree:
        return tree
    if turns := _turns_anywhere(rule):
        if (small := least_turn(tree, turns)) is not None:
            return small
        tree = _placed(tree, rule, 0, 0)
        if (small := least_turn(tree, turns)) is not None:
            return small
    return functools.reduce(_lesser, _arrangements(tree, rule, cancel))


def canonical_phase(
    engine: Engine, tree: Tree, rule: Rule, generation: int, budget: int, cancel: threading.Event | None
) -> tuple[Tree, int]:
    """The least canonical tree of the phases that have the fewest cells, and the generation of one such.

    It ends at the first phase that is an arrangement of the first, since later ones only repeat in turn.
    """
    budget = operator.index(budget)
    if budget < 0:
        raise ArgumentError("a budget cannot be negative")
    first = canonical(tree, rule, cancel)
    # Only phases over the first background can be compared.
    best = (first, generation) if phase_at(rule, generation) == 0 else None
    cells: Cells = tree
    age = 0
    while age < budget and cells.population <= 2 * tree.population + _MAX_GROWTH and (cells or not tree):
        cells = advance_cells(engine, cells, rule, generation + age, 1, Watcher(1, None, cancel))
        age += 1
        phase, population = phase_at(rule, generation + age), cells.population
        may_be_first = population == tree.population and phase == phase_at(rule, generation)
        may_be_best = phase == 0 and (best is None or population <= best[0].population)
        if may_be_first or may_be_best:
            now = canonical(cells if isinstance(cells, Tree) else cells.tree(), rule, cancel)
            if may_be_best and (best is None or population < best[0].population or _is_less(now, best[0])):
                best = now, generation + age
            if may_be_first and best and now.same_as(first):
                return best
        stop_if_set(cancel)
    raise ArgumentError(
        "only a still life, oscillator or spaceship has a canonical phase, and the pattern has not recurred "
        f"after {abbreviated(age)} generations"
        + (": allow more with max_generations" if age == budget else "")
    )


@functools.lru_cache(maxsize=64)
def _turns_anywhere(rule: Rule) -> tuple[Turn, ...]:
    """The rule's symmetries if it is the same under every shift, and otherwise none."""
    transition = transition_of(rule)
    is_even = rule.grid is None and transition.is_same_when_shifted(1, 0)
    return tuple(transition.symmetries) if is_even else ()


def _arrangements(tree: Tree, rule: Rule, cancel: threading.Event | None) -> Iterator[Tree]:
    """A few of the arrangements, which are the same few whichever of them all is given."""
    grid = rule.grid
    wraps = grid and grid.kind == "torus" and is_same_when_moved(rule, 1, 1)
    for move in _turns(rule):
        stop_if_set(cancel)
        if wraps:
            yield from anchored(tree, move.turn, rule, cancel)
        elif placed := _placed(move.of_tree(tree), rule, move.right, move.down):
            yield placed


def _placed(tree: Tree, rule: Rule, right: int, down: int) -> Tree:
    """The tree with its box at 0 along each unlimited axis, or at 1 where the rule needs that.

    It has been shifted by (right, down) already. If the rule is not the same after it all, the tree is empty.
    """
    x, y, _, _ = bounds_of(tree)
    columns = [0] if rule.grid and rule.grid.width else [-x, 1 - x]
    rows = [0] if rule.grid and rule.grid.height else [-y, 1 - y]
    for further_down, further_right in product(rows, columns):
        if transition_of(rule).is_same_when_shifted(right + further_right, down + further_down):
            return shift(tree, further_right, further_down)
    return crop(tree, 0, 0, 0, 0)


@functools.lru_cache(maxsize=64)
def _turns(rule: Rule) -> list[Move]:
    """Those of the rule's symmetries that its grid has too, each about the grid's centre."""
    grid, symmetries = rule.grid, transition_of(rule).symmetries
    if grid is None:
        return [Move(turn) for turn in symmetries]
    moves = []
    for turn in symmetries:
        if turn[0] or grid.width == grid.height:
            x, y, _, _ = Move(turn).of_box((grid.x, grid.y, grid.width or 1, grid.height or 1))
            moves.append(Move(turn, grid.x - x, grid.y - y))
    return [move for move in moves if _keeps_joins(move, grid)]


def _keeps_joins(move: Move, grid: Grid) -> bool:
    """Whether the cells near each corner see the same beyond the edges after a move as before it."""
    columns = [x + step for x in (grid.x, grid.x + grid.width - 1) for step in (-1, 0, 1)]
    rows = [y + step for y in (grid.y, grid.y + grid.height - 1) for step in (-1, 0, 1)]
    return all(
        (seen := seen_at(grid, *cell)) is None or move.of_cell(*seen) == seen_at(grid, *move.of_cell(*cell))
        for cell in product(columns, rows)
    )


def _is_less(one: Tree, other: Tree) -> bool:
    """Whether a tree's sorted list of (y, x, state) is less than that of another with as many cells."""
    if one.same_as(other):
        return False
    x, y = first_cell_of(combine(combine(one, "|", other), "-", combine(one, "=", other)))
    return (one.state(x, y) or 256) < (other.state(x, y) or 256)


def _lesser(one: Tree, other: Tree) -> Tree:
    return other if _is_less(other, one) else one
