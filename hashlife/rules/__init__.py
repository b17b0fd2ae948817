"""Rules: frozen values that know nothing of stepping. A rule is a transition and a grid.

The names that are not in `__all__` are for the rest of the package, and may change.
"""

from hashlife.rules._grid import Grid
from hashlife.rules._logic import (
    DiagramLogic as DiagramLogic,
    HistoryLogic as HistoryLogic,
    Logic as Logic,
    TableLogic as TableLogic,
    WireLogic as WireLogic,
)
from hashlife.rules._places import RulePlace as RulePlace, RuleText as RuleText, folder_place as folder_place
from hashlife.rules._rule import (
    Rule,
    as_rule as as_rule,
    base_rule as base_rule,
    has_marks as has_marks,
    is_found as is_found,
    key_of as key_of,
    name_in_files as name_in_files,
    parse_rule as parse_rule,
    phase_at as phase_at,
    place_of as place_of,
    text_of_file as text_of_file,
    text_to_embed as text_to_embed,
    transition_of as transition_of,
    unbounded as unbounded,
    unknown_state as unknown_state,
    with_transition as with_transition,
)
from hashlife.rules._table import TURNS as TURNS, Turn as Turn
from hashlife.rules._transition import BOUNDARY as BOUNDARY
from hashlife.rules.notations._map import as_base_of_marks as as_base_of_marks

__all__ = ["Grid", "Rule"]
