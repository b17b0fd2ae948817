"""Where a rule that the user names is looked for first: in the open pattern, and then beside its file."""

from pathlib import Path

from hashlife.formats.assembling._rule_choice import loaded_if_path
from hashlife.player.undo._history import Moment
from hashlife.rules import Rule, RulePlace, folder_place, parse_rule, place_of


def rule_places(moment: Moment) -> tuple[RulePlace, ...]:
    """The places to look. The pattern may hold the only copy of its rule, as one from a zip does."""
    return place_of(moment.pattern.rule, "the open pattern"), *_beside(moment)


def typed_rule(text: str, moment: Moment) -> Rule:
    """The rule for a notation, a name or a path. A path is read afresh, since its file may have changed."""
    rule = loaded_if_path(text, _beside(moment))
    return parse_rule(rule, rule_places(moment)) if isinstance(rule, str) else rule


def _beside(moment: Moment) -> tuple[RulePlace, ...]:
    path = moment.document.path
    return (folder_place(Path(path).parent),) if path else ()
