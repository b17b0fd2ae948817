"""Making a decision diagram from any account of a rule that can take a neighbourhood one cell at a time.

A *summary* is all that the rule needs to know of the cells that have been read so far. Neighbourhoods with
equal summaries share a node, so the work follows the number of summaries and not the number of
neighbourhoods.
"""

from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain
from typing import TypeVar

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
) -> DiagramLogic:
    """The least diagram that reads `cells` in that order. Raises LimitError if it is too large.

    `read(place, summary)` gives the summary after `cells[place]`, for each state that this cell can be in.
    `outcome` gives the new state from the summary of them all.
    """
    levels: list[list[list[int]]] = []
    summaries, room = [start], MAX_DIAGRAM_ENTRIES
    for place in range(len(cells)):
        room -= len(summaries) * states
        if room < 0:
            raise LimitError(f"a rule's decision diagram can have at most {MAX_DIAGRAM_ENTRIES:,} entries")
        numbers: dict[Summary, int] = {}
        levels.append(
            [[numbers.setdefault(after, len(numbers)) for after in read(place, each)] for each in summaries]
        )
        summaries = list(numbers)
    return DiagramLogic(states, tuple(cells), _laid_out(_merged(levels, map(outcome, summaries)), states))


def _merged(levels: list[list[list[int]]], outcomes: Iterable[int]) -> list[list[tuple[int, ...]]]:
    """The different nodes of each level, from the last. An entry is a new state, or a node of the next."""
    merged, meanings = [], list(outcomes)
    for nodes in reversed(levels):
        numbers: dict[tuple[int, ...], int] = {}
        meaning_of = meanings.__getitem__
        meanings = [numbers.setdefault(tuple(map(meaning_of, node)), len(numbers)) for node in nodes]
        merged.append(list(numbers))
    return merged


def _laid_out(levels_from_last: list[list[tuple[int, ...]]], states: int) -> bytes:
    entries = array("I")
    for nodes in reversed(levels_from_last[1:]):
        next_level = len(entries) + len(nodes) * states
        entries.extend([next_level + number * states for number in chain.from_iterable(nodes)])
    entries.extend(chain.from_iterable(levels_from_last[0]))
    return entries.tobytes()
