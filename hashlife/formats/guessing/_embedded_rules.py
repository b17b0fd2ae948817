"""The rule files within a text: after an RLE's "!", in a code block of their own, or in macrocell's comments.

They are cut out before anything looks for patterns, which their tables, icons and examples can resemble.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from hashlife._support.text import quoted
from hashlife.formats.scanning._lines import line_at, within_comment_limit
from hashlife.rules import RuleText
from hashlife.rules._places import file_stem

_TAG = rb"(?i:\[code(?:=[^\]\n]{0,80})?\]|```)"
_TOP = (
    rb"(?m)^(?:(?P<margin>#> |[ \t>]*+)|(?![ \t]*+[#!])[^\n]*?%s[ \t]*+)(?P<top>@RULE)[ \t]++(?P<name>\S++)"
    % _TAG
)
_SECTION = rb"(?m)^[ \t>]*+@(?:TABLE|TREE|COLORS|NAMES|ICONS)\b"
_MARKUP = rb"""(?xmi) ^[ \t>]*+ (?: ~~~ | Code:[ ]Select[ ]all )
                    | ^(?![ \t>]*+[\#"]) [^\n]*? (?P<tag> \[/?code[\]=] | ``` )   # in no comment or icon
"""
_PATTERN_TOP = rb"""(?xmi) ^[ \t>]*+ (?: x [ \t]*+ = [ \t]*+ [-+]?\d++ [ \t,;]*+ y [ \t]*+ =
                                       | \[M2\] | \#MCell[ ]\d | \#Life[ ]1\.0 | !Name: )
"""
_STATE_NAMES = rb"(?m)^@NAMES$(?>\n(?:\d.*+)?)++"
_RLE_COMMENT = rb"[ \t>]*+#(?:CXRLE|[CNOcr])(?:[ \t]|$)"


class _Embedded(NamedTuple):
    name: str
    text: RuleText
    follows_pattern: bool


class EmbeddedRules:
    """The rules in a text. `rest` has empty lines in their place, and `names` lists them for a message."""

    def __init__(self, text: bytes, lines_above: int) -> None:
        self._by_file: dict[str, list[_Embedded]] = {}
        self._unused: dict[int, str] = {}
        pieces: list[bytes] = []
        position, line = 0, lines_above + 1
        for top, end in _extents(_with_plain_names(text)):
            start = top.start("top" if top["margin"] is None else "margin")
            above, lines = text[position:start], text[start:end]
            line += above.count(b"\n")
            name, body = top["name"].decode(errors="replace"), _without_margin(lines, top["margin"] or b"")
            rule = _Embedded(
                name, RuleText(body.decode(), "the embedded rule", line), _ends_in_pattern(above)
            )
            self._by_file.setdefault(f"{file_stem(name)}.rule", []).append(rule)
            self._unused[line] = name
            pieces += above, b"\n" * lines.count(b"\n")
            position, line = end, line + lines.count(b"\n")
        self.rest = b"".join([*pieces, text[position:]])
        self.names = quoted(", ".join(self._unused.values()))

    def __bool__(self) -> bool:
        return bool(self._by_file)

    def read(self, line: int, file_name: str) -> RuleText | None:
        """The rule of this name for the pattern at a line: its own, or else the nearest above or below."""
        rules = self._by_file.get(file_name)
        if not rules:
            return None
        below = bisect(rules, line, key=lambda rule: rule.text.first_line)
        is_own = below < len(rules) and rules[below].follows_pattern
        text = rules[below if is_own else max(below - 1, 0)].text
        self._unused.pop(text.first_line, None)
        return text

    def left_out(self) -> Iterator[str]:
        """A message about the rules that were never read, if there are any."""
        for line, name in self._unused.items():
            more = f" and {len(self._unused) - 1:,} more were" if len(self._unused) > 1 else " was"
            yield f"line {line}: the embedded rule {quoted(name)}{more} not used, and so left out"
            return


def is_one_rule(text: bytes) -> bool:
    """Whether all of a text would be read as one rule, with no part of it taken for markup or a pattern."""
    return [end for _, end in _extents(_with_plain_names(text))] == [len(text)]


def _with_plain_names(text: bytes) -> bytes:
    """The text with no tag in the name of a state. But in a post, a tag there may end a code block."""
    names = re.search(_STATE_NAMES, text)
    if names and re.search(rb"[\[`]", names[0]) and not re.search(_MARKUP, text[: names.start()]):
        return text[: names.start()] + re.sub(rb"[\[`]", b" ", names[0]) + text[names.end() :]
    return text


def _extents(text: bytes) -> Iterator[tuple[re.Match[bytes], int]]:
    """The first line of each rule, and where it ends."""
    tops = list(within_comment_limit(re.compile(_TOP).finditer(text, line_at(text, text.find(b"@")).start)))
    for top, following in zip_longest(tops, tops[1:]):
        yield top, _end(text, top, following.start() if following else len(text))


def _end(text: bytes, top: re.Match[bytes], limit: int) -> int:
    """Where a rule ends: with its quoting or code block, or at a pattern that is below all its sections."""
    if marks := (top["margin"] or b"").rstrip():
        unmarked = re.compile(rb"(?m)^(?!%s)" % re.escape(marks)).search(text, top.end(), limit)
        limit = unmarked.start() if unmarked else limit
        if marks.startswith(b"#"):
            return limit
    sections = re.compile(_SECTION)
    first = sections.search(text, top.end(), limit)
    if first is None:  # it was cut short, or is only words about a rule
        return min(line_at(text, top.end()).end, limit)
    if markup := re.compile(_MARKUP).search(text, first.end(), limit):
        limit = markup.start("tag" if markup["tag"] else 0)
    last = max(section.end() for section in sections.finditer(text, first.start(), limit))
    if pattern := re.compile(_PATTERN_TOP).search(text, last, limit):
        limit = pattern.start()
        while (above := line_at(text, limit - 1)).match(_RLE_COMMENT):
            limit = above.start
    return limit


def _without_margin(lines: bytes, margin: bytes) -> bytes:
    """The lines with no indentation or quoting. An empty line may lack the margin's last blank."""
    if margin.startswith(b"#"):
        lines = lines.replace(b"\n#>+", b"")  # see `_macrocell.embed`
    return re.sub(rb"(?m)^%s?" % re.escape(margin), b"", lines) if margin else lines


def _ends_in_pattern(above: bytes) -> bool:
    """Whether the text above a rule has an RLE's "!", with no tag of a code block below it."""
    _, bang, notes = above.rpartition(b"!")
    return bool(bang) and not re.search(_TAG + rb"|~~~|Code: Select all", notes)
