"""Lists of the counts of neighbours that give birth and survival: B3/S23, 23/3, B2/S34H, B2-a/S12."""

import functools
import re
from collections.abc import Container
from typing import NamedTuple

from hashlife._support.errors import RuleError
from hashlife._support.text import quoted
from hashlife.rules._table import CENTRE, INDICES, NE, NW, SE, SW, E, N, S, W
from hashlife.rules.notations import _hensel

# The syntax below is for text in lower case with no spaces. With no B or S, survival comes first.
_LIST = r"(?:[0-9][^bs/]*)?"
_SPELLINGS = [
    rf"b(?P<birth>{_LIST})(?:(?:/s?|s)(?P<survival>{_LIST}))?",
    rf"s(?P<survival>{_LIST})(?:(?:/b?|b)(?P<birth>{_LIST}))?",
    rf"(?P<birth>{_LIST})/s(?P<survival>{_LIST})",
    rf"(?P<survival>{_LIST})/b?(?P<birth>{_LIST})",
]
_NEIGHBOURHOODS = {"": "Moore", "V": "von Neumann", "H": "hexagonal"}

COUNTED_CELLS = {"": NW | N | NE | W | E | SW | S | SE, "V": N | W | E | S, "H": NW | N | W | E | S | SE}
"""The neighbours that a totalistic rule counts, by the suffix of its name."""


class Counts(NamedTuple):
    """A totalistic rule."""

    birth: list[int]
    survival: list[int]
    suffix: str


def _totalistic_table(birth: Container[int], survival: Container[int], suffix: str = "") -> bytes:
    """The table in which these counts of live neighbours give birth and survival."""
    outcomes = bytes(count in counts for counts in (birth, survival) for count in range(9))
    return _cases(suffix).translate(outcomes.ljust(256))


@functools.cache
def _cases(suffix: str) -> bytes:
    """For each neighbourhood its count of live neighbours, plus 9 if its centre is alive."""
    counted = COUNTED_CELLS[suffix]
    return bytes((index & counted).bit_count() + 9 * bool(index & CENTRE) for index in INDICES)


@functools.lru_cache(maxsize=64)
def totalistic_counts(table: bytes) -> Counts | None:
    """The counts that give this table, if any do."""
    for suffix, counted in COUNTED_CELLS.items():
        weights = [1 << bit for bit in range(9) if counted >> bit & 1]
        examples = [sum(weights[:count]) for count in range(len(weights) + 1)]
        birth = [count for count, index in enumerate(examples) if table[index]]
        survival = [count for count, index in enumerate(examples) if table[index | CENTRE]]
        if _totalistic_table(birth, survival, suffix) == table:
            return Counts(birth, survival, suffix)
    return None


def fits(text: str) -> bool:
    """Whether text in lower case is meant as lists of counts, and not as a name or another notation."""
    return not text[:3].isalpha() or text in ("bsv", "bsh", "sbv", "sbh")


def split_suffix(text: str) -> tuple[str, str]:
    """The text without the letter of its neighbourhood, and that letter: "V", "H" or ""."""
    return (text[:-1], text[-1].upper()) if text[-1] in "vh" else (text, "")


def spell(table: bytes) -> tuple[str, str, str] | None:
    """The canonical birth list, survival list and suffix, if the table is totalistic or isotropic."""
    if counts := totalistic_counts(table):
        return "".join(map(str, counts.birth)), "".join(map(str, counts.survival)), counts.suffix
    lists = _hensel.spell(table)
    return lists and (*lists, "")


def spell_hexagonal(table: bytes) -> tuple[str, str] | None:
    """The canonical birth and survival lists, if the table is hexagonal and isotropic."""
    from hashlife.rules.notations import _hexagonal

    return _hexagonal.spell(table)


def parse(lists: str, suffix: str) -> bytes:
    """The table for the two lists, in lower case, in the neighbourhood that the suffix names."""
    letters = _hensel.LETTERS + ("omp-" if suffix == "H" else "-")
    has_letters = not set(lists).isdisjoint(letters)
    if has_letters:
        lists = lists.replace("_", "/")
    if stray := lists.lstrip("bs0123456789/" + letters):
        raise RuleError(f"unexpected {quoted(stray[0])}; expected a rule like B3/S23")
    birth, survival = _split_lists(lists)

    most = COUNTED_CELLS[suffix].bit_count()
    for count in range(most + 1, 10):
        if str(count) in lists:
            where = f" in the {_NEIGHBOURHOODS[suffix]} neighbourhood ({suffix})" if suffix else ""
            raise RuleError(f"a cell has {most} neighbours{where}, so {count} cannot be a count")
    if not has_letters:
        return _totalistic_table(set(map(int, birth)), set(map(int, survival)), suffix)
    if suffix == "H" and set(lists).isdisjoint(_hensel.LETTERS):
        from hashlife.rules.notations import _hexagonal

        return _hexagonal.parse(birth, survival)
    if suffix:
        raise RuleError(f"Hensel letters need all 8 neighbours, so they cannot go with {suffix}")
    return _hensel.parse(birth, survival)


def _split_lists(lists: str) -> tuple[str, str]:
    for spelling in _SPELLINGS:
        if match := re.fullmatch(spelling, lists):
            return match["birth"] or "", match["survival"] or ""
    if lists.isdigit():
        raise RuleError("digits alone could mean birth or survival; expected a rule like B3/S23")
    raise RuleError("expected one list of birth counts and one of survival counts, like B3/S23")
