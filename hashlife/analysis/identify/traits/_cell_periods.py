"""The cells of an oscillator, by the period of each."""

from hashlife._bridge import tree_of, with_tree
from hashlife._support.errors import MemoryLimitError, RuleError
from hashlife._support.numbers import abbreviated
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import brought_near
from hashlife.analysis.identify._budget import Budget
from hashlife.analysis.identify._divisors import divisors
from hashlife.analysis.identify.traits._phases import Phases
from hashlife.core.periods.cell_periods import cell_periods
from hashlife.core.tree.one_state import cells_in_state
from hashlife.core.tree.tree import Tree
from hashlife.pattern import Pattern
from hashlife.rules import transition_of


def trees_by_period(phases: list[Pattern]) -> dict[int, Tree]:
    """The cells of each period that any has, in rising order, given all the phases."""
    periods = divisors(len(phases))
    marked = cell_periods([tree_of(phase) for phase in phases], periods)
    trees = {period: cells_in_state(marked, state) for state, period in enumerate(periods, 1)}
    return {period: tree for period, tree in trees.items() if tree}


def patterns_by_period(pattern: Pattern, period: int, budget: Budget, effort: Effort) -> dict[int, Pattern]:
    """As `trees_by_period`, for an oscillator of this period. LimitError if its phases are too many."""
    if transition_of(pattern.rule).phase_count > 1:
        raise RuleError(f"there is no period map under {pattern.rule}, where all of empty space flashes")
    start, way_back = brought_near(pattern)
    phases = Phases(start, period, budget, effort).kept
    if phases is None:
        raise MemoryLimitError(f"{abbreviated(period)} phases need more room than the memory cap allows")
    return {each: with_tree(start, tree).shift(*way_back) for each, tree in trees_by_period(phases).items()}
