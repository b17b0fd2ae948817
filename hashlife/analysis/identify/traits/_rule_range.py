"""The least and the greatest isotropic rule in which a periodic pattern runs as it does in its own."""

from itertools import islice

from hashlife._bridge import phase_of, tree_of
from hashlife.analysis.identify.traits._phases import Phases
from hashlife.core.periods.neighbourhoods import neighbourhoods_in
from hashlife.rules import transition_of, with_transition

_PHASES_AT_ONCE = 64  # what these have in common is read once


def rule_range_of(phases: Phases) -> tuple[str, str] | None:
    """The names of the two rules, if the pattern's own is isotropic."""
    rule, remaining = phases.start.rule, iter(phases)
    transition = transition_of(rule)
    if not transition.is_life_like:
        return None
    met: list[set[int]] = [set() for _ in range(transition.phase_count)]
    # The start and the last batch are still held while the next is made.
    at_once = _PHASES_AT_ONCE if phases.kept else min(max(phases.room // 4, 1), _PHASES_AT_ONCE)
    while some := list(islice(remaining, at_once)):
        for first, phase in enumerate(some[: len(met)]):
            met[phase_of(phase)] |= neighbourhoods_in([tree_of(each) for each in some[first :: len(met)]])
    ends = transition.isotropic_range(met)
    return ends and (str(with_transition(rule, ends[0])), str(with_transition(rule, ends[1])))
