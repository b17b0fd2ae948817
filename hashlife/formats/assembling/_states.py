"""What the rule named in a file means: the rule to run, and the states that its cells may have."""

import re
from typing import NamedTuple

from hashlife._support.errors import FormatError, LimitError, RuleError
from hashlife._support.limits import MAX_RULE_LENGTH
from hashlife._support.text import quoted
from hashlife.core.codecs.errors import RefusedStateError
from hashlife.formats.scanning._lines import Line, located
from hashlife.rules import Rule

# These families mark cells with extra states. The odd states are alive and evolve by the base rule, as long
# as there is no boundary cell, which kills its neighbours.
_MARKED_STATE_COUNTS = {"history": 7, "super": 26}
_BOUNDARY = 6
_MARKED_RULE = r"(?i)([^:]+?)\s*(history|super|investigator)(:.*)?"
_HEXAGONAL_MAP = r"(?i)MAP[a-z0-9+/]{22}(?:==)?"


class NamedRule(NamedTuple):
    """A rule as a file spells it."""

    spelling: str
    line: Line


class RuleChoice(NamedTuple):
    """The caller's say in the rule."""

    override: Rule | None = None
    default: Rule | None = None

    @property
    def when_unnamed(self) -> Rule:
        return self.override or self.default or Rule.conways_life()


class States(NamedTuple):
    rule: Rule
    stored: dict[int, int]
    """The state to store for each state that the file may use."""
    is_marked: bool = False

    def explain(self, refusal: RefusedStateError) -> FormatError:
        if self.is_marked and refusal.state == _BOUNDARY:
            cause = "state 6 (boundary) cells kill their neighbours, which no two-state pattern can do"
        else:
            last = max(*self.stored, _BOUNDARY if self.is_marked else 0)
            cause = f"state {refusal.state} is out of range: the rule has states 0 to {last}"
        return FormatError(f"line {refusal.line}: {cause}")


def choose_states(named: NamedRule | None, choice: RuleChoice) -> States:
    """The rule to run and its states: `override`, or else the file's rule, or else Life."""
    if named is None or not named.spelling:
        return _plain(choice.when_unnamed)
    override = choice.override
    with located(named.line):
        if len(named.spelling) > MAX_RULE_LENGTH:
            raise LimitError(f"a rule can have at most {MAX_RULE_LENGTH:,} characters")
        marked = re.fullmatch(_MARKED_RULE, named.spelling)
        if marked is None:
            return _plain(override or Rule.parse(named.spelling))
        base, family, grid = marked.groups("")
        if family.lower() not in _MARKED_STATE_COUNTS:
            raise RuleError(f"{quoted(named.spelling)}: Investigator rules are not supported")
        with located(f"in the rule {quoted(named.spelling)}"):
            rule = override or _base_rule(base, grid)
        states = range(_MARKED_STATE_COUNTS[family.lower()])
        return States(rule, {state: state & 1 for state in states if state != _BOUNDARY}, is_marked=True)


def _base_rule(base: str, grid: str) -> Rule:
    if re.fullmatch(_HEXAGONAL_MAP, base):
        base += "/2"  # here Golly orders the bits as it does for Generations, not as for two states
    rule = Rule.parse(base + grid)
    if rule.states > 2:
        raise RuleError("History and Super can only follow a rule with two states")
    return rule


def _plain(rule: Rule) -> States:
    return States(rule, {state: state for state in range(rule.states)})
