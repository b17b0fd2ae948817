"""What states mean beyond alive and dead: the marks of History and Super, and states that face a way."""

from hashlife._bridge import tree_of, with_tree
from hashlife.core.tree.one_state import cells_in_state
from hashlife.core.tree.state_map import with_new_states
from hashlife.pattern import Pattern
from hashlife.rules import BOUNDARY, DiagramLogic, Rule, has_marks, transition_of


def has_boundary(pattern: Pattern) -> bool:
    """Whether any cell kills its neighbours, so that the live cells do not simply follow the base rule."""
    return has_marks(pattern.rule) and bool(cells_in_state(tree_of(pattern), BOUNDARY))


def reduced(pattern: Pattern) -> Pattern:
    """The live cells if they evolve as they do with the marks, and otherwise the pattern."""
    return pattern if has_boundary(pattern) else pattern.without_marks()


def may_have_facing_states(rule: Rule) -> bool:
    """Whether states may stand for directions, as an ant's do. No turn of the cells keeps such a rule."""
    transition = transition_of(rule)
    is_general = isinstance(transition.logic(0), DiagramLogic) and not has_marks(rule)
    return rule.states > 2 and is_general and len(transition.symmetries) == 1


def restated(pattern: Pattern, new_states: bytes) -> Pattern:
    """The pattern with each state s changed to `new_states[s]`, which its rule must have.

    Cells in a state beyond the end of `new_states` are left out.
    """
    return with_tree(pattern, with_new_states(tree_of(pattern), new_states))
