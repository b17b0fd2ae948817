"""The families of rules, one to a module, and the list of them. `_transition.py` says what each declares."""

from hashlife._support.errors import RuleError
from hashlife.rules._transition import Transition
from hashlife.rules.families._generations import Generations
from hashlife.rules.families._two_state import TwoState
from hashlife.rules.notations._names import spelt_out

# The first to know a text takes it. The last takes nearly any text, so as to say what is wrong with it.
FAMILIES: list[type[Transition]] = [Generations, TwoState]


def parse_transition(text: str) -> Transition:
    """The transition for a rule's text, with no blanks and no grid. A RuleError does not yet quote it."""
    if not text:
        raise RuleError("the rule is empty: expected one like B3/S23")
    text = spelt_out(text)
    if text.lower().endswith(("history", "super", "investigator")):
        from hashlife.rules.families.marked import parse_marked

        if (transition := parse_marked(text)) is not None:
            return transition
    for family in FAMILIES:
        if (transition := family.parse(text)) is not None:
            return transition
    raise RuleError("no rule has this name, and rule tables are not supported; expected one like B3/S23")
