"""A rule that the user gives as the path of its file, as in "mine/Drift.rule:T100,100"."""

# Importing pathlib would lengthen every start-up.
# ruff: noqa: PTH119

import os
import re

from hashlife.rules import Rule, RulePlace, parse_rule


def loaded_if_path(rule: Rule | str, places: tuple[RulePlace, ...] = ()) -> Rule | str:
    """The rule in the file at a path. Any other text stays, since a pattern may give it a meaning.

    One of the `places` may stand in for a file that is missing.
    """
    file = (
        re.fullmatch(r"(?is)(.+)(\.(?:rule|table|tree))(:[^/\\]*)?", rule) if isinstance(rule, str) else None
    )
    if file is None:
        return rule
    stem, suffix, grid = file.groups("")
    name = os.path.basename(stem)
    if not os.path.lexists(stem + suffix) and any(place.read(f"{name}.rule") for place in places):
        return parse_rule(name + grid, places)
    return Rule.load(stem + suffix).with_grid(grid)
