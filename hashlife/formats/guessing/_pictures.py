"""Finding pictures among words, as in a lexicon or a letter, and splitting joined plaintext files."""

import re
from collections.abc import Iterator

from hashlife.formats.codecs import _picture, _plaintext
from hashlife.formats.guessing._span import Span
from hashlife.formats.scanning._lines import (
    WORD,
    Line,
    line_at,
    lines_with,
    skip_blanks,
    within_comment_limit,
)
from hashlife.formats.scanning._remarks import PLAINTEXT_NAME

_ROW = rb"[ \t]*+[.Oo*X#][.Oo*X# \t]*+$"
_ROWS = rb"(?m)^%s(?>\n(?>[ \t]*+\n)*+%s)*+" % (_ROW, _ROW)  # an empty line between two rows is a row too

# Prose has lines of these marks too: "...", "* * *", "#####", a lone "o".
_TELLING_ROWS = rb"""(?xm)
      \.[Oo*X\#] | [Oo*X\#]\.                             # a dead cell beside a live one
    | [Oo] \s*+ [Oo] \s*+ [Oo]                            # three live cells, in the usual mark
    | ^ \t [ \t]*+ [*X]{3}                                # an indented row
    | [*X\#]{2} [ \t]*+ \n [ \t]*+ [.*X\#] | [.*X\#] [ \t]*+ \n [ \t]*+ [*X\#]{2}   # one row below another
"""
_RULER = rb"[ \t]*+(?:\*{3,}+|#{3,}+)[ \t]*+"


def plaintext_patterns(text: bytes) -> Iterator[Span]:
    """The spans in plaintext. A second "!Name:" below some rows begins another."""
    start, last_name = 0, None
    for line in lines_with(text, b"!"):
        if line.match(PLAINTEXT_NAME):
            if last_name and re.compile(rb"(?m)^" + _ROW).search(text, last_name.end, line.start):
                yield Span(start, line.start, skip_blanks(text, start), _plaintext.read)
                start = line.start
            last_name = line
    yield Span(start, len(text), skip_blanks(text, start), _plaintext.read)


def pictures_among_words(text: bytes) -> Iterator[Span]:
    """The span of each picture.

    A line beside it that may be meant as a row goes into the span, so that it is refused and not passed over.
    """
    for rows in within_comment_limit(re.finditer(_ROWS, text)):
        start, end = _without_rulers(text, *rows.span())
        if not re.compile(_TELLING_ROWS).search(text, start, end):
            continue
        live = bytes(mark for mark in b"Oo*X#" if text.find(mark, start, end) >= 0)
        above, below = _line_above(text, rows.start()), line_at(text, skip_blanks(text, rows.end()))
        if above and _may_be_a_row(above.content, live):
            start = above.start
        if below.start > rows.end() and _may_be_a_row(below.content, live):
            end = below.end
        yield Span(start, end, start, _picture.read_checked)


def _without_rulers(text: bytes, start: int, end: int) -> tuple[int, int]:
    """Where the rows are, less a line of "*" or "#" above or below a picture that is drawn with "O"."""
    if re.compile(rb"[Oo]").search(text, start, end):
        while (first := line_at(text, skip_blanks(text, start))).match(_RULER + b"$"):
            start = first.end + 1
        while (last := _line_above(text, end)) and last.match(_RULER + b"$"):
            end = last.start
    return start, end


def _line_above(text: bytes, position: int) -> Line | None:
    """The last line before `position` that is not blank."""
    while position and text[position - 1 : position].isspace():
        position -= 1
    return line_at(text, position - 1) if position else None


def _may_be_a_row(line: bytes, live: bytes) -> bool:
    """Whether a line is a row with a slip in it, as "-O-" is, or with words on it, as "OOO the base" is."""
    has_live_mark = any(mark in line for mark in b"O" + live)
    if not re.search(WORD, line) and line.isascii():
        return has_live_mark or line.lstrip().startswith(b".") or b".." in line
    first, last = line.split(maxsplit=1)[0], line.rsplit(maxsplit=1)[-1]
    return not first.strip(b"." + live) or (not last.strip(b"." + live) and bool(last.strip(b".")))
