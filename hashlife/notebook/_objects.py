"""Counts of objects as a table, with a picture of each."""

import re
from collections import Counter
from collections.abc import Mapping

from hashlife._support.numbers import abbreviated
from hashlife.formats.apgcodes._reading import cells_of_layer
from hashlife.notebook._html import Entry, Table, ends_of
from hashlife.notebook._thumbnails import icon
from hashlife.pattern import Pattern
from hashlife.rules import Rule, base_rule, unbounded

_ROWS_AT_EACH_END = 30  # the commonest, and the rarest


def object_table(objects: Mapping[str, int], names: Mapping[str, str], rule: Rule | None) -> Table:
    """The table of objects that are counted by apgcode. Their pictures move if the rule is known."""

    def row(code: str | None) -> list[Entry]:
        if code is None:
            return ["", "…", f"{len(objects) - 2 * _ROWS_AT_EACH_END:,} more kinds", ""]
        return [_picture(code, rule), abbreviated(objects[code]), names.get(code, ""), code]

    rows = [row(code) for code in ends_of(list(objects), _ROWS_AT_EACH_END)]
    return Table(rows, "<><<", ["", "count", "name", "apgcode"])


def _picture(code: str, rule: Rule | None) -> Entry:
    """The object that the code spells, if it spells any cells."""
    match = re.fullmatch(r"x([spq])(\d+)_(\w+)", code)
    if not match:
        return ""
    kind, number, layers = match.groups()
    states: Counter[tuple[int, int]] = Counter()
    for bit, layer in enumerate(layers.split("_")):
        states.update(dict.fromkeys(cells_of_layer(layer.encode()), 1 << bit))
    if rule is None:  # any with enough states serves for a still picture
        return icon(Pattern(states, f"B3/S23/C{max(states.values()) + 1}"), None, code)
    return icon(Pattern(states, unbounded(base_rule(rule))), None if kind == "s" else int(number), code)
