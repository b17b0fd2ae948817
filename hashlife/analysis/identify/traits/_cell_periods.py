"""The cells of an oscillator, by the period of each."""

from hashlife._bridge import tree_of
from hashlife.analysis.recurrence._divisors import divisors
from hashlife.core.periods.cell_periods import cell_periods
from hashlife.core.tree.one_state import cells_in_state
from hashlife.core.tree.tree import Tree
from hashlife.pattern import Pattern


def trees_by_period(phases: list[Pattern]) -> dict[int, Tree]:
    """The cells of each period that any has, in rising order, given all the phases."""
    periods = divisors(len(phases))
    marked = cell_periods([tree_of(phase) for phase in phases], periods)
    trees = {period: cells_in_state(marked, state) for state, period in enumerate(periods, 1)}
    return {period: tree for period, tree in trees.items() if tree}
