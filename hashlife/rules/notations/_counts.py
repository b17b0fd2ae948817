"""Reading the text of a rule, up to its grid. A RuleError from here does not yet quote the rule."""

import re

from hashlife._support.errors import RuleError
from hashlife._support.text import quoted
from hashlife.rules._table import COUNTED_CELLS, totalistic_table, wolfram_table
from hashlife.rules.notations import _hensel, _map

_MAX_STATES = 256

_NAMES = {
    "life": "B3/S23",
    "conway": "B3/S23",
    "conwayslife": "B3/S23",
    "conwaysgameoflife": "B3/S23",
    "highlife": "B36/S23",
    "dayandnight": "B3678/S34678",
    "daynight": "B3678/S34678",
    "seeds": "B2/S",
    "lifewithoutdeath": "B3/S012345678",
    "34life": "B34/S34",
    "2x2": "B36/S125",
    "diamoeba": "B35678/S5678",
    "maze": "B3/S12345",
    "morley": "B368/S245",
    "move": "B368/S245",
    "replicator": "B1357/S1357",
    "drylife": "B37/S23",
    "pedestrianlife": "B38/S23",
    "tlife": "B3/S2-i34q",
    "antilife": "B0123478/S01234678",
    "justfriends": "B2-a/S12",
    "briansbrain": "/2/3",
    "starwars": "345/2/4",
}

# The syntax below is for text in lower case with no spaces. With no B or S, survival comes first.
_LIST = r"(?:[0-9][^bs/]*)?"
_SPELLINGS = [
    rf"b(?P<birth>{_LIST})(?:(?:/s?|s)(?P<survival>{_LIST}))?",
    rf"s(?P<survival>{_LIST})(?:(?:/b?|b)(?P<birth>{_LIST}))?",
    rf"(?P<birth>{_LIST})/s(?P<survival>{_LIST})",
    rf"(?P<survival>{_LIST})/b?(?P<birth>{_LIST})",
]
_NEIGHBOURHOODS = {"": "Moore", "V": "von Neumann", "H": "hexagonal"}


def parse(text: str) -> tuple[bytes, int]:
    """The table and the number of states. `text` has no spaces."""
    if not text:
        raise RuleError("the rule is empty: expected one like B3/S23")
    rule = text.lower()
    rule = _NAMES.get("".join(filter(str.isalnum, rule)), rule).lower()
    if rule.startswith("map"):
        data, states = _map.split(text[3:])
        return _with_states(_map.parse(data, generations=states is not None), states)
    if rule[0] == "w" and rule[1:].isdigit():
        return _parse_wolfram(rule[1:]), 2
    if rule[0] == "r" and re.match(r"r[0-9]+,", rule):
        raise RuleError("Larger than Life rules are not supported")
    if rule.endswith("investigator") or (rule[:3].isalpha() and rule not in ("bsv", "bsh", "sbv", "sbh")):
        raise RuleError("no rule has this name, and rule tables are not supported; expected one like B3/S23")

    suffix = rule[-1].upper() if rule[-1] in "vh" else ""
    lists, states = _split_states(rule[:-1] if suffix else rule)
    return _with_states(_parse_lists(lists, suffix), states)


def _split_states(rule: str) -> tuple[str, str | None]:
    """The birth and survival lists, and the number of states if this is a Generations rule."""
    if rule.startswith("g") and (match := re.fullmatch(r"g([0-9]+)(b.*)", rule)):
        return match[2], match[1]
    if rule.count("/") == 2 and (match := re.fullmatch(r"(.*)/[cg]?([0-9]+)", rule)):
        return match[1], match[2]
    return rule, None


def _with_states(table: bytes, digits: str | None) -> tuple[bytes, int]:
    if digits is None:
        return table, 2
    states = _small_number(digits)
    if states is None or not 2 <= states <= _MAX_STATES:
        raise RuleError(f"a Generations rule has 2 to {_MAX_STATES} states, not {quoted(digits)}")
    if table[0]:
        raise RuleError("a Generations rule cannot have B0 (birth with no neighbours)")
    return table, states


def _parse_wolfram(digits: str) -> bytes:
    number = _small_number(digits)
    if number is None or number > 254 or number % 2:
        raise RuleError("a Wolfram rule has an even number from 0 to 254")
    return wolfram_table(number)


def _small_number(digits: str) -> int | None:
    match = re.fullmatch(r"0*([0-9]{1,3})", digits)
    return int(match[1]) if match else None


def _parse_lists(lists: str, suffix: str) -> bytes:
    has_letters = not set(lists).isdisjoint(_hensel.LETTERS + "-")
    if has_letters:
        lists = lists.replace("_", "/")
    if stray := lists.lstrip("bs0123456789/-" + _hensel.LETTERS):
        raise RuleError(f"unexpected {quoted(stray[0])}; expected a rule like B3/S23")
    birth, survival = _split_lists(lists)

    most = COUNTED_CELLS[suffix].bit_count()
    for count in range(most + 1, 10):
        if str(count) in lists:
            where = f" in the {_NEIGHBOURHOODS[suffix]} neighbourhood ({suffix})" if suffix else ""
            raise RuleError(f"a cell has {most} neighbours{where}, so {count} cannot be a count")
    if not has_letters:
        return totalistic_table(set(map(int, birth)), set(map(int, survival)), suffix)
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
