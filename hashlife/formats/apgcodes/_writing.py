"""From a periodic object to its apgcode: the shortest spelling of any phase in any orientation."""

from collections.abc import Collection, Iterable, Sequence

from hashlife.core import Cell
from hashlife.core.codecs.apgcode_writer import best_spelling, spell_cells
from hashlife.core.tree.tree import Tree
from hashlife.rules import Rule, transition_of


def apgcode(phases: Sequence[Collection[Cell]], rule: Rule, *, moves: bool, generation: int = 0) -> str:
    """The apgcode of an object, given its cells, as `Pattern.states` gives them, in each phase.

    The code must load as the same object. So only the orientations that the rule treats alike are tried, and
    under a B0 rule that alternates only the even generations; the first phase is at `generation`.
    With more than two states there is a picture for each bit of the state, lowest first, joined by "_".
    """
    phase_count = transition_of(rule).phase_count
    spelling = spelling_of(phases[-generation % phase_count :: phase_count], rule)
    return f"{prefix(len(phases), len(phases[0]), moves=moves)}_{spelling}"


def prefix(period: int, population: int, *, moves: bool) -> str:
    """The start of a code: xq for a spaceship, xp for an oscillator, and xs for a still life."""
    return f"xq{period}" if moves else f"xp{period}" if period > 1 else f"xs{population}"


def spelling_of(phases: Iterable[Tree | Iterable[Cell]], rule: Rule) -> str:
    """The shortest spelling of any phase in any orientation that the rule allows, and the first of equals."""
    return best_spelling(phases, transition_of(rule).symmetries, (rule.states - 1).bit_length())


def spell_rows(cells: bytes, width: int) -> str:
    """The strips of a box that has a 0 or a 1 for each cell, row by row, as they lie in it."""
    return spell_cells((place % width, place // width, 1) for place, cell in enumerate(cells) if cell)
