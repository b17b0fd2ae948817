"""The apgcode of a whole periodic pattern, which may have thousands of phases of thousands of cells."""

from collections.abc import Iterable, Iterator

from hashlife._bridge import phase_of, tree_of
from hashlife.core.tree.tree import Tree
from hashlife.formats.apgcodes._writing import prefix, spelling_of
from hashlife.pattern import Pattern
from hashlife.rules import transition_of

_MAX_CELLS = 2**25  # in all phases together
_MAX_AREA = 2**26


class _TooLargeError(Exception):
    """The phases have too many cells, or too large a box, to be given a code."""


def apgcode_of_pattern(start: Pattern, phases: Iterable[Pattern], period: int, *, moves: bool) -> str | None:
    """The apgcode of the pattern with these phases; None if it has none, or is too large to use one."""
    rule = start.rule
    if rule.states > 2 or rule.grid:
        return None
    if not transition_of(rule).is_same_when_shifted(1, 0):
        return None  # a code does not say which way up its first triangle is
    try:
        return f"{prefix(period, start.population, moves=moves)}_{spelling_of(_trees(phases, period), rule)}"
    except _TooLargeError:
        return None


def _trees(phases: Iterable[Pattern], period: int) -> Iterator[Tree]:
    """The phases that a code may show."""
    for phase in phases:
        tree = tree_of(phase)
        assert tree.bounds is not None
        if period * tree.population > _MAX_CELLS or tree.bounds[2] * tree.bounds[3] > _MAX_AREA:
            raise _TooLargeError
        if not phase_of(phase):  # a code is loaded at generation 0
            yield tree
