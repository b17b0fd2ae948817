"""What the rule named in a file means: the rule to run, and the states that its cells may have."""

import re
from contextlib import suppress
from typing import NamedTuple

from hashlife._support.errors import FormatError, LimitError, RuleError
from hashlife._support.limits import MAX_RULE_LENGTH, MAX_WIDE_RULE_LENGTH
from hashlife.core.codecs.errors import RefusedStateError
from hashlife.formats.assembling._rule_choice import RuleChoice
from hashlife.formats.scanning._lines import Line, located
from hashlife.rules import BOUNDARY, Rule, as_base_of_marks, parse_rule, transition_of

# These families mark cells with extra states. The odd states are alive and evolve by the base rule, as long
# as there is no boundary cell, which kills its neighbours.
_MARKED_STATE_COUNTS = {"history": 7, "super": 26}
_MARKED_RULE = r"(?i)([^:]+?)\s*(history|super)(:.*)?"

WIDE_RULE = r"[Rr][0-9]++,[^\s$!]++"
"""The expression for a Larger than Life rule, which may be far longer than any other."""


class NamedRule(NamedTuple):
    """A rule as a file spells it."""

    spelling: str
    line: Line


class BoundaryError(FormatError):
    """A marked file cannot be reduced to its live cells, since they would then evolve differently."""


class States(NamedTuple):
    """The rule to run, and how the states in a file become those that are stored."""

    rule: Rule
    stored: dict[int, int]
    """The state to store for each state that the file may use."""
    is_reduced: bool = False
    """Whether the file has marks, and only its live cells are stored."""

    def explain(self, refusal: RefusedStateError) -> FormatError:
        """The error to show for a state that a reader has refused."""
        place = f"line {refusal.line}"
        if self.is_reduced and refusal.state == BOUNDARY:
            return BoundaryError(
                f"{place}: state 6 (boundary) cells kill their neighbours, which no cell can do under "
                f"{self.rule}"
            )
        last = max(*self.stored, BOUNDARY if self.is_reduced else 0)
        return FormatError(f"{place}: state {refusal.state} is out of range: the rule has states 0 to {last}")


def choose_states(named: NamedRule | None, choice: RuleChoice) -> States:
    """The rule to run and its states: `override`, or else the file's rule, or else Life."""
    if named is None or not named.spelling:
        return _plain(choice.when_unnamed)
    with located(named.line):
        if len(named.spelling) > MAX_RULE_LENGTH:
            _check_wide(named.spelling)
        if marked := re.fullmatch(_MARKED_RULE, named.spelling):
            base, family, grid = marked.groups("")
            if rule := _rule_of_live_cells(base, grid, choice):
                states = range(_MARKED_STATE_COUNTS[family.lower()])
                return States(rule, {state: state & 1 for state in states if state != BOUNDARY}, True)
        return _plain(choice.override or parse_rule(named.spelling, choice.places))


def _check_wide(spelling: str) -> None:
    """Raise unless a long rule is of Larger than Life, which may spell out its neighbourhood."""
    most = MAX_WIDE_RULE_LENGTH if re.fullmatch(WIDE_RULE, spelling) else MAX_RULE_LENGTH
    if len(spelling) > most:
        raise LimitError(f"a rule can have at most {most:,} characters")


def _rule_of_live_cells(base: str, grid: str, choice: RuleChoice) -> Rule | None:
    """The rule to reduce a marked file to, or None if it keeps its states."""
    if override := choice.override:
        return override if override.states == 2 or transition_of(override).is_life_like else None
    with suppress(RuleError):  # the name of a rule file may end in "History" too
        transition = transition_of(rule := Rule.parse(as_base_of_marks(base) + grid))
        can_be_marked = transition.phase_count == 1
        if transition.is_life_like and rule.states == 2 and not (choice.marks and can_be_marked):
            return rule
    return None


def _plain(rule: Rule) -> States:
    return States(rule, {state: state for state in range(rule.states)})
