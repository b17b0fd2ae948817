"""The apgcode of a whole periodic pattern, which may have thousands of phases of thousands of cells."""

from collections.abc import Iterable

from hashlife._bridge import phase_of
from hashlife.formats.apgcodes._writing import best_spelling, is_worth_counting, prefix, shortest_length
from hashlife.pattern import Pattern
from hashlife.rules import transition_of

_MAX_CELLS = 2**25  # in all phases together
_MAX_AREA = 2**26


def apgcode_of_pattern(phases: Iterable[Pattern], period: int, *, moves: bool) -> str | None:
    """The apgcode of the pattern with these phases; None if it has none, or is too large to use one."""
    shortest: list[Pattern] = []
    least = None
    for phase in phases:
        rule, box = phase.rule, phase.bbox
        assert box is not None
        cells = period * phase.population
        if rule.states > 2 or rule.grid or cells > _MAX_CELLS or box.width * box.height > _MAX_AREA:
            return None
        if not transition_of(rule).is_same_when_shifted(1, 0):
            return None  # a code does not say which way up its first triangle is
        if phase_of(phase):
            continue  # a code is loaded at generation 0
        if not shortest:
            sifting = is_worth_counting(cells, rule)
        length = _shortest_spelling(phase) if sifting else 0
        if least is None or length < least:
            least, shortest = length, []
        if length == least:
            shortest.append(phase)
    spelling = best_spelling((list(phase.states()) for phase in shortest), rule)
    return f"{prefix(period, shortest[0].population, moves=moves)}_{spelling}"


def _shortest_spelling(pattern: Pattern) -> int:
    import numpy as np

    array = pattern.to_array()
    ys, xs = np.divmod(np.flatnonzero(array.view(np.bool_)), array.shape[1])
    return shortest_length(xs, ys)
