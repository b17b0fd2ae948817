"""The turns and flips that take a pattern to itself, or to one of its later phases."""

from collections.abc import Callable
from itertools import islice

from hashlife._bridge import tree_of
from hashlife.analysis._geometry import box_of
from hashlife.analysis.identify.traits._phases import Phases
from hashlife.core.tree.turning import turn as turned_tree
from hashlife.pattern import Pattern
from hashlife.rules import TURNS, Rule, Turn, transition_of

_HALF_TURN, _QUARTER_TURN = (-1, 0, 0, -1), (0, -1, 1, 0)
_FLIP_X, _FLIP_Y = (-1, 0, 0, 1), (1, 0, 0, -1)
_TRANSPOSE, _ANTITRANSPOSE = (0, 1, 1, 0), (0, -1, -1, 0)
_CELLS_TRIED = 3  # these rule out most turns, and a huge tree is slow to turn

# Hexagons lie on the square grid with their neighbours to the north-east and south-west left out.
_SIXTHS = [(1, 0, 0, 1), (1, -1, 1, 0), (0, -1, 1, -1), (-1, 0, 0, -1), (-1, 1, -1, 0), (0, 1, -1, 1)]
_HEXAGONAL_TURNS = [*_SIXTHS, *((c, d, a, b) for a, b, c, d in _SIXTHS)]
_MAX_HEXAGONAL_CELLS = 2**16  # a tree cannot be turned by a sixth, so its cells are listed


def symmetry_of(pattern: Pattern) -> str | None:
    """Catagolue's name for the turns and flips that keep both the pattern and its rule."""
    if not _has_square_cells(pattern.rule):
        return None
    keeps, box = _turn_test(pattern, pattern), box_of(pattern)
    cells_at_centre = (2 - box.width % 2) * (2 - box.height % 2)
    if keeps(_QUARTER_TURN):
        return f"{'D8' if keeps(_FLIP_X) else 'C4'}_{cells_at_centre}"
    if keeps(_HALF_TURN):
        return f"{'D4_+' if keeps(_FLIP_X) else 'D4_x' if keeps(_TRANSPOSE) else 'C2_'}{cells_at_centre}"
    for flip, side in (_FLIP_X, box.width), (_FLIP_Y, box.height):
        if keeps(flip):
            return f"D2_+{2 - side % 2}"
    return "D2_x" if keeps(_TRANSPOSE) or keeps(_ANTITRANSPOSE) else "C1"


def mod_of(phases: Phases) -> int | None:
    """The fewest generations after which the pattern is itself again, in any way up that its rule allows."""
    start, period, transition = phases.start, phases.period, transition_of(phases.start.rule)
    if transition.is_hexagonal:
        if start.population > _MAX_HEXAGONAL_CELLS:
            return None
        orders, is_turned_copy = [6, 3, 2], _is_hexagonal_copy
    elif _has_square_cells(start.rule):
        orders, is_turned_copy = [4, 2], _is_square_copy
    else:
        return None
    # A turn that is repeated as often as its order brings the pattern upright, which ends a period.
    ages = (period // order for order in orders if period % (order * transition.phase_count) == 0)
    return next((age for age in ages if is_turned_copy(start, phases[age])), period)


def _has_square_cells(rule: Rule) -> bool:
    """Whether `symmetries` are sure to be all that the rule has.

    Without a quarter turn, a file or a long range may have hexagons, triangles or states that face a way.
    """
    transition = transition_of(rule)
    return not transition.is_hexagonal if transition.is_life_like else _QUARTER_TURN in transition.symmetries


def _is_square_copy(pattern: Pattern, other: Pattern) -> bool:
    return pattern.population == other.population and any(map(_turn_test(pattern, other), TURNS[1:]))


def _turn_test(pattern: Pattern, other: Pattern) -> Callable[[Turn], bool]:
    """The test of whether a turn keeps the rule and, with a shift, takes the pattern to the other."""
    tree, goal, allowed = tree_of(pattern), tree_of(other), transition_of(pattern.rule).symmetries
    assert tree.bounds is not None
    assert goal.bounds is not None
    (left, top, width, height), (goal_left, goal_top, goal_width, goal_height) = tree.bounds, goal.bounds
    some_cells = list(islice(pattern.cells(), _CELLS_TRIED))

    def test(turn: Turn) -> bool:
        a, b, c, d = turn
        if turn not in allowed or (goal_width, goal_height) != ((height, width) if b else (width, height)):
            return False
        right = goal_left - a * left - b * top + (goal_width - 1 if a + b < 0 else 0)
        down = goal_top - c * left - d * top + (goal_height - 1 if c + d < 0 else 0)
        may_fit = all(goal.state(a * x + b * y + right, c * x + d * y + down) for x, y in some_cells)
        return may_fit and turned_tree(tree, b != 0, a + b < 0, c + d < 0, right, down).same_as(goal)

    return test


def _is_hexagonal_copy(pattern: Pattern, other: Pattern) -> bool:
    if pattern.population != other.population:
        return False
    goal = _shape(other, _HEXAGONAL_TURNS[0])
    return any(_shape(pattern, turn) == goal for turn in _HEXAGONAL_TURNS[1:])


def _shape(pattern: Pattern, turn: Turn) -> set[tuple[int, int, int]]:
    """The cells and their states, turned, and moved to put the least at the origin."""
    a, b, c, d = turn
    cells = [(a * x + b * y, c * x + d * y, state) for x, y, state in pattern.states()]
    left, top, _ = min(cells)
    return {(x - left, y - top, state) for x, y, state in cells}
