"""The rule as a value."""

import operator
from collections.abc import Iterable

import attrs

from hashlife._errors import ArgumentError, RuleError
from hashlife._numbers import abbreviated
from hashlife.rules._notation import parse_counts
from hashlife.rules._table import NEIGHBOUR_COUNTS, index_with, totalistic_table


@attrs.frozen(init=False, repr=False)
class Rule:
    """A Life-like rule: which counts of live neighbours bring a cell to life, and which keep it alive.

    `birth` and `survival` are truth tables with one entry for each count from 0 to 8. `Rule.parse` is the
    shorter way:

    >>> Rule(birth=[n == 3 for n in range(9)], survival=[n in (2, 3) for n in range(9)])
    Rule.parse('B3/S23')

    Raises RuleError for a malformed table, and for birth with no neighbours (B0).
    """

    _table: bytes  # see _table.py

    def __init__(self, birth: Iterable[bool], survival: Iterable[bool]) -> None:
        table = totalistic_table(_true_counts(birth, "birth"), _true_counts(survival, "survival"))
        object.__setattr__(self, "_table", table)
        if self.is_born(0):
            raise RuleError(f"rule '{self}': B0 rules (birth with no neighbours) are not supported")

    @classmethod
    def parse(cls, text: str) -> "Rule":
        """Read `B3/S23`, `b3s23`, `S23/B3`, `23/3` (survival first) or a name such as `HighLife`.

        Raises RuleError, saying what is wrong or which family of rules is not supported.
        """
        if not isinstance(text, str):
            raise TypeError(f"a rule is text such as 'B3/S23', not {type(text).__name__}")
        birth, survival = parse_counts(text)
        return cls([n in birth for n in NEIGHBOUR_COUNTS], [n in survival for n in NEIGHBOUR_COUNTS])

    @classmethod
    def conways_life(cls) -> "Rule":
        """B3/S23."""
        return cls([n == 3 for n in NEIGHBOUR_COUNTS], [n in (2, 3) for n in NEIGHBOUR_COUNTS])

    @property
    def states(self) -> int:
        """How many states a cell can be in, counting dead."""
        return 2

    def is_born(self, count: int) -> bool:
        """Whether a dead cell with `count` live neighbours comes to life. Raises ValueError outside 0..8."""
        return bool(self._table[index_with(_checked(count), alive=False)])

    def is_survive(self, count: int) -> bool:
        """Whether a live cell with `count` live neighbours stays alive. Raises ValueError outside 0..8."""
        return bool(self._table[index_with(_checked(count), alive=True)])

    def __str__(self) -> str:
        birth = "".join(str(count) for count in NEIGHBOUR_COUNTS if self.is_born(count))
        survival = "".join(str(count) for count in NEIGHBOUR_COUNTS if self.is_survive(count))
        return f"B{birth}/S{survival}"

    def __repr__(self) -> str:
        return f"Rule.parse({str(self)!r})"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        # As text, so that a pickle outlives any change to the private fields.
        return type(self).parse, (str(self),)


def _true_counts(truth_table: Iterable[bool], name: str) -> set[int]:
    entries = list(truth_table)
    # A list of counts such as [2, 3] is the likely mistake, and must not pass for a truth table.
    if len(entries) != len(NEIGHBOUR_COUNTS) or any(entry not in (False, True) for entry in entries):
        raise RuleError(
            f"{name} must be 9 true or false values, one for each count of neighbours from 0 to 8; "
            "to list the counts instead, use Rule.parse('B3/S23')"
        )
    return {count for count, entry in enumerate(entries) if entry}


def _checked(count: int) -> int:
    count = operator.index(count)
    if count not in NEIGHBOUR_COUNTS:
        raise ArgumentError(f"a cell has 0 to 8 live neighbours, not {abbreviated(count)}")
    return count
