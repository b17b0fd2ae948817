"""Splitting a text of apgcodes, one to a line."""

import re
from collections.abc import Iterator

from hashlife.formats.apgcodes import _reading as apgcodes
from hashlife.formats.guessing._span import Span, refuse
from hashlife.formats.scanning._lines import stretch_with

# A census puts a count after each code, and perhaps quotes round both.
_LISTED_CODE = rb"(?<![^\s,;\"'])%s(?![^\s,;:\"'])" % apgcodes.CODE
_BULLET_OR_LABEL = rb"[ \t]*+(?:[-*]|\d++[.),]?|[^#:\n]++:)"  # "-", "12." or "Rare oscillator detected:"
_LISTING_LINE = rb"(?m)^(?:%s)?[ \t\"']*+%s" % (_BULLET_OR_LABEL, _LISTED_CODE)
_LONE_CODE = rb"(?m)^[ \t]*+%s[ \t]*+$" % apgcodes.CODE
_ENTRY_LINE = rb"(?m)^[ \t]*+(?!\"?apgcode\b)[^#\s].*+"  # neither a comment nor the headings of a census

# What a program says between its results. A name where a code should be is none, and nor is a mistyped code.
_MESSAGE = rb"""(?x) (?! .*? \b (?i:x[spq]) \d ) [ \t]*+ (?:
      @[A-Z] | [-=*]{3,}+ [ \t]*+ $                           # a heading or a ruler
    | .*? : | .*? [a-z] [.!]++ [ \t]*+ $                      # Rule: B3/S23    Search complete.
    | (?= .*? [a-z]{2} ) (?= .*? [\d_] ) \S++ [ \t]++ \S      # 1000 soups completed
    )"""


def listed_apgcodes(text: bytes) -> Iterator[Span] | None:
    """The spans in a list of apgcodes, or None if no line lists one.

    Any other line that is no comment and no program's message gets a span that is refused.
    """
    return _listed(text) if b"_" in text and re.search(_LISTING_LINE, text) else None


def _listed(text: bytes) -> Iterator[Span]:
    for line in re.finditer(_ENTRY_LINE, text):
        if re.match(_LISTING_LINE, line[0]):
            for code in re.compile(_LISTED_CODE).finditer(text, *line.span()):
                yield Span(*code.span(), code.start(), apgcodes.read)
        elif not re.match(_MESSAGE, line[0]):
            yield Span(*line.span(), line.start(), refuse)


def lone_apgcodes(text: bytes) -> Iterator[Span]:
    """The apgcodes that have a line to themselves, among other things."""
    if b"_" in text:
        for code in re.compile(_LONE_CODE).finditer(text, *stretch_with(text, b"_")):
            yield Span(*code.span(), code.start(), apgcodes.read)
