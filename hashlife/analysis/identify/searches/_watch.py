"""Watching a pattern a generation at a time, from its start."""

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import differing
from hashlife.analysis.identify._budget import Budget
from hashlife.analysis.identify._findings import Finding, Search, Settled, Steady
from hashlife.analysis.identify._growth import Populations
from hashlife.analysis.identify.proofs._by_beat import prove_by_beat, recurrence_of_any
from hashlife.analysis.recurrence._signs import beat_of
from hashlife.pattern import Pattern
from hashlife.rules import Rule, TableLogic, transition_of

_FIRST_REVIEW = 64


def watch(start: Pattern, budget: Budget, max_leap: int, seen: Populations, effort: Effort) -> Search:
    """A search with one generation to a turn, until the budget is spent.

    A recurrence of the start is seen at once, and a later one by Brent's method.
    """

    def review() -> Finding | None:
        beat = beat_of(counts)
        return None if beat is None else prove_by_beat(now, beat, max_leap, effort)

    now = saved = start
    counts, counts_changes = [now.population], keeps_idle_cells(start.rule)
    age = cells = 0
    next_review = _FIRST_REVIEW
    while now and age < budget.max_generations and cells + now.population <= budget.max_cells:
        age, cells = age + 1, cells + now.population
        effort.spent = max(age / budget.max_generations, cells / budget.max_cells)
        before, now = now, effort.advance(now, 1)
        seen[age] = now.population
        counts.append((differing(now, before) if counts_changes else now).population)
        if finding := recurrence_of_any((start, saved), now):
            yield finding
        if now.population - start.population > budget.max_growth:
            break
        if age.bit_count() == 1:
            saved = now
        if age == next_review and now:
            next_review += next_review // 2 + 1  # odd steps too, so that a bad phase is not met every time
            yield review()
        else:
            yield None
    yield review() if now else Settled((), now.generation, Steady(now.generation, 1))


def keeps_idle_cells(rule: Rule) -> bool:
    """Whether cells may stay for good, as wires and trails do, so that only those that change show a beat."""
    return rule.states > 2 and not isinstance(transition_of(rule).logic(0), TableLogic)
