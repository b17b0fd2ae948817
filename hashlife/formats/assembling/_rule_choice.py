"""What the caller says about a file's rule: another to use, where to look, and whether to keep marks."""

# Importing pathlib would lengthen every start-up.
# ruff: noqa: PTH119

import os
import re
from typing import NamedTuple

from hashlife.rules import Rule, RulePlace, as_rule, parse_rule, unbounded

_RULE_PATH = r"(?is)(.+)(\.(?:rule|table|tree))(:[^/\\]*)?"  # such as mine/Drift.rule:T100,100


class RuleChoice(NamedTuple):
    """The caller's say in the rule: an `override` of the file's own, or a `default` if it names none."""

    override: Rule | None = None
    default: Rule | None = None
    marks: bool = False
    """Whether History and Super keep their states, rather than only their live cells."""
    places: tuple[RulePlace, ...] = ()
    """Where a rule's name is looked for, ahead of the usual places."""
    override_text: str | None = None
    """The override until it is `resolved`, since the file may hold the rule that it names."""

    def looking_first_in(self, place: RulePlace) -> "RuleChoice":
        return self._replace(places=(place, *self.places))

    def resolved(self) -> "RuleChoice":
        """The choice with its override, once all the places are known."""
        if self.override_text is None:
            return self
        return self._replace(override=parse_rule(self.override_text, self.places), override_text=None)

    @property
    def when_unnamed(self) -> Rule:
        """The rule for a file that names none."""
        return self.override or self.default or Rule.conways_life()


def rule_choice(
    rule: Rule | str | None,
    default: Rule | str | None = None,
    *,
    marks: bool = False,
    places: tuple[RulePlace, ...] = (),
) -> RuleChoice:
    """The choice for a caller's arguments. `rule` is the override, which may be the path of a rule file."""
    choice = RuleChoice(None, None if default is None else unbounded(as_rule(default)), marks, places)
    if rule is None:
        return choice
    rule = loaded_if_path(rule, places)
    if isinstance(rule, str):
        return choice._replace(override_text=rule)
    return choice._replace(override=as_rule(rule))


def loaded_if_path(rule: Rule | str, places: tuple[RulePlace, ...] = ()) -> Rule | str:
    """The rule in the file at a path. Any other text stays, since a pattern may give it a meaning.

    One of the `places` may stand in for a file that is missing.
    """
    file = re.fullmatch(_RULE_PATH, rule) if isinstance(rule, str) else None
    if file is None:
        return rule
    stem, suffix, grid = file.groups("")
    name = os.path.basename(stem)
    if not os.path.lexists(stem + suffix) and any(place.read(f"{name}.rule") for place in places):
        return parse_rule(name + grid, places)
    return Rule.load(stem + suffix).with_grid(grid)
