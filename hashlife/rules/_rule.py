"""The rule as a value: a transition and a grid."""

import functools
import operator
import os
from collections.abc import Iterable, Sequence

import attrs

from hashlife._support.errors import ArgumentError, RuleError
from hashlife._support.numbers import abbreviated
from hashlife._support.text import quoted
from hashlife.rules._grid import Grid
from hashlife.rules._places import RulePlace, RuleText
from hashlife.rules._transition import Transition
from hashlife.rules.families import parse_transition

_NEIGHBOUR_COUNTS = range(9)

_Parts = tuple[str, Transition, Grid | None]
"""The key, the transition and the grid of a rule."""


@attrs.frozen(init=False, repr=False)
class Rule:
    """How a cell's next state follows from its neighbourhood, and the grid that the cells are on.

    The usual way to get one is `Rule.parse`, which reads every family of rules. The constructor makes a
    Life-like rule from two lists of nine booleans, one for each count of live neighbours from 0 to 8. `birth`
    says whether a dead cell comes to life, and `survival` whether a live one stays alive. Any other list
    raises `RuleError`.

    ```pycon
    >>> Rule(birth=[n == 3 for n in range(9)], survival=[n in (2, 3) for n in range(9)])
    Rule.parse('B3/S23')

    ```

    A rule never changes, and can be hashed and pickled. Two spellings of one rule are equal, and `str(rule)`
    gives the standard one.
    """

    _key: str
    _transition: Transition = attrs.field(eq=False)
    _grid: Grid | None = attrs.field(eq=False)

    def __init__(self, birth: Iterable[bool], survival: Iterable[bool]) -> None:
        self.__attrs_init__(*_parse(f"B{_listed(birth, 'birth')}/S{_listed(survival, 'survival')}"))

    @classmethod
    def parse(cls, text: str) -> "Rule":
        """The rule that a text spells out or names.

        The text may be in a notation, such as `B3/S23`, `23/3` (survival first), `B2-a/S12`, `B2/S34H`,
        `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or be a well-known name, such as `HighLife` or
        `LifeHistory`. A bounded grid may follow, as in `B3/S23:T100,80`.

        Any other name, such as `WireWorld` or `Evoloop`, is looked for in three places in turn: the folders
        that the environment variable `HASHLIFE_RULES` lists, the built-in rules, and the rule files of an
        installed Golly.

        Raises `RuleError`, which says what is wrong or which family of rules is not supported. A rule file
        may also raise as it does in `Rule.load`.
        """
        if not isinstance(text, str):
            raise TypeError(f"a rule is text such as 'B3/S23', not {type(text).__name__}")
        return _made(cls, _parse_once(text) or _parse(text))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Rule":
        """The rule in one of Golly's `.rule`, `.table` or `.tree` files, named after the file.

        The rule keeps working if the file is later changed or deleted. Raises `FileError` if the file cannot
        be read, `RuleError` with the line of any fault in it, and `LimitError` if it is too large.
        """
        from hashlife.rules._finding import load_transition

        return _made(cls, _on_grid(load_transition(os.fsdecode(path)), ""))

    @classmethod
    def conways_life(cls) -> "Rule":
        """The rule of Life, B3/S23."""
        return cls.parse("B3/S23")

    @property
    def states(self) -> int:
        """The number of states that a cell can be in, counting dead. Life has 2."""
        return self._transition.states

    @property
    def grid(self) -> Grid | None:
        """The bounded grid, or `None` on the unbounded plane."""
        return self._grid

    def with_grid(self, grid: Grid | str | None) -> "Rule":
        """The same rule on another grid, or with `None` on the unbounded plane.

        ```pycon
        >>> Rule.conways_life().with_grid("T100,80")
        Rule.parse('B3/S23:T100,80')

        ```

        `grid` is a `Grid`, or the text that would follow the rule's colon. Raises `RuleError` if that is not
        a valid grid, or if the rule does not run on it.
        """
        if not isinstance(grid, Grid | str | None):
            raise TypeError(f"a grid is a Grid, text such as 'T100,80' or None, not {type(grid).__name__}")
        text = "".join(str(grid or "").split()).removeprefix(":")
        return _made(type(self), _on_grid(self._transition, text))

    def is_born(self, count: int) -> bool:
        """Whether a dead cell with `count` live neighbours comes to life.

        Raises `ArgumentError` unless the count is from 0 to 8. Raises `RuleError` unless the rule is a
        Life-like or Generations rule that goes by that count alone.
        """
        return _checked(count) in self._counts()[0]

    def is_survive(self, count: int) -> bool:
        """Whether a live cell with `count` live neighbours stays alive. Raises as `is_born` does."""
        return _checked(count) in self._counts()[1]

    def _counts(self) -> tuple[Sequence[int], Sequence[int]]:
        counts = self._transition.counts
        if counts is None:
            raise RuleError(
                f"rule {self} is not totalistic in the nearest cells: it goes by more than how many live"
            )
        return counts

    def __str__(self) -> str:
        return _with_grid(self._transition.name, self._grid)

    def __repr__(self) -> str:
        return f"Rule.parse({str(self)!r})"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        # As text, so that a pickle outlives any change to the private fields.
        return type(self).parse, (self._key,)


# What the package needs of a rule, and users do not


def transition_of(rule: Rule) -> Transition:
    """The rule without its grid."""
    return rule._transition  # noqa: SLF001


def key_of(rule: Rule) -> str:
    """Text that `Rule.parse` turns into this rule on any machine: see `Transition.key`."""
    return rule._key  # noqa: SLF001


