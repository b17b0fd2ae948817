"""Making a table's decision diagram, which reads the centre and then the ring.

A line is first spelt out as *cases*, one for each assignment of its bound variables in each image. A case has
an output and a *need*: which states the cells that are not yet read must be in. The summary of the cells read
so far (see `_diagram.py`) is the cases that can still match, in order. Summaries are few because

- of two cases with the same need, only the first is kept;
- nothing is kept after a case that is sure to match;
- under `permute` a need is in no order, so the images of a line are one case and not up to 40,320.
"""

import functools
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, product
from math import prod

from hashlife._support.errors import LimitError
from hashlife._support.limits import MAX_TABLE_CASES, MAX_TABLE_WORK
from hashlife.rules._diagram import make_diagram
from hashlife.rules._logic import DiagramLogic
from hashlife.rules.files._table import Line, Table

_Masks = tuple[int, ...]
"""For each of some cells, a bit for each state that it may be in."""

_Summary = tuple[tuple[int, ...], tuple[int, ...]]
"""The needs of the cases that can still match, by number, and their outputs. The last need is `_SURE`."""

_FAILED, _SURE = 0, 1
"""The numbers of the needs that nothing meets, and that anything does."""


def table_diagram(table: Table) -> DiagramLogic:
    """The least diagram for a table. Raises LimitError if it would take too long to make."""
    needs = _UnorderedNeeds(table.states) if table.symmetry == "permute" else _Needs(table.states)
    orders = _orders(table.symmetry, len(table.ring))
    _check_cases(table, len(orders))

    cases: dict[int, int] = {}
    for line in table.lines:
        for (centre, *ring), output in _assignments(line):
            for image in dict.fromkeys([tuple(map(ring.__getitem__, order)) for order in orders]):
                cases.setdefault(needs.with_first(centre, needs.of_ring(image)), output)
    for state in range(table.states):  # with no match, a cell keeps its state
        cases.setdefault(needs.with_first(1 << state, _SURE), state)

    def read(_: int, summary: _Summary) -> Iterable[_Summary]:
        numbers, outputs = summary
        needs.spend(len(numbers) * table.states)
        columns = list(zip(*needs.rows_of(numbers), strict=True))
        summaries = {column: _summary(column, outputs) for column in set(columns)}
        return map(summaries.__getitem__, columns)

    start = _summary(tuple(cases), tuple(cases.values()))
    return make_diagram(table.states, ((0, 0), *table.ring), start, read, lambda summary: summary[1][0])


def _summary(needs: Sequence[int], outputs: Sequence[int]) -> _Summary:
    cases: dict[int, int] = {}
    for need, output in zip(filter(None, needs), compress(outputs, needs), strict=True):
        if need == _SURE:
            while cases and next(reversed(cases.values())) == output:  # it makes no odds if these match
                cases.popitem()
            cases[need] = output
            break
        cases.setdefault(need, output)
    return tuple(cases), tuple(cases.values())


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


class _Needs:
    """The needs of cells in a fixed order, numbered.

    The *row* of a need has, for each state of the next cell, what is then needed of the cells after it.
    """

    def __init__(self, states: int) -> None:
        self._states = range(states)
        self._any_state = (1 << states) - 1
        self._rows: dict[int, Sequence[int]] = {_FAILED: (), _SURE: [_SURE] * states}
        self._by_first = {(self._any_state, _SURE): _SURE}
        self._by_masks: dict[_Masks, int] = {(): _SURE}
        self._work = 0

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_TABLE_WORK:
            raise LimitError(
                "the table tells too many neighbourhoods apart: "
                f"making its decision diagram can take at most {MAX_TABLE_WORK:,} steps"
            )

    def with_first(self, mask: int, rest: int) -> int:
        """The need that one cell is in a state of `mask`, and that those after it meet `rest`."""
        need = self._by_first.get((mask, rest))
        if need is None:
            self.spend(len(self._states))
            need = self._by_first[mask, rest] = len(self._rows)
            self._rows[need] = [rest if mask >> state & 1 else _FAILED for state in self._states]
        return need

    def of_ring(self, masks: _Masks) -> int:
        need = self._by_masks.get(masks)
        if need is None:
            need = self._by_masks[masks] = self.with_first(masks[0], self.of_ring(masks[1:]))
        return need

    def rows_of(self, needs: Sequence[int]) -> Iterable[Sequence[int]]:
        return map(self._rows.__getitem__, needs)


class _UnorderedNeeds(_Needs):
    """The needs of a ring in any order.

    A cell may fit several of the masks, so a need is a set of choices of the masks that are left. Each is
    sorted, and its row is made on first use.
    """

    def __init__(self, states: int) -> None:
        super().__init__(states)
        self._by_choices: dict[frozenset[_Masks], int] = {frozenset(): _FAILED}
        self._rowless: dict[int, frozenset[_Masks]] = {}

    def of_ring(self, masks: _Masks) -> int:
        return self._number(frozenset([tuple(sorted(masks))]))

    def rows_of(self, needs: Sequence[int]) -> Iterable[Sequence[int]]:
        for need in filter(self._rowless.__contains__, needs):
            self._rows[need] = self._row(self._rowless.pop(need))
        return super().rows_of(needs)

    def _number(self, choices: frozenset[_Masks]) -> int:
        need = self._by_choices.get(choices)
        if need is None:
            if any(not masks or masks[0] == self._any_state for masks in choices):  # that mask sorts last
                need = _SURE
            else:
                need = len(self._rows)
                self._rows[need], self._rowless[need] = (), choices
            self._by_choices[choices] = need
        return need

    def _row(self, choices: frozenset[_Masks]) -> list[int]:
        left: list[list[_Masks]] = [[] for _ in self._states]
        for masks in choices:
            self.spend(len(masks) * len(self._states))
            different = list(dict.fromkeys(masks))
            for count, mask in enumerate(different):
                place = masks.index(mask)
                rest = masks[:place] + masks[place + 1 :]
                # A cell that fits a narrower mask as well loses nothing by taking that one.
                fitting = mask
                for narrower in different[:count]:
                    if narrower & mask == narrower:
                        fitting &= ~narrower
                for state in self._states:
                    if fitting >> state & 1:
                        left[state].append(rest)
        return [self._number(frozenset(choices)) for choices in left]
