"""The neighbourhoods of Larger than Life: what follows the `N` of a rule, and which cells it means."""

import re
from collections.abc import Callable, Iterable
from math import isqrt
from typing import NamedTuple

from hashlife._support.errors import RuleError
from hashlife._support.text import quoted
from hashlife.rules._counting import Run

_MAX_RANGE = 500
_SHORTER_RANGES = {"L": 250, "G": 50}


def _within(half: int) -> range:
    return range(-half, half + 1)


def _only(*xs: int) -> list[range]:
    return [range(x, x + 1) for x in sorted(set(xs))]


# For each letter, the columns in row y at range r. All but B have the centre, which keeps their rows whole.
_ROWS: dict[str, Callable[[int, int], Iterable[range]]] = {
    "M": lambda r, y: [_within(r)],
    "N": lambda r, y: [_within(r - abs(y))],
    "C": lambda r, y: [_within(isqrt(r * r + r - y * y))],
    "2": lambda r, y: [_within(isqrt(r * r - y * y))],
    "B": lambda r, y: [_within(r)[(r + y + 1) % 2 :: 2]],
    "D": lambda r, y: [_within(r)[(r + y) % 2 :: 2]],
    "+": lambda r, y: _only(0) if y else [_within(r)],
    "X": lambda r, y: _only(-y, y),
    "*": lambda r, y: _only(-y, 0, y) if y else [_within(r)],
    "#": lambda r, y: [_within(r)] if abs(y) == 1 else _only(-1, 1) if y else [_within(1)],
    "H": lambda r, y: [range(max(y, 0) - r, min(y, 0) + r + 1)],
    "A": lambda r, y: _only(0, y) if y else [_within(r)],
    "3": lambda r, y: _only(max(y, 0)) if y else [range(-r, 1)],
    "L": lambda r, y: [_within(2 * r + 1 + y if y < 0 else 2 * r - y)],
}


class Neighbourhood(NamedTuple):
    """A neighbourhood as it is written. Only `@` and `W` have `digits`, and perhaps a `tiling` of H or L."""

    radius: int
    letter: str
    digits: str = ""
    state_digits: str = ""
    tiling: str = ""

    def __str__(self) -> str:
        return f"N{self.letter}{self.digits}{self.state_digits and ','}{self.state_digits}{self.tiling}"

    @property
    def has_triangles(self) -> bool:
        return "L" in (self.letter, self.tiling)

    @property
    def reach(self) -> int:
        """How many cells away a neighbour can be."""
        return 2 * self.radius if self.letter == "L" else self.radius

    @property
    def has_spare_centre(self) -> bool:
        """Whether its `runs` count the cell itself, although the rule does not."""
        return self.letter in _ROWS and self.letter != "B"

    def state_weights(self, states: int) -> tuple[int, ...]:
        return tuple(int(digit, 16) for digit in self.state_digits or "01".ljust(states, "0"))

    def listed_weights(self) -> list[int]:
        """The weight that the digits give each cell of the square, in reading order."""
        cells = (2 * self.radius + 1) ** 2
        if self.letter == "@":
            bits = [int(digit, 16) >> bit & 1 for digit in self.digits for bit in (3, 2, 1, 0)]
            return [*bits[: cells // 2], 0, *bits[cells // 2 :]]
        length = len(self.digits) // cells
        sign = 1 << 4 * length - 1
        numbers = (int(self.digits[length * cell : length * (cell + 1)], 16) for cell in range(cells))
        return [number if number < sign else sign - number for number in numbers]

    def runs(self) -> tuple[Run, ...]:
        r, side = self.radius, _within(self.radius)
        if self.letter in _ROWS:
            return tuple(Run(y, xs) for y in side for xs in _ROWS[self.letter](r, y))
        cells = [(x, y) for y in side for x in side]
        is_listed = self.letter != "G"
        weights = (
            self.listed_weights() if is_listed else [(r + 1 - abs(x)) * (r + 1 - abs(y)) for x, y in cells]
        )
        return tuple(
            Run(y, range(x, x + 1), weight) for (x, y), weight in zip(cells, weights, strict=True) if weight
        )


def parse(text: str, radius: int, states: int) -> Neighbourhood:
    """The neighbourhood for what follows the `N`, in upper case."""
    letter = text[:1]
    longest = _SHORTER_RANGES.get(letter, _MAX_RANGE)
    if not 1 <= radius <= longest:
        where = f" with N{letter}" if letter in _SHORTER_RANGES else ""
        raise RuleError(f"the range is from 1 to {longest}{where}, not {radius}")
    if text in _ROWS or text == "G":
        return Neighbourhood(radius, letter)
    if letter not in ("@", "W"):
        raise RuleError(
            f"there is no neighbourhood {quoted('N' + text)}: expected N and one of {' '.join(_ROWS)} G, "
            "or N@ or NW and hexadecimal digits"
        )
    match = re.fullmatch(r"([0-9A-F]*+)(?:,([0-9A-F]++))?([HL]?)", text[1:])
    if not match or (letter == "@" and match[2]):
        states_too = ", perhaps a comma and a digit for each state" if letter == "W" else ""
        raise RuleError(f"N{letter} takes hexadecimal digits{states_too}, and then perhaps H or L")
    digits, state_digits, tiling = match.groups("")
    cells = (2 * radius + 1) ** 2
    lengths = [cells // 4] if letter == "@" else [cells, 2 * cells]
    if len(digits) not in lengths:
        expected = " or ".join(map(str, lengths))
        raise RuleError(f"N{letter} needs {expected} digits at range {radius}, not {len(digits)}")
    if state_digits and len(state_digits) != states:
        raise RuleError(f"{states} states need {states} weights, not {len(state_digits)}")
    if state_digits[:1] not in ("", "0"):
        raise RuleError("state 0 cannot have a weight, since all of empty space would count")
    return Neighbourhood(radius, letter, digits, state_digits, tiling)
