"""Where a rule that the user names is looked for first: in the open pattern, and then beside its file."""

from pathlib import Path

from hashlife.player.undo._history import Moment
from hashlife.rules import RulePlace, RuleText, folder_place, text_to_embed, transition_of

_OPEN_PATTERN = "the open pattern"


def rule_places(moment: Moment) -> tuple[RulePlace, ...]:
    """The places to look. The pattern may hold the only copy of its rule, as one from a zip does."""
    rule, path = moment.pattern.rule, moment.document.path

    def read_own(file_name: str) -> RuleText | None:
        text = text_to_embed(rule) if file_name == f"{transition_of(rule).name}.rule" else None
        return None if text is None else RuleText(text, _OPEN_PATTERN)

    own = () if transition_of(rule).is_fixed_by_name else (RulePlace(_OPEN_PATTERN, read_own),)
    return (*own, folder_place(Path(path).parent)) if path else own
