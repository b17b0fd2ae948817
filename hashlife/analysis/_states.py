"""What states mean beyond alive and dead: the marks of History and Super, and states that face a way."""

from hashlife._bridge import tree_of, with_tree
from hashlife.core.tree.one_state import cells_in_state
from hashlife.core.tree.state_map import with_new_states
from hashlife.pattern import Pattern
from hashlife.rules import BOUNDARY, DiagramLogic, Rule, transition_of

_ODD_STATES_LIVE = b"\0\1" * 128


def has_marks(rule: Rule) -> bool:
    return transition_of(rule).unmarked is not None


def base_rule(rule: Rule) -> Rule:
    """The rule that the live cells follow, on the same grid. A rule without marks is its own."""
    unmarked = transition_of(rule).unmarked
    if unmarked is None:
        return rule
    return Rule.parse(unmarked.key).with_grid(rule.grid)


def has_boundary(pattern: Pattern) -> bool:
    """Whether any cell kills its neighbours, so that the live cells do not simply follow the base rule."""
    return has_marks(pattern.rule) and bool(cells_in_state(tree_of(pattern), BOUNDARY))


def live_cells(pattern: Pattern) -> Pattern:
    """The live cells, under the base rule. Under a rule without marks, that is the pattern."""
    if not has_marks(pattern.rule):
        return pattern
    return restated(pattern, _ODD_STATES_LIVE).replace(rule=base_rule(pattern.rule))


def without_marks(pattern: Pattern) -> Pattern:
    """The live cells if they evolve as they do with the marks, and otherwise the pattern."""
    return pattern if has_boundary(pattern) else live_cells(pattern)


def may_have_facing_states(rule: Rule) -> bool:
    """Whether states may stand for directions, as an ant's do. No turn of the cells keeps such a rule."""
    transition = transition_of(rule)
    is_general = isinstance(transition.logic(0), DiagramLogic) and not has_marks(rule)
    return rule.states > 2 and is_general and len(transition.symmetries) == 1


def restated(pattern: Pattern, new_states: bytes) -> Pattern:
    """The pattern with `new_states[s]`, which its rule must have, for each state s. Others are left out."""
    return with_tree(pattern, with_new_states(tree_of(pattern), new_states))
