"""Reading the text of a rule."""

import re

from hashlife._errors import RuleError
from hashlife._text import quoted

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

# The syntax below is for text in lower case with no spaces. With no letters, survival comes first.
_TOTALISTIC_SPELLINGS = [
    r"b(?P<birth>[0-9]*)(?:(?:/s?|s)(?P<survival>[0-9]*))?",
    r"s(?P<survival>[0-9]*)(?:(?:/b?|b)(?P<birth>[0-9]*))?",
    r"(?P<birth>[0-9]*)/s(?P<survival>[0-9]*)",
    r"(?P<survival>[0-9]*)/b?(?P<birth>[0-9]*)",
]

_HENSEL_LIST = r"(?:[0-8][-aceijknqrtwyz]*)*"
_UNSUPPORTED_FAMILIES = {
    "MAP rules": r"map[a-z0-9+/=]{6,}",
    "Wolfram rules": r"w[0-9]+",
    "Larger than Life rules": r"r[0-9]+,c[0-9]+,.*",
    "Generations rules": rf"(?:[bs]?{_HENSEL_LIST}/){{2}}[cg]?[0-9]+[vh]?|g[0-9]+b.*",
    "von Neumann neighbourhoods": r"[bs0-9/]+v",
    "hexagonal neighbourhoods": r"[bs0-9/]+h",
    "isotropic non-totalistic rules": rf"(?=.*[0-8][-aceijknqrtwyz])(?:[bs]|[/_][bs]?|){_HENSEL_LIST}"
    rf"(?:(?:[/_][bs]?|[bs]){_HENSEL_LIST})?",
}


def parse_counts(text: str) -> tuple[set[int], set[int]]:
    """The neighbour counts that give birth, and those that give survival. Raises RuleError."""
    rule, _, grid = "".join(text.lower().split()).partition(":")
    if not rule:
        raise RuleError("the rule is empty: expected one like B3/S23")
    rule = _NAMES.get(re.sub(r"[\W_]", "", rule), rule).lower()
    birth, survival = _parse_totalistic(rule, text)
    _require_unbounded(grid, text)
    return birth, survival


def _parse_totalistic(rule: str, text: str) -> tuple[set[int], set[int]]:
    for spelling in _TOTALISTIC_SPELLINGS:
        if match := re.fullmatch(spelling, rule):
            if "9" in rule:
                raise RuleError(f"rule {quoted(text)}: a cell has 8 neighbours, so 9 cannot be a count")
            return set(map(int, match["birth"] or "")), set(map(int, match["survival"] or ""))
    raise RuleError(f"rule {quoted(text)}: {_diagnose(rule)}")


def _diagnose(rule: str) -> str:
    """Why this is not a totalistic rule."""
    for family, syntax in _UNSUPPORTED_FAMILIES.items():
        if re.fullmatch(syntax, rule):
            return f"{family} are not supported"
    if re.match(r"[a-z]{3}", rule):
        return "no rule has this name, and rule tables are not supported; expected one like B3/S23"
    if stray := re.search(r"[^bs0-9/]", rule):
        return f"unexpected {quoted(stray[0])}; expected a rule like B3/S23"
    if rule.isdigit():
        return "digits alone could mean birth or survival; expected a rule like B3/S23"
    return "expected one list of birth counts and one of survival counts, like B3/S23"


def _require_unbounded(grid: str, text: str) -> None:
    if re.fullmatch(r"(?:[pt](?:0+(?:,0+)?)?)?", grid):  # a side of 0 is unlimited
        return
    if re.fullmatch(r"[ptkcs][0-9,*+-]*", grid):
        raise RuleError(f"rule {quoted(text)}: bounded grids are not supported")
    raise RuleError(f"rule {quoted(text)}: {quoted(text.partition(':')[2])} after the colon is not a grid")
