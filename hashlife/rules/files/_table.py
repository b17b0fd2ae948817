"""Reading a @TABLE section: three settings, then variables and lines that each give a new state."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from hashlife._support.errors import LimitError, RuleError
from hashlife._support.limits import MAX_TABLE_LINES, MAX_VARIABLE_STATES
from hashlife._support.numbers import small_number
from hashlife._support.text import quoted
from hashlife.rules._logic import Offset
from hashlife.rules._transition import MAX_STATES
from hashlife.rules.files._sections import TABLE, Section

_N, _NE, _E, _SE, _S, _SW, _W, _NW = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
_RINGS: dict[str, tuple[Offset, ...]] = {
    "vonNeumann": (_N, _E, _S, _W),
    "Moore": (_N, _NE, _E, _SE, _S, _SW, _W, _NW),
    "hexagonal": (_N, _E, _SE, _S, _W, _NW),
    "oneDimensional": (_W, _E),
}
_SYMMETRIES = {
    "vonNeumann": "none rotate4 rotate4reflect reflect_horizontal permute",
    "Moore": "none rotate4 rotate4reflect rotate8 rotate8reflect reflect_horizontal permute",
    "hexagonal": "none rotate2 rotate3 rotate6 rotate6reflect permute",
    "oneDimensional": "none reflect permute",
}
_SETTINGS = ("n_states", "neighborhood", "symmetries")

States = tuple[int, ...]


class Line(NamedTuple):
    """A transition. The `inputs` are the centre and then the ring, and each entry is a key of `values`.

    The variables that are `bound` have one state throughout the line. They are in ASCII order.
    """

    number: int
    inputs: tuple[str, ...]
    output: str
    values: Mapping[str, States]
    bound: tuple[str, ...]


class Table(NamedTuple):
    """What a section says. `text` is the section again, with no comments and in the fixed layout of a key."""

    states: int
    ring: tuple[Offset, ...]
    symmetry: str
    lines: list[Line]
    text: str


def parse_table(section: Section) -> Table:
    """The table in a section. Raises RuleError or LimitError, naming the line."""
    lines = section.lines()
    if len(lines) > MAX_TABLE_LINES:
        raise LimitError(f"{section.place()}: a table can have at most {MAX_TABLE_LINES:,} lines")
    reader = _Reader(*_settings(section, iter(lines)))
    for number, text in lines:
        try:
            reader.read(number, text)
        except (RuleError, LimitError) as error:
            raise type(error)(f"{section.place(number)}: {error}") from None
    table = reader.table()
    _check_empty_space(section, table)
    return table


def _setting(text: str) -> tuple[str, str] | None:
    """The key and the value, if the line is a setting."""
    key, colon, value = text.partition(":")
    key = key.rstrip().lower()
    return (key, value.strip()) if colon and key in _SETTINGS else None


def _settings(section: Section, lines: Iterator[tuple[int, str]]) -> tuple[int, str, str]:
    """The number of states, the neighbourhood and the symmetry, from the lines that start the section."""
    values: dict[str, str] = {}
    numbers: dict[str, int] = {}
    while missing := [key for key in _SETTINGS if key not in values]:
        number, text = next(lines, (section.line, ""))
        if (setting := _setting(text)) is None:
            found = quoted(text) if text else "the end of the table"
            raise section.error(number, f"expected the setting '{missing[0]}:', not {found}")
        values[setting[0]], numbers[setting[0]] = setting[1], number

    def refusal(key: str, expected: str) -> RuleError:
        return section.error(numbers[key], f"{key} must be {expected}, not {quoted(values[key])}")

    digits, neighbourhood, symmetry = (values[key] for key in _SETTINGS)
    states = small_number(digits) or 0
    if not 2 <= states <= MAX_STATES:
        raise refusal("n_states", f"2 to {MAX_STATES}")
    if neighbourhood not in _RINGS:
        raise refusal("neighborhood", f"one of {', '.join(_RINGS)}")
    if symmetry not in (allowed := _SYMMETRIES[neighbourhood].split()):
        raise refusal("symmetries", f"one of {', '.join(allowed)} for {neighbourhood}")
    return states, neighbourhood, symmetry


class _Reader:
    """What the lines of a table have said so far."""

    def __init__(self, states: int, neighbourhood: str, symmetry: str) -> None:
        self._states, self._ring, self._symmetry = states, _RINGS[neighbourhood], symmetry
        self._settings = dict(zip(_SETTINGS, (str(states), neighbourhood, symmetry), strict=True))
        self._values: dict[str, States] = {str(state): (state,) for state in range(states)}
        self._variables: set[str] = set()
        self._listed_states = 0
        self._lines: list[Line] = []
        self._text = [TABLE, *(f"{key}:{value}" for key, value in self._settings.items())]

    def table(self) -> Table:
        return Table(self._states, self._ring, self._symmetry, self._lines, "\n".join(self._text))

    def read(self, number: int, text: str) -> None:
        if ":" in text and (setting := _setting(text)):
            key, value = setting
            if value.lstrip("0") != self._settings[key]:
                raise RuleError(f"a table has one '{key}:', and this one has '{self._settings[key]}' too")
        elif text[:3].lower() == "var" and text[3:4].isspace():
            self._read_variable(text[4:])
        else:
            self._read_transition(number, text)

    def _read_variable(self, text: str) -> None:
        words = re.sub("[={,}]", " ", text).split()
        if len(words) < 2:
            raise RuleError("expected a variable with its states, like 'var a={1,2}'")
        name, *members = words
        if name.startswith("@") or _setting(name):  # a line that starts with it would be no transition
            raise RuleError(f"{quoted(name)} cannot be the name of a variable")
        listed = [self._states_of(member) for member in members]
        self._listed_states += sum(map(len, listed))
        if self._listed_states > MAX_VARIABLE_STATES:
            raise LimitError(
                f"the variables of a table can list at most {MAX_VARIABLE_STATES:,} states in all"
            )
        self._values[name] = tuple(dict.fromkeys(chain.from_iterable(listed)))
        self._variables.add(name)
        self._text.append(f"var {name}={{{','.join(members)}}}")

    def _read_transition(self, number: int, text: str) -> None:
        entries = text.replace(",", " ").split()
        count = len(self._ring) + 2
        if "," not in text and self._states <= 10 and not self._variables:
            entries = list("".join(entries)[:count])
        del entries[count:]
        values = {entry: self._values.get(entry) or self._states_of(entry) for entry in entries}
        if len(entries) < count:
            raise RuleError(
                f"expected {count} entries (the centre, {count - 2} neighbours and the new state), "
                f"not {len(entries)}"
            )
        bound = sorted([name for name in self._variables.intersection(values) if entries.count(name) > 1])
        output = entries[-1]
        if len(values[output]) > 1 and output not in bound:
            raise RuleError(f"the new state is the variable {quoted(output)}, which is not among the inputs")
        self._lines.append(Line(number, tuple(entries[:-1]), output, values, tuple(bound)))
        self._text.append(",".join(entries))

    def _states_of(self, entry: str) -> States:
        if entry in self._values:
            return self._values[entry]
        if not (entry.isascii() and entry.isdigit()):
            raise RuleError(f"{quoted(entry)} is neither a state nor a variable that is defined above")
        state = small_number(entry)
        if state is None or state >= self._states:
            raise RuleError(f"state {quoted(entry)} is out of range: the states are 0 to {self._states - 1}")
        return (state,)


def _check_empty_space(section: Section, table: Table) -> None:
    for line in table.lines:
        if all(0 in line.values[entry] for entry in line.inputs):
            if line.output not in line.bound and (state := line.values[line.output][0]):
                raise section.error(line.number, empty_space_comes_alive(state))
            return


def empty_space_comes_alive(state: int) -> str:
    return f"empty space would become state {state}, and a rule file must leave it empty"
