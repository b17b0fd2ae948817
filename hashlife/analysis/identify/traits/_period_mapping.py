"""Finding the period of each cell: from the phases of the whole, or from those of each object."""

from hashlife._bridge import with_tree
from hashlife._support.errors import MemoryLimitError, RuleError
from hashlife._support.numbers import abbreviated
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import brought_near, union
from hashlife.analysis.census._budget import can_tell_objects_apart
from hashlife.analysis.census._census import census
from hashlife.analysis.identify._budget import Budget
from hashlife.analysis.identify.traits._cell_periods import trees_by_period
from hashlife.analysis.identify.traits._phases import Phases
from hashlife.pattern import Pattern
from hashlife.rules import transition_of

_LONGEST_TAKEN_WHOLE = 1024  # a longer period is likely to be a common multiple of short ones


def patterns_by_period(pattern: Pattern, period: int, budget: Budget, effort: Effort) -> dict[int, Pattern]:
    """An oscillator's cells of each period that any has, in rising order. LimitError past the budget."""
    if transition_of(pattern.rule).phase_count > 1:
        raise RuleError(f"there is no period map under {pattern.rule}, where all of empty space flashes")
    is_long = period > min(_LONGEST_TAKEN_WHOLE, budget.max_generations)
    return (is_long and _by_objects(pattern, budget, effort)) or _as_a_whole(pattern, period, budget, effort)


def _as_a_whole(pattern: Pattern, period: int, budget: Budget, effort: Effort) -> dict[int, Pattern]:
    start, way_back = brought_near(pattern)
    phases = Phases(start, period, budget, effort).kept
    if phases is None:
        raise MemoryLimitError(f"{abbreviated(period)} phases need more room than the memory cap allows")
    return {each: with_tree(start, tree).shift(*way_back) for each, tree in trees_by_period(phases).items()}


def _by_objects(pattern: Pattern, budget: Budget, effort: Effort) -> dict[int, Pattern] | None:
    """The objects' maps together, if a census finds the objects and no two take turns in a cell."""
    if pattern.rule.grid or not can_tell_objects_apart(pattern.rule):
        return None
    cells: dict[int, Pattern] = {}
    nothing, count = pattern - pattern, 0
    for part in census(pattern, max_generations=0, cancel=effort).parts:
        prefix = part.apgcode.partition("_")[0]
        period = int(prefix[2:]) if prefix.startswith("xp") else 1
        for each, more in _as_a_whole(part.pattern, period, budget, effort).items():
            cells[each] = cells.get(each, nothing) | more
            count += more.population
    if not cells or union(cells.values()).population < count:
        return None
    return dict(sorted(cells.items()))
