"""Which rotations and reflections leave a decision diagram's rule the same.

Turning a rule only renames the cells that its diagram reads. Swapping levels then brings them back into the
first order, and two least diagrams in one order are the same rule only if they are the same diagram.
"""

import random
from collections.abc import Sequence
from itertools import chain

from hashlife._support.limits import MAX_DIAGRAM_ENTRIES
from hashlife.rules._logic import DiagramLogic, Offset
from hashlife.rules._table import TURNS, Turn, turned

_Level = list[tuple[int, ...]]
"""The different nodes that read one cell. An entry is a node of the next level, or in the last a state."""

_PROBES = 256


def diagram_symmetries(logic: DiagramLogic, known: Sequence[Turn] = ()) -> list[Turn]:
    """Those of `TURNS` that leave the rule as it is, given some that are `known` to.

    A turn is also left out if it cannot be proved within the limit on the size of a diagram.
    """
    found = _group([TURNS[0], *known])
    if len(found) < len(TURNS):
        cells, levels = _levels(logic)
        for turn in TURNS:
            if turn not in found and _is_same([turned(cell, turn) for cell in cells], cells, levels):
                found = _group([*found, turn])
    return [turn for turn in TURNS if turn in found]


def _group(turns: Sequence[Turn]) -> set[Turn]:
    """The turns that these make, one after another."""
    group: set[Turn] = set()
    more = set(turns)
    while more != group:
        group = more
        more = group | {
            (a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h)
            for a, b, c, d in group
            for e, f, g, h in group
        }
    return group


def _levels(logic: DiagramLogic) -> tuple[list[Offset], list[_Level]]:
    """The cells that can affect the outcome, and the level of each."""
    entries = memoryview(logic.entries).cast("I")
    starts = [0]
    levels: list[_Level] = []
    for _ in logic.cells:
        nodes = [tuple(entries[start : start + logic.states]) for start in starts]
        starts = list(dict.fromkeys(chain.from_iterable(nodes)))
        if len(levels) + 1 < len(logic.cells):
            number_of = {start: number for number, start in enumerate(starts)}.__getitem__
            nodes = [tuple(map(number_of, node)) for node in nodes]
        levels.append(nodes)

    cells = list(logic.cells)
    for place in reversed(range(len(cells))):
        if all(len(set(node)) == 1 for node in levels[place]):
            del cells[place]
            passed = levels.pop(place)
            if place:
                levels[place - 1] = [tuple(passed[entry][0] for entry in node) for node in levels[place - 1]]
    return cells, levels


def _is_same(others: list[Offset], cells: list[Offset], levels: list[_Level]) -> bool:
    """Whether the levels give the same rule if they read the cells `others` in place of `cells`."""
    if set(others) != set(cells):
        return False
    places = [cells.index(cell) for cell in others]
    if _differs_at_random(places, levels):
        return False
    swapped = list(levels)
    for end in reversed(range(len(places))):
        for place in range(end):
            if places[place] > places[place + 1]:
                upper, lower = swapped[place : place + 2]
                if len(upper) * len(upper[0]) ** 2 > 4 * MAX_DIAGRAM_ENTRIES:
                    return False
                swapped[place : place + 2] = _swapped(upper, lower)
                places[place], places[place + 1] = places[place + 1], places[place]
    return _are_equal(levels, swapped)


def _differs_at_random(places: list[int], levels: list[_Level]) -> bool:
    """Whether one of a few neighbourhoods shows a difference, which spares most rules the swapping."""
    choose = random.Random(0).choice
    for _ in range(_PROBES):
        states, entry, other = [], 0, 0
        for level in levels:
            node = level[entry]
            entry = choose(list(set(node)))  # by node and not by state, since most states lead to one node
            states.append(node.index(entry))
        for level, place in zip(levels, places, strict=True):
            other = level[other][states[place]]
        if other != entry:
            return True
    return False


def _swapped(upper: _Level, lower: _Level) -> tuple[_Level, _Level]:
    """Two levels that read the same two cells in the other order. The upper nodes keep their numbers."""
    numbers: dict[tuple[int, ...], int] = {}
    columns = (zip(*map(lower.__getitem__, node), strict=True) for node in upper)
    new_upper = [tuple([numbers.setdefault(each, len(numbers)) for each in node]) for node in columns]
    return new_upper, list(numbers)


def _are_equal(first: list[_Level], second: list[_Level]) -> bool:
    pairs = {(0, 0)}
    for one, other in zip(first, second, strict=True):
        if len(pairs) > len(one):  # a node is paired with two, which differ from each other
            return False
        pairs = {pair for left, right in pairs for pair in zip(one[left], other[right], strict=True)}
    return all(left == right for left, right in pairs)
