"""All that can be said of a pattern that is known to recur."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from hashlife._bridge import tree_of
from hashlife.analysis._effort import Effort, OutOfTime
from hashlife.analysis._geometry import Vector
from hashlife.analysis._names import common_name
from hashlife.analysis.identify._budget import Budget
from hashlife.analysis.identify._identification import Identification, speed_text
from hashlife.analysis.identify.traits._activity import activity_of
from hashlife.analysis.identify.traits._cell_periods import trees_by_period
from hashlife.analysis.identify.traits._phases import PastBudgetError, Phases
from hashlife.analysis.identify.traits._rule_range import rule_range_of
from hashlife.analysis.identify.traits._symmetry import mod_of, symmetry_of
from hashlife.analysis.recurrence._divisors import divisors
from hashlife.core.tree.combining import combine
from hashlife.core.tree.tree import Tree
from hashlife.engine.grid_topology._edges import distance_to_edge
from hashlife.engine.grid_topology._moving import is_same_when_moved
from hashlife.formats.apgcodes._large_patterns import apgcode_of_pattern
from hashlife.pattern import Pattern
from hashlife.rules import transition_of

_Fields = dict[str, Any]


def describe(
    start: Pattern, period: int, move: Vector, generation: int, budget: Budget, effort: Effort
) -> Identification:
    """The identification of a pattern with this least period, which was looked at as far as `generation`.

    Its traits are None if the phases are past the budget, and so are any that the time does not allow.
    """
    traits: _Fields = {}
    with suppress(OutOfTime, PastBudgetError):
        for fields in _traits(Phases(_away_from_joins(start), period, budget, effort), move):
            traits |= fields
    return Identification(
        kind="spaceship" if any(move) else "oscillator" if period > 1 else "still life",
        period=period,
        displacement=move,
        speed=speed_text(period, move),
        generation=generation,
        **traits,
    )


def _traits(phases: Phases, move: Vector) -> Iterator[_Fields]:
    """The fields that apply, a few at a time, and those that matter most first."""
    rule, period = phases.start.rule, phases.period
    code = apgcode_of_pattern(phases.start, phases, period, moves=any(move))
    yield {"apgcode": code, "name": code and common_name(code, rule)}
    activity = activity_of(phases, move)
    heat = activity.changes / period
    has_steady_background = transition_of(rule).phase_count == 1
    yield {
        "heat": heat if has_steady_background else None,
        "min_population": activity.min_population,
        "max_population": activity.max_population,
    }
    if rule.grid is None or all(_clearance(phase) >= transition_of(rule).range for phase in phases):
        yield {"box_size": activity.size, "symmetry": symmetry_of(phases.start)}
        yield {"mod": mod_of(phases)}
        yield {"rule_range": rule_range_of(phases)}
    if activity.rotor is not None and has_steady_background:
        yield from _volatilities(phases, activity.rotor, heat)


def _volatilities(phases: Phases, rotor: Tree, heat: float) -> Iterator[_Fields]:
    stator = combine(tree_of(phases.start), "-", rotor)
    active = rotor.population + stator.population
    yield {
        "rotor_cells": rotor.population,
        "stator_cells": stator.population,
        "volatility": rotor.population / active,
        "temperature": heat / active,
    }
    if len(divisors(phases.period)) <= 2:  # a cell that changes can have no other period
        yield {"strict_volatility": rotor.population / active}
    elif phases.kept:
        cells = trees_by_period(phases.kept).get(phases.period)
        yield {"strict_volatility": cells.population / active if cells else 0.0}


def _away_from_joins(pattern: Pattern) -> Pattern:
    """The pattern moved half way round its torus, on either axis, if that takes it further from the edges."""
    grid = pattern.rule.grid
    if grid is None or grid.kind != "torus":
        return pattern
    moves = [(right, down) for right in (0, grid.width // 2) for down in (0, grid.height // 2)]
    return max(
        (pattern.shift(*move) for move in moves if is_same_when_moved(pattern.rule, *move)), key=_clearance
    )


def _clearance(pattern: Pattern) -> int:
    """The fewest dead cells between a pattern and an edge of its grid."""
    assert pattern.rule.grid is not None
    return distance_to_edge(tree_of(pattern), pattern.rule.grid)
