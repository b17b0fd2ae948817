"""The families of rules, one to a module, and the list of them. `_transition.py` says what each declares."""

from collections.abc import Callable, Iterator
from itertools import chain

from hashlife._support.errors import RuleError
from hashlife.rules._transition import Transition
from hashlife.rules.families._generations import Generations
from hashlife.rules.families._two_state import TwoState
from hashlife.rules.notations._names import notation_of

# The first to know a text takes it. The last takes nearly any text, so as to say what is wrong with it.
FAMILIES: list[type[Transition]] = [Generations, TwoState]


def parse_transition(text: str) -> Transition | None:
    """The transition for a notation or a key, with no blanks and no grid. None if the text is neither.

    A RuleError does not yet quote the text.
    """
    if not text:
        raise RuleError("the rule is empty: expected one like B3/S23")
    text = notation_of(text)
    for parse in chain(_rarer_parsers(text), (family.parse for family in FAMILIES)):
        if (transition := parse(text)) is not None:
            return transition
    return None


def _rarer_parsers(text: str) -> Iterator[Callable[[str], Transition | None]]:
    """Those that come before `FAMILIES`. Each is imported only for a text that may be its own."""
    if text.startswith("@rule"):
        from hashlife.rules.families._from_file import FromFile

        yield FromFile.parse
    if "," in text:
        from hashlife.rules.families._larger_than_life import LargerThanLife

        yield LargerThanLife.parse
    if text.lower().endswith(("history", "super", "investigator")):
        from hashlife.rules.families.marked import parse_marked

        yield parse_marked
