"""Making a decision diagram from any account of a rule that can take a neighbourhood one cell at a time.

A *summary* is all that the rule needs to know of the cells that have been read so far. Neighbourhoods with
equal summaries share a node, so the work follows the number of summaries and not the number of
neighbourhoods.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import count
from typing import Any, TypeVar

from hashlife._support.errors import LimitError
from hashlife._support.limits import MAX_DIAGRAM_ENTRIES
from hashlife.rules._logic import DiagramLogic, Offset

Summary = TypeVar("Summary", bound=Hashable)


def make_diagram(
    states: int,
    cells: Sequence[Offset],
    start: Summary,
    read: Callable[[int, Summary], Iterable[Summary]],
    outcome: Callable[[Summary], int],
    classes: Sequence[Sequence[int]] | None = None,
    max_entries: int | None = None,
) -> DiagramLogic:
    """The least diagram that reads `cells` in that order. Raises LimitError past the limit or `max_entries`.

    `read(place, summary)` gives the summary after `cells[place]`, for each state that this cell can be in.
    `outcome` gives the new state from the summary of them all.

    If the rule treats some states of a cell alike, `classes[place]` may give each state's class, numbered
    from 0. Then `read` gives a summary for each class.
    """
    classes = classes or [range(states)] * len(cells)
    levels: list[list[tuple[int, ...]]] = []
    summaries, entries, max_entries = [start], 0, max_entries or MAX_DIAGRAM_ENTRIES
    for place in range(len(cells)):
        entries += len(summaries) * len(set(classes[place]))
        _check_entries(entries, max_entries)
        numbers = _numbering()
        levels.append([tuple(map(numbers.__getitem__, read(place, each))) for each in summaries])
        summaries = list(numbers)
    levels = _merged(levels, map(outcome, summaries))
    _check_entries(sum(map(len, levels)) * states, max_entries)
    return DiagramLogic(states, tuple(cells), _laid_out(levels, classes, states))


def _numbering() -> dict[Any, int]:
    """A dictionary that gives each new key the next number."""
    return defaultdict(count().__next__)


def _check_entries(entries: int, max_entries: int) -> None:
    if entries > max_entries:
        raise LimitError(f"a rule's decision diagram can have at most {max_entries:,} entries")


def _merged(levels: list[list[tuple[int, ...]]], outcomes: Iterable[int]) -> list[list[tuple[int, ...]]]:
    """The different nodes of each level. An entry is a node of the next level, or in the last a new state."""
    merged, meanings = [], list(outcomes)
    for nodes in reversed(levels):
        numbers = _numbering()
        meaning_of = meanings.__getitem__
        meanings = [numbers[tuple(map(meaning_of, node))] for node in nodes]
        merged.append(list(numbers))
    return merged[::-1]


def _laid_out(levels: list[list[tuple[int, ...]]], classes: Sequence[Sequence[int]], states: int) -> bytes:
    entries = array("I")
    for place, nodes in enumerate(levels):
        is_last = place + 1 == len(levels)
        first, step = (0, 1) if is_last else (len(entries) + len(nodes) * states, states)
        columns = [
            array("I", [first + entry * step for entry in column]) for column in zip(*nodes, strict=True)
        ]
        level = array("I", bytes(entries.itemsize * len(nodes) * states))
        for state, column in enumerate(classes[place]):
            level[state::states] = columns[column]
        entries += level
    return entries.tobytes()
