"""The three notations of Larger than Life.

R5,C0,M1,S34..58,B34..45,NM     range, states, whether a cell counts itself, limits, and neighbourhood
5,34,45,34,58                   the same rule, and printed as it
R2,C2,S0,6-9,B7-8,11,NN         HROT, which has lists
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hashlife._support.errors import RuleError
from hashlife.rules._transition import MAX_STATES
from hashlife.rules.notations import _neighbourhoods
from hashlife.rules.notations._neighbourhoods import Neighbourhood

# The syntax is for text in upper case with no spaces. A number has few enough digits to be quoted whole.
_NUMBER = "[0-9]{1,18}+"
_LIMITS = rf"{_NUMBER}\.\.{_NUMBER}"
_LIST = rf"(?:{_NUMBER}(?:-{_NUMBER})?" + r"(?>,[0-9]{1,18}+(?:-[0-9]{1,18}+)?)*+)?"
_START = rf"R(?P<radius>{_NUMBER}),C(?P<states>{_NUMBER})"
_SPELLINGS = [
    rf"{_START},M(?P<middle>[01]),S(?P<survival>{_LIMITS}),B(?P<birth>{_LIMITS}),N(?P<shape>.*)",
    rf"{_START},S(?P<survival>{_LIST}),B(?P<birth>{_LIST})(?:,N(?P<shape>.*))?",
]


class Fields(NamedTuple):
    """A rule as it is written. `middle` is the M of the first notation, and None in HROT."""

    neighbourhood: Neighbourhood
    states: int
    middle: int | None
    survival: tuple[range, ...]
    birth: tuple[range, ...]

    def __str__(self) -> str:
        start = f"R{self.neighbourhood.radius},C{self.states if self.states > 2 else 0}"
        if self.middle is None:
            end = "" if self.neighbourhood.letter == "M" else f",{self.neighbourhood}"
            return f"{start},S{_spell(self.survival)},B{_spell(self.birth)}{end}"
        survival, birth = (f"{counts[0]}..{counts[-1]}" for (counts,) in (self.survival, self.birth))
        return f"{start},M{self.middle},S{survival},B{birth},{self.neighbourhood}"


def parse(text: str) -> Fields | None:
    """The fields of a rule, or None if the text is not meant to be in one of these notations."""
    rule = text.upper()
    if re.fullmatch(rf"{_NUMBER}(?:,{_NUMBER}){{4}}", rule):
        rule = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*rule.split(","))
    if not re.match("R[0-9]++,", rule):
        return None
    match = next(filter(None, (re.fullmatch(spelling, rule) for spelling in _SPELLINGS)), None)
    if match is None:
        raise RuleError(
            "expected a Larger than Life rule like R5,C0,M1,S34..58,B34..45,NM or R2,C2,S6-9,B7-8,11,NN"
        )
    states, middle = max(int(match["states"]), 2), match.groupdict().get("middle")
    if states > MAX_STATES:
        raise RuleError(f"a Larger than Life rule has at most {MAX_STATES} states, not {states}")
    shape = "M" if match["shape"] is None else match["shape"]
    return Fields(
        _neighbourhoods.parse(shape, int(match["radius"]), states),
        states,
        None if middle is None else int(middle),
        _parse_list(match["survival"]),
        _parse_list(match["birth"]),
    )


def _parse_list(text: str) -> tuple[range, ...]:
    """The counts in a list, as ranges in order that do not touch."""
    merged: list[range] = []
    items = ([int(limit) for limit in re.findall("[0-9]+", item)] for item in text.split(",") if item)
    for limits in sorted(items):
        first, last = limits[0], limits[-1]
        if first > last:
            raise RuleError(f"the counts from {first} to {last} run backwards")
        if merged and first <= merged[-1].stop:
            merged[-1] = range(merged[-1].start, max(merged[-1].stop, last + 1))
        else:
            merged.append(range(first, last + 1))
    return tuple(merged)


def _spell(ranges: Iterable[range]) -> str:
    return ",".join(f"{counts[0]}-{counts[-1]}" if counts[1:] else str(counts[0]) for counts in ranges)
