"""The families of rules, one to a module, and the list of them. `_transition.py` says what each declares."""

import importlib
from collections.abc import Callable

from hashlife._support.errors import RuleError
from hashlife.rules._transition import Transition
from hashlife.rules.families._generations import Generations
from hashlife.rules.families._two_state import TwoState
from hashlife.rules.notations._names import spelt_out


class _OnFirstUse:
    """A family whose module is not imported until a text `may_fit` it, so that Life starts no later."""

    def __init__(self, module: str, family: str, may_fit: Callable[[str], bool]) -> None:
        self._module, self._family, self._may_fit = f"{__name__}.{module}", family, may_fit

    def parse(self, text: str) -> Transition | None:
        if not self._may_fit(text):
            return None
        family: type[Transition] = getattr(importlib.import_module(self._module), self._family)
        return family.parse(text)


# The first to know a text takes it. The last takes nearly any text, so as to say what is wrong with it.
FAMILIES: list[type[Transition] | _OnFirstUse] = [
    _OnFirstUse("_from_file", "FromFile", lambda text: text.startswith("@rule")),
    Generations,
    TwoState,
]


def parse_transition(text: str) -> Transition | None:
    """The transition for a notation or a key, with no blanks and no grid. None if the text is neither.

    A RuleError does not yet quote the text.
    """
    if not text:
        raise RuleError("the rule is empty: expected one like B3/S23")
    text = spelt_out(text)
    if text.lower().endswith(("history", "super", "investigator")):
        from hashlife.rules.families.marked import parse_marked

        if (transition := parse_marked(text)) is not None:
            return transition
    if "," in text:  # only then is it worth loading
        from hashlife.rules.families._larger_than_life import LargerThanLife

        if larger := LargerThanLife.parse(text):
            return larger
    for family in FAMILIES:
        if (transition := family.parse(text)) is not None:
            return transition
    return None
