"""Making a table's decision diagram, which reads the centre and then the ring.

A line is first spelt out as *cases*, one for each assignment of its bound variables in each image. A case has
an output and a *need*: which states the cells that are not yet read must be in. The summary of the cells read
so far (see `diagrams/`) is the cases that can still match, in order. Summaries are few because

- of two cases with the same need, only the first is kept;
- nothing is kept after a case that is sure to match;
- under `permute` a need is in no order, so the images of a line are one case and not up to 40,320.
"""

import functools
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, product, repeat
from math import prod
from operator import itemgetter

from hashlife._support.errors import LimitError
from hashlife._support.limits import MAX_TABLE_CASES
from hashlife.rules._logic import DiagramLogic, Offset
from hashlife.rules._table import TURNS, Turn, turned
from hashlife.rules.diagrams._making import make_diagram
from hashlife.rules.files._needs import SURE, Masks, Needs, UnorderedNeeds, any_state
from hashlife.rules.files._table import Line, Table

_Summary = tuple[tuple[int, ...], tuple[int, ...]]
"""The needs of the cases that can still match, by number, and their outputs."""


def table_diagram(table: Table) -> DiagramLogic:
    """The least diagram for a table. Raises LimitError if it would take too long to make."""
    cases = _cases(table)
    masks = [set(column) for column in zip(*cases, strict=True)]
    if table.symmetry == "permute":
        masks[1:] = [set().union(*masks[1:])] * len(table.ring)
    places = [place for place in range(len(masks)) if masks[place] != {any_state(table.states)}]
    classes = [_classes(masks[place], table.states) for place in places]

    needs = (UnorderedNeeds if table.symmetry == "permute" else Needs)(table.states)
    start = tuple([needs.of_cells([case[place] for place in places]) for case in cases]), (*cases.values(),)
    cells = [((0, 0), *table.ring)[place] for place in places]
    return make_diagram(table.states, cells, 0, _Summaries(start, needs, classes).read, int, classes)


def declared_turns(table: Table) -> list[Turn]:
    """The turns that are among the table's images. Its lines may happen to have more symmetries than that."""
    images = [[table.ring[place] for place in order] for order in _orders(table.symmetry, len(table.ring))]

    def is_image(ring: list[Offset]) -> bool:
        return set(ring) == set(table.ring) if table.symmetry == "permute" else ring in images

    return [turn for turn in TURNS if is_image([turned(cell, turn) for cell in table.ring])]


class _Summaries:
    """The summaries that have been met, by number. After the last cell the number is the new state."""

    def __init__(self, start: _Summary, needs: Needs, classes: list[list[int]]) -> None:
        self._needs = needs
        self._widths = [max(each) + 1 for each in classes]
        self._rows = [needs.rows([*map(each.index, range(max(each) + 1))]) for each in classes]
        self._summaries = [start]
        self._numbers: list[dict[_Summary, int]] = [{} for _ in classes]

    def read(self, place: int, number: int) -> Iterable[int]:
        """The summary after the cell at `place`, for each class of its states."""
        needs, outputs = self._summaries[number]
        columns = zip(*map(self._rows[place], needs), strict=True)
        if place + 1 == len(self._rows):  # every case has now matched or failed
            return map(outputs.__getitem__, map(tuple.index, columns, repeat(SURE)))
        numbers, afters = self._numbers[place], []
        known: dict[tuple[int, ...], int] = {}
        for column in columns:
            if (after := known.get(column)) is None:
                summary = _summary(column, outputs)
                after = known[column] = numbers.get(summary) or self._add(place, summary)
            afters.append(after)
        self._needs.spend(len(known) * (30 + len(needs)))
        return afters

    def _add(self, place: int, summary: _Summary) -> int:
        # The work of reading it is counted now, so that too complex a table is refused before most of it.
        self._needs.spend(200 + self._widths[place + 1] * (8 + len(summary[0])))
        number = self._numbers[place][summary] = len(self._summaries)
        self._summaries.append(summary)
        return number


def _summary(needs: Sequence[int], outputs: Sequence[int]) -> _Summary:
    """The summary of some cases, in order, of which one is sure to match."""
    end = needs.index(SURE)
    last = outputs[end]
    while end and (outputs[end - 1] == last or not needs[end - 1]):  # matching these changes nothing
        end -= 1
    if not end:
        return (SURE,), (last,)
    cases: dict[int, int] = {}
    needs = needs[:end]
    for need, output in zip(filter(None, needs), compress(outputs, needs), strict=True):
        cases.setdefault(need, output)
    return (*cases, SURE), (*cases.values(), last)


def _classes(masks: Iterable[int], states: int) -> list[int]:
    """A number for each state, which two states share if no mask tells them apart."""
    numbers: dict[tuple[str, ...], int] = {}
    bits_by_state = zip(*[f"{mask:0{states}b}"[::-1] for mask in masks], strict=True)
    return [numbers.setdefault(bits, len(numbers)) for bits in bits_by_state]


def _cases(table: Table) -> dict[Masks, int]:
    """The output for the masks of the centre and the ring in each case, in order."""
    orders = _orders(table.symmetry, len(table.ring))
    _check_cases(table, len(orders))
    images = [itemgetter(0, *[1 + place for place in order]) for order in orders]
    cases: dict[Masks, int] = {}
    for line in table.lines:
        for masks, output in _assignments(line):
            for image in images:
                cases.setdefault(image(masks), output)
    for state in range(table.states):  # with no match, a cell keeps its state
        cases.setdefault((1 << state, *[any_state(table.states)] * len(table.ring)), state)
    return cases


def _orders(symmetry: str, length: int) -> list[list[int]]:
    """The places of the ring in each image."""
    ring = list(range(length))
    if symmetry == "reflect":
        return [ring, ring[::-1]]
    turns = int(symmetry[len("rotate")]) if symmetry.startswith("rotate") else 1
    orders = [ring[shift:] + ring[:shift] for shift in range(0, length, length // turns)]
    if "reflect" in symmetry:
        orders += [order[:1] + order[:0:-1] for order in orders]
    return orders


def _check_cases(table: Table, images: int) -> None:
    cases = 0
    for line in table.lines:
        cases += images * prod([len(line.values[name]) for name in line.bound])
        if cases > MAX_TABLE_CASES:
            raise LimitError(
                f"the symmetries and bound variables of a table can give at most {MAX_TABLE_CASES:,} cases, "
                f"and line {line.number} passes that"
            )


def _assignments(line: Line) -> Iterator[tuple[list[int], int]]:
    """The inputs as masks, and the output, for each assignment of the bound variables in turn."""
    masks = {entry: _mask(states) for entry, states in line.values.items()}
    slowest_first = line.bound[::-1]
    for states in product(*[line.values[name] for name in slowest_first]):
        for name, state in zip(slowest_first, states, strict=True):
            masks[name] = 1 << state
        yield [masks[entry] for entry in line.inputs], masks[line.output].bit_length() - 1


@functools.lru_cache(maxsize=1024)
def _mask(states: tuple[int, ...]) -> int:
    return sum(1 << state for state in states)
