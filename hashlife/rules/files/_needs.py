"""What the cells that are not yet read must be for a case of a table to match. Each *need* has a number.

The *row* of a need has, for each state of the next cell, what is then needed of the cells after that one.
"""

import functools
from collections.abc import Callable, Iterator, Sequence
from itertools import count

from hashlife._support.errors import LimitError
from hashlife._support.limits import MAX_TABLE_WORK

Masks = tuple[int, ...]
"""For each of some cells, a bit for each state that it may be in."""

FAILED, SURE = 0, 1
"""The needs that nothing meets, and that anything does."""


def any_state(states: int) -> int:
    """The mask that every state fits."""
    return (1 << states) - 1


class Needs:
    """The needs of cells in a fixed order. Each is a mask for the next cell, and a need for the rest."""

    def __init__(self, states: int) -> None:
        self._any_state = any_state(states)
        self._numbers: dict[tuple[int, int], int] = {(self._any_state, SURE): SURE}
        self._parts: dict[int, tuple[int, int]] = {SURE: (self._any_state, SURE)}
        self._new_number = count(SURE + 1).__next__
        self._steps = 0

    def spend(self, steps: int) -> None:
        """Count some work, which unlike time is the same on every machine. Raises LimitError at the limit."""
        self._steps += steps
        if self._steps > MAX_TABLE_WORK:
            raise LimitError(
                "the table tells too many neighbourhoods apart: "
                f"making its decision diagram can take at most {MAX_TABLE_WORK:,} steps"
            )

    def of_cells(self, masks: Sequence[int]) -> int:
        """The need that the centre and then the cells of the ring fit these masks."""
        need = SURE
        for mask in reversed(masks):
            need = self._numbers.get((mask, need)) or self._add(mask, need)
        return need

    def rows(self, states: Sequence[int]) -> Callable[[int], Sequence[int]]:
        """A function that gives the row of a need, with an entry for each of these states."""

        @functools.cache
        def places_in(mask: int) -> list[int]:
            return [place for place, state in enumerate(states) if mask >> state & 1]

        @functools.cache
        def row_of(need: int) -> tuple[int, ...]:
            row = [FAILED] * len(states)
            for mask, rest in self._branches(need):
                for place in places_in(mask):
                    row[place] = rest
            self.spend(len(states))
            return tuple(row)

        return row_of

    def _add(self, mask: int, rest: int) -> int:
        self.spend(100)
        need = self._numbers[mask, rest] = self._new_number()
        self._parts[need] = mask, rest
        return need

    def _branches(self, need: int) -> list[tuple[int, int]]:
        """Masks for the next cell that share no state, each with what is then needed."""
        return [self._parts[need]]


class UnorderedNeeds(Needs):
    """The needs of a ring in any order.

    A cell may fit several masks, so a need is a set of choices of the masks that are left, each sorted.
    """

    def __init__(self, states: int) -> None:
        super().__init__(states)
        self._numbers_of_choices: dict[frozenset[Masks], int] = {}
        self._choices: dict[int, frozenset[Masks]] = {}

    def of_cells(self, masks: Sequence[int]) -> int:
        rest = self._number(frozenset([tuple(sorted(masks[1:]))]))
        return self._numbers.get((masks[0], rest)) or self._add(masks[0], rest)

    def _number(self, choices: frozenset[Masks]) -> int:
        need = self._numbers_of_choices.get(choices)
        if need is None:
            if any(not masks or masks[0] == self._any_state for masks in choices):  # that mask sorts last
                need = SURE
            else:
                self.spend(400 * len(choices))
                need = self._new_number()
                self._choices[need] = choices
            self._numbers_of_choices[choices] = need
        return need

    def _branches(self, need: int) -> list[tuple[int, int]]:
        if need not in self._choices:
            return super()._branches(need)
        branches: dict[int, list[Masks]] = {}
        met = 0
        for masks in self._choices[need]:
            for fitting, left in _moves(masks):
                if fitting & met:
                    self.spend(10 * len(branches))
                    for mask in [mask for mask in branches if mask & fitting]:
                        choices = branches.pop(mask)
                        branches[mask & fitting], branches[mask & ~fitting] = [*choices, left], choices
                branches[fitting & ~met] = [left]
                met |= fitting
        return [(mask, self._number(frozenset(choices))) for mask, choices in branches.items() if mask]


def _moves(masks: Masks) -> Iterator[tuple[int, Masks]]:
    """For each different mask, the states of a cell that should take it, and the masks that are then left."""
    earlier: list[int] = []
    for place, mask in enumerate(masks):
        if mask not in earlier:
            fitting = mask
            for other in earlier:
                if other & mask == other:  # a cell that fits a narrower mask too loses nothing by taking that
                    fitting &= ~other
            earlier.append(mask)
            yield fitting, masks[:place] + masks[place + 1 :]
