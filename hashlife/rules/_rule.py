"""The rule as a value."""

import functools
import operator
from collections.abc import Iterable

import attrs

from hashlife._support.errors import ArgumentError, RuleError
from hashlife._support.numbers import abbreviated
from hashlife._support.text import quoted
from hashlife.rules._grid import Grid, parse_grid
from hashlife.rules._table import Counts, stored_steps, totalistic_counts, totalistic_table
from hashlife.rules.families._two_state import spell
from hashlife.rules.notations import _counts as _notation

_NEIGHBOUR_COUNTS = range(9)


@attrs.frozen(init=False, repr=False)
class Rule:
    """How a cell's next state follows from its neighbourhood, and the grid that the cells are on.

    `Rule.parse` reads every family of rules. The constructor makes a Life-like one from two truth tables,
    each with one entry for each count of live neighbours from 0 to 8:

    >>> Rule(birth=[n == 3 for n in range(9)], survival=[n in (2, 3) for n in range(9)])
    Rule.parse('B3/S23')

    Rules are equal when they have the same canonical text, `str(rule)`, however they were spelt.
    Raises RuleError for a malformed truth table.
    """

    _table: bytes  # see _table.py; a neighbour is live in state 1 only
    _states: int
    _grid: Grid | None

    def __init__(self, birth: Iterable[bool], survival: Iterable[bool]) -> None:
        self._fill(
            totalistic_table(_true_counts(birth, "birth"), _true_counts(survival, "survival")), 2, None
        )

    def _fill(self, table: bytes, states: int, grid: Grid | None) -> None:
        object.__setattr__(self, "_table", table)
        object.__setattr__(self, "_states", states)
        object.__setattr__(self, "_grid", grid)

    @classmethod
    def parse(cls, text: str) -> "Rule":
        """Read a rule such as `B3/S23`, `23/3` (survival first), `HighLife`, `B2/S34H`, `B2-a/S12`, `W110`,
        `345/2/4` or `MAP...`, perhaps followed by a grid such as `:T100,80`.

        Raises RuleError, saying what is wrong or which family of rules is not supported.
        """
        if not isinstance(text, str):
            raise TypeError(f"a rule is text such as 'B3/S23', not {type(text).__name__}")
        rule = cls.__new__(cls)
        rule._fill(*_parse(text))
        return rule

    @classmethod
    def conways_life(cls) -> "Rule":
        """B3/S23."""
        return cls.parse("B3/S23")

    @property
    def states(self) -> int:
        """How many states a cell can be in, counting dead."""
        return self._states

    @property
    def grid(self) -> Grid | None:
        """The bounded grid; None on the unbounded plane."""
        return self._grid

    def is_born(self, count: int) -> bool:
        """Whether a dead cell with `count` live neighbours comes to life.

        Raises ValueError for a count outside 0..8, and RuleError if the rule is not totalistic.
        """
        return _checked(count) in self._counts().birth

    def is_survive(self, count: int) -> bool:
        """Whether a live cell with `count` live neighbours stays alive. Raises as `is_born` does."""
        return _checked(count) in self._counts().survival

    def _counts(self) -> Counts:
        counts = totalistic_counts(self._table)
        if counts is None:
            raise RuleError(
                f"rule {self} is not totalistic: it depends on which neighbours live, not how many"
            )
        return counts

    @functools.cached_property
    def _steps(self) -> tuple[bytes, bytes]:
        """The tables that step the stored cells from an even and from an odd generation."""
        return stored_steps(self._table)

    @property
    def _alternates(self) -> bool:
        """Whether the background flashes, so that the stored cells are the dead ones at odd generations."""
        return self._table[0] > self._table[-1]

    @property
    def _unbounded(self) -> "Rule":
        """The same rule on the open plane."""
        return Rule.parse(self._text.partition(":")[0]) if self._grid else self

    @functools.cached_property
    def _text(self) -> str:
        return spell(self._table, self._states) + (f":{self._grid}" if self._grid else "")

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Rule.parse({str(self)!r})"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        # As text, so that a pickle outlives any change to the private fields.
        return type(self).parse, (str(self),)


@functools.lru_cache(maxsize=64)  # scripts name the rule afresh for each of thousands of small patterns
def _parse(text: str) -> tuple[bytes, int, Grid | None]:
    rule, _, grid = "".join(text.split()).partition(":")
    try:
        return *_notation.parse(rule), parse_grid(grid)
    except RuleError as error:
        raise RuleError(f"rule {quoted(text)}: {error}") from None


def _true_counts(truth_table: Iterable[bool], name: str) -> set[int]:
    entries = list(truth_table)
    # A list of counts such as [2, 3] is the likely mistake, and must not pass for a truth table.
    if len(entries) != len(_NEIGHBOUR_COUNTS) or any(entry not in (False, True) for entry in entries):
        raise RuleError(
            f"{name} must be 9 true or false values, one for each count of neighbours from 0 to 8; "
            "to list the counts instead, use Rule.parse('B3/S23')"
        )
    return {count for count, entry in enumerate(entries) if entry}


def _checked(count: int) -> int:
    count = operator.index(count)
    if count not in _NEIGHBOUR_COUNTS:
        raise ArgumentError(f"a cell has 0 to 8 live neighbours, not {abbreviated(count)}")
    return count
