"""The apgcode of a whole periodic pattern, which may have thousands of phases of thousands of cells."""

from collections.abc import Iterable

from hashlife._bridge import phase_of
from hashlife.formats.apgcodes._writing import prefix, spelling_of
from hashlife.pattern import Pattern
from hashlife.rules import transition_of

_MAX_CELLS = 2**25  # in all phases together
_MAX_AREA = 2**26


def apgcode_of_pattern(phases: Iterable[Pattern], period: int, *, moves: bool) -> str | None:
    """The apgcode of the pattern with these phases; None if it has none, or is too large to use one."""
    best = None
    for phase in phases:
        rule, box = phase.rule, phase.bbox
        assert box is not None
        cells = period * phase.population
        if rule.states > 2 or rule.grid or cells > _MAX_CELLS or box.width * box.height > _MAX_AREA:
            return None
        if not transition_of(rule).is_same_when_shifted(1, 0):
            return None  # a code does not say which way up its first triangle is
        if not phase_of(phase):  # a code is loaded at generation 0
            code = f"{prefix(period, phase.population, moves=moves)}_{spelling_of([phase.states()], rule)}"
            best = min(best or code, code, key=lambda text: (len(text), text))
    return best
