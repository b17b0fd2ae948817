"""Reading the @COLORS and @NAMES sections. What makes no sense in them is passed over, as Golly does."""

import re
from collections.abc import Mapping

from hashlife._support.numbers import small_number
from hashlife.rules._transition import Color
from hashlife.rules.files._sections import COLORS, NAMES, Section

_RED, _YELLOW = (255, 0, 0), (255, 255, 0)
_NUMBERS = r"[0-9]{1,3}+(?:[\s,]++[0-9]{1,3}+){3,5}(?![0-9])"


def parse_colors(section: Section | None, states: int) -> dict[int, Color]:
    """The colour of every state from 1 up, and of state 0 if the section gives it one."""
    first, last = _RED, _YELLOW
    own: dict[int, Color] = {}
    for _, text in section.lines() if section else ():
        match = re.match(_NUMBERS, text)
        numbers = [int(digits) for digits in match[0].replace(",", " ").split()] if match else []
        if len(numbers) == 6:
            first, last = _color(numbers), _color(numbers[3:])
            own = {0: own[0]} if 0 in own else {}
        elif numbers and numbers[0] < states:
            own[numbers[0]] = _color(numbers[1:])
    steps = max(states - 2, 1)
    return {state: _between(first, last, state - 1, steps) for state in range(1, states)} | own


def _color(numbers: list[int]) -> Color:
    red, green, blue = (min(number, 255) for number in numbers[:3])
    return red, green, blue


def _between(first: Color, last: Color, step: int, steps: int) -> Color:
    pairs = zip(first, last, strict=True)
    return _color([(start * (steps - step) + end * step + steps // 2) // steps for start, end in pairs])


def parse_names(section: Section | None, states: int) -> dict[int, str]:
    """The name of each state that the section gives one."""
    names = {}
    for line in section.body.split("\n") if section else ():
        words = line.split()
        if len(words) > 1 and (state := small_number(words[0])) is not None and state < states:
            names[state] = " ".join(words[1:])
    return names


def colors_text(colors: Mapping[int, Color]) -> str:
    """A section that gives these colours, in the fixed layout of a key."""
    return "\n".join([COLORS, *(f"{state} {r} {g} {b}" for state, (r, g, b) in sorted(colors.items()))])


def names_text(names: Mapping[int, str]) -> str:
    """A section that gives these names, in the fixed layout of a key."""
    return "\n".join([NAMES, *(f"{state} {name}" for state, name in sorted(names.items()))])
