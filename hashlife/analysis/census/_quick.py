"""The quick census of `core/ash/`, taught each shape by the general one."""

from collections import Counter
from functools import lru_cache, partial

from hashlife.analysis.census._budget import Budget
from hashlife.analysis.census._objects import objects_in
from hashlife.analysis.census._orbits import PhasedRule, Shape, find_orbit
from hashlife.core.ash.composites import composite
from hashlife.core.ash.proof import Learn
from hashlife.core.ash.quick_census import QuickCensus
from hashlife.core.ash.shapes import Repeater
from hashlife.core.kernel.circuit import available_kernels, circuit_for
from hashlife.rules import Rule

_WINDOW = 64  # generations; a soup that leaves a longer period goes to the general census


def quick_census(rule: Rule, budget: Budget) -> QuickCensus:
    """A quick census of soups at generation 0. It looks only at even generations, so in just one phase."""
    phased = PhasedRule(rule, 0)
    learn: Learn = partial(_repeater, phased=phased, window=min(_WINDOW, budget.max_period))
    if phased.logic.states == 2 and phased.after(1) == phased:
        learn = partial(
            _composite_or_whole, table=phased.logic.tables[0], learn=lru_cache(maxsize=1024)(learn)
        )
    circuit = circuit_for(phased.logic, available_kernels()[0])
    return QuickCensus(circuit, learn, budget.max_generations, budget.max_population)


def _composite_or_whole(shape: Shape, table: bytes, learn: Learn) -> Repeater | None:
    return composite(shape, table, learn) or learn(shape)


def _repeater(shape: Shape, phased: PhasedRule, window: int) -> Repeater | None:
    orbit = find_orbit(shape, phased, window)
    if orbit is None:
        return None
    return Repeater(orbit.phases, orbit.dx, orbit.dy, Counter(code for code, _ in objects_in(orbit)))
