"""The header line of RLE: `x = 3, y = 3, rule = B3/S23`."""

import re
from itertools import chain
from typing import NamedTuple

from hashlife._support.errors import FormatError, LimitError
from hashlife._support.limits import MAX_HEADER_BYTES
from hashlife._support.numbers import from_decimal
from hashlife._support.text import quoted
from hashlife.formats.assembling._states import WIDE_RULE, NamedRule
from hashlife.formats.scanning._lines import Line, lines_with, located

_START = rb"(?i)[ \t]*x[ \t]*="
_SIZE = _START + rb"[ \t]*+([-+]?\d++)[ \t,;]*+y[ \t]*+=[ \t]*+([-+]?\d++)"
_KEY = rb"[\s,;]*([A-Za-z]\w*)\s*=\s*"
_UNLABELLED_RULE = rb"(?i)[^#$!]*\brule\b|[bs]?\d*+/[bs]?\d"
_ROW_START = rb"[\d ]*+[bo][\dbo ]*+|(?=\S*\.)(?=\S*[A-X])(?>\d*+(?:\.|[p-y]?[A-X]))++\d*+ *+"
_WRAPPED_RULE = rb"(?i)\n[ \t]*+rule[ \t]*+=.*+"
_LABEL = rb"(?i)[ \t]*+(?:#C?|!)?[ \t]*+rule[ \t]*+[=:][ \t]*+(?=\w)"
_VALUE = rb"[^\s,;]*"

# A rule runs to the next blank, except where stopping there would quietly give another rule.
_RULE = rb"""(?x)
    [Rr]?\d++ (?= , ) (?> \S++ (?<=,) \s++ (?= [CMSBN\d] [^\s,$!=]*+ (?! [$!] | \s*+= ) ) )++
    \S*+ (?: \s++ : \S*+ )?                                                    # R2, C2, S2-3, B3, NN
  | [\w']+ (?: \s+ [A-Za-z'&]+ )+ (?: :\S+ | (?= [\s,] (?!\s*=) | $ ) )        # Life without Death
  | [^\s:]++ \s*+ : \s*+ [A-Za-z] [\d*+-]++ (?: \s*+ , \s*+ \d [\d*+-]*+ )?    # B3/S23: T30, 20
    (?= [\s;] | $ | , (?: \s | $ | \w++ \s*+ = ) )
  | \S* (?: \s+ [/:|] \S*                                                      # B3 /S23
          | (?<=[/|]) \s+ [^\s$!=]+ (?= \s (?!\s*=) | $ )                      # B3/ S23
          | \s+ [BbSs] \d+ (?= [\s,] | $ )                                     # B3 S23
          | \s+ [HhVvLl] (?= [,:] | \s*$ ) \S*                                 # B2/S34 H
          | \s+ \d (?= , | \s*$ ) ,?                                           # B3/S2, 3
        )*
"""


class Header(NamedTuple):
    """What a header says, and where in the text the body begins."""

    rule: NamedRule | None
    body_start: int
    width: int = 0
    height: int = 0


def find_header(text: bytes) -> Line | None:
    """The first line that gives a width and a height."""
    return _first_line(text, _SIZE)


def find_broken_header(text: bytes) -> Line | None:
    """The first line that is meant as a header, be it well formed or not."""
    return _first_line(text, _START)


def has_header(text: bytes) -> bool:
    return find_broken_header(text) is not None


def read_header(text: bytes) -> Header | None:
    """What the header says, if there is one. The size given never clips the cells."""
    line = find_header(text)
    if line is None:
        if broken := find_broken_header(text):
            found = broken.excerpt
            raise FormatError(f"{broken}: expected a header like 'x = 3, y = 3, rule = B3/S23', not {found}")
        return None

    if wrapped := re.compile(_WRAPPED_RULE).match(text, line.end):
        line = line._replace(end=wrapped.end())

    rule = None
    size = re.compile(_SIZE).match(text, line.start, line.end)
    assert size is not None
    with located(line):
        width, height = (from_decimal(digits.decode()) for digits in size.groups())
    position = size.end()
    # The body may share the line, so it is the keys whose length is limited, and not the line.
    keys = line._replace(end=min(line.end, position + MAX_HEADER_BYTES))
    while key := re.compile(_KEY).match(text, position, line.end):
        is_rule = key[1].lower() == b"rule"
        if is_rule and (wide := re.compile(WIDE_RULE.encode()).match(text, key.end(), line.end)):
            keys = keys._replace(end=min(line.end, keys.end + len(wide[0])))  # it has a limit of its own
        position = _end_of(_RULE if is_rule else _VALUE, keys, min(key.end(), keys.end))
        if position == keys.end < line.end:
            raise LimitError(
                f"{line}: a header can have at most {MAX_HEADER_BYTES:,} characters after its size"
            )
        if is_rule:
            rule = _named(text[key.end() : position], line)
    position = _end_of(rb"[\s,;]*", line, position)
    rest = text[position : line.end]
    if rule is None and re.match(_UNLABELLED_RULE, rest):  # or Life would quietly run in its place
        raise FormatError(f"{line}: expected 'rule = ...', not {quoted(rest[:256].decode(errors='ignore'))}")
    return Header(rule, position if _is_body(rest) else line.end, width, height)


def leading_rule(words: str, line: Line) -> NamedRule:
    """The rule that some words on a line start with, read as it would be in a header."""
    rule = re.match(_RULE, words.strip()[:MAX_HEADER_BYTES].encode())
    assert rule is not None
    return _named(rule[0], line)


def labelled_rule(text: bytes) -> str | None:
    """The rule on a line such as "!Rule: B36/S23" or "rule = HighLife", which no format gives a meaning."""
    for line in chain(lines_with(text, b":"), lines_with(text, b"=")):
        if label := line.match(_LABEL):
            return leading_rule(text[label.end() : line.end].decode(), line).spelling
    return None


def _named(spelling: bytes, line: Line) -> NamedRule:
    """The rule that a match of `_RULE` spells, without the blanks that are no part of it."""
    words = spelling.decode(errors="ignore").rstrip(",;")
    return NamedRule(re.sub(r"\s*([/:|])\s*|(?<=,)\s+|\s+(?=[BbSs]\d)", r"\1", words), line)


def _is_body(rest_of_line: bytes) -> bool:
    """Whether cells follow the header on its line.

    Chat programs join lines, which leaves the body on the header's line.
    """
    if not rest_of_line or rest_of_line.startswith(b"#"):
        return False
    return b"$" in rest_of_line or b"!" in rest_of_line or re.fullmatch(_ROW_START, rest_of_line) is not None


def _first_line(text: bytes, expression: bytes) -> Line | None:
    return next((line for line in lines_with(text, b"=") if line.match(expression)), None)


def _end_of(expression: bytes, line: Line, position: int) -> int:
    match = re.compile(expression).match(line.text, position, line.end)
    assert match is not None
    return match.end()