def name_in_files(rule: Rule) -> str:
    """The rule as pattern files spell it: see `Transition.name_in_files`."""
    return _with_grid(transition_of(rule).name_in_files, rule.grid)


def phase_at(rule: Rule, generation: int) -> int:
    """Where the rule's background is in its cycle at a generation. For most rules that is always 0."""
    return generation % transition_of(rule).phase_count


def unbounded(rule: Rule) -> Rule:
    """The same rule on the open plane."""
    return rule.with_grid(None) if rule.grid else rule


def has_marks(rule: Rule) -> bool:
    """Whether the rule is History or Super, whose odd states are alive and whose others only mark cells."""
    return transition_of(rule).unmarked is not None


def base_rule(rule: Rule) -> Rule:
    """The rule that the live cells follow, on the same grid. A rule without marks is its own."""
    unmarked = transition_of(rule).unmarked
    return rule if unmarked is None else with_transition(rule, unmarked)


def with_transition(rule: Rule, transition: Transition) -> Rule:
    """The rule of another transition on the same grid, which that transition must run on."""
    return _made(Rule, (_with_grid(transition.key, rule.grid), transition, rule.grid))


def as_rule(rule: Rule | str) -> Rule:
    """The rule itself, or the one that `Rule.parse` gives."""
    return rule if isinstance(rule, Rule) else Rule.parse(rule)


def unknown_state(rule: Rule) -> ArgumentError:
    """The error for a caller who gives a state that the rule lacks."""
    return ArgumentError(f"the states of {rule} are the whole numbers from 0 to {rule.states - 1}")


def parse_rule(text: str, places: Sequence[RulePlace] = ()) -> Rule:
    """As `Rule.parse`, but a name is looked for in `places` first."""
    return _made(Rule, _parse(text, places))


def text_to_embed(rule: Rule) -> str | None:
    """The rule file that a saved pattern must carry. None for a notation, a built-in rule or Golly's."""
    transition = transition_of(rule)
    if transition.is_fixed_by_name:
        return None
    from hashlife.rules import _finding

    return _finding.text_to_embed(transition)


def text_of_file(rule: Rule) -> str | None:
    """The rule file that gives the rule, even if Golly has it too. A notation or a built-in rule has none."""
    return transition_of(rule).whole_text()


def place_of(rule: Rule, description: str) -> RulePlace:
    """The place that has only this rule's own file, if it has one."""

    def read(file_name: str) -> RuleText | None:
        text = text_of_file(rule) if file_name == f"{transition_of(rule).name}.rule" else None
        return None if text is None else RuleText(text, description)

    return RulePlace(description, read)


def is_found(name: str) -> bool:
    """Whether a rule has this name in any of the usual places. A faulty file raises."""
    from hashlife.rules._finding import find_transition

    return find_transition(name, ()) is not None


def _made(kind: type[Rule], parts: _Parts) -> Rule:
    rule = kind.__new__(kind)
    rule.__attrs_init__(*parts)
    return rule


def _parse(text: str, places: Sequence[RulePlace] = ()) -> _Parts:
    if parts := _parse_once(text):
        return parts
    name, grid = _split(text)
    try:
        transition, fault = parse_transition(name), None
    except RuleError as error:
        transition, fault = None, error
    if transition is None:
        from hashlife.rules import _finding

        transition = _finding.find_transition(name, places)
        if transition is None:
            raise _finding.refusal(text, name, fault, places)
    return _on_grid(transition, grid, text)


@functools.lru_cache(maxsize=64)  # scripts name the rule afresh for each of thousands of small patterns
def _parse_once(text: str) -> _Parts | None:
    """The parts for a notation or a key, which always means the same. None for any other text."""
    name, grid = _split(text)
    try:
        transition = parse_transition(name)
    except RuleError:
        return None
    if transition and (transition.is_fixed_by_name or name == transition.key):
        return _on_grid(transition, grid, text)
    return None


def _split(text: str) -> tuple[str, str]:
    """What comes before the colon and what comes after it, with no blanks."""
    name, _, grid = "".join(text.split()).partition(":")
    return name, grid


def _on_grid(transition: Transition, grid_text: str, text: str | None = None) -> _Parts:
    """The parts for a transition and the text of a grid. An error quotes `text`, unless that is a key."""
    try:
        grid = transition.parse_grid(grid_text)
    except RuleError as error:
        from hashlife.rules.notations._unsupported import why_unsupported

        if text is None or text.startswith("@"):
            text = f"{transition.name}:{grid_text}"
        raise RuleError(f"rule {quoted(text)}: {('|' in text and why_unsupported(text)) or error}") from None
    return _with_grid(transition.key, grid), transition, grid


def _with_grid(text: str, grid: Grid | None) -> str:
    return f"{text}:{grid}" if grid else text


def _listed(truth_table: Iterable[bool], name: str) -> str:
    """The counts whose entries are true, as digits."""
    entries = list(truth_table)
    # A list of counts such as [2, 3] is the likely mistake, and must not pass for a truth table.
    if len(entries) != len(_NEIGHBOUR_COUNTS) or any(entry not in (False, True) for entry in entries):
        raise RuleError(
            f"{name} must be 9 true or false values, one for each count of neighbours from 0 to 8; "
            "to list the counts instead, use Rule.parse('B3/S23')"
        )
    return "".join(str(count) for count, entry in enumerate(entries) if entry)


def _checked(count: int) -> int:
    count = operator.index(count)
    if count not in _NEIGHBOUR_COUNTS:
        raise ArgumentError(f"a cell has 0 to 8 live neighbours, not {abbreviated(count)}")
    return count
