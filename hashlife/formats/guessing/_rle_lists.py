"""Splitting a text of several RLE patterns, as search programs print them. Each may lack a header."""

import re
from collections.abc import Iterator
from functools import partial

from hashlife.formats.codecs import _rle
from hashlife.formats.codecs._rle_header import find_broken_header, find_header
from hashlife.formats.guessing._span import Span
from hashlife.formats.scanning._lines import has_only_remarks, line_at, lines_with, skip_blanks

# Joining files that lack a last line end puts a header straight after a "!".
_HEADER = rb"(?im)(?:^|(?<=!))[ \t]*+x[ \t]*+=[ \t]*+[^\s,;y]++[ \t,;]*+y[ \t]*+(?:=|$)"

# The first line of a body with no header. Words must not pass for one, but one with a slip in it should.
_BODY = rb"""(?: [^#:!\n]*+ : )? [ \t,;]*+ (?P<body>    # perhaps after a label
      (?=[\db$]*+o) [\dbo$]++ !                           # 3o!
    | (?=[\db$]*+o) (?=[bo$]*+\d) [\dbo$]++ [ \t]*+ $     # 24bo, and more on the next line
    | (?=[\db.$]*+[o-zA-X]) (?=[\db.o-zA-X]*+\$)          # a live cell and a row's end, and then
      [\db.$o-zA-X]++ (?: [^\s!]*+ ! | [\db.$o-zA-X \t]*+ (?:!|$) )
    )"""

# The rest of the line with the "!", and any comments below that are plainly not the top of the next pattern.
_NOTES = rb"(?:[^#\n].*+)?\n(?:(?>[ \t]*+#C(?!XRLE).*+\n)++(?=[ \t]*+\n|#CXRLE|#N))?"
_GAP = rb"\n[ \t]*+\n"


def rle_patterns(text: bytes) -> Iterator[Span]:
    """The spans in a text that has a header or starts with a body. The first header's comes first."""
    header = find_header(text) or find_broken_header(text)
    if header is None:
        yield from _spans_from(text, skip_blanks(text))
    else:
        yield from _spans_from(text, header.start)
        if not has_only_remarks(above := text[: header.start]):
            yield from patterns_among_words(above)


def patterns_among_words(text: bytes) -> Iterator[Span]:
    """The spans of the bodies and pictures in a text that has no header. The first body's comes first."""
    first = _next_body(text, 0, len(text))
    yield from _spans_from(text, first)
    yield from _pictures(text, 0, first)


def _spans_from(text: bytes, place: int) -> Iterator[Span]:
    """The span of the pattern that begins at `place`, with all that is above it, and of each later one."""
    start = next_header = 0
    while place < len(text):
        if next_header <= place:
            next_header = _next_header(text, place + 1)
        body_end = _body_end(text, place, next_header)
        gap = _gap_below_bare_rows(text, place, body_end) if start else None
        body_end = gap or body_end
        following = _next_body(text, body_end, next_header)
        end = gap or (following if following == len(text) else _notes_end(text, body_end, following))
        yield Span(start, end, place, partial(_rle.read, bare_body_start=place - start))
        yield from _pictures(text, body_end, following)
        start, place = end, following


def _pictures(text: bytes, start: int, end: int) -> Iterator[Span]:
    """The spans of the pictures in text[start:end]."""
    if skip_blanks(text, start) < end:
        from hashlife.formats.guessing._pictures import pictures_among_words

        yield from (picture.moved(start) for picture in pictures_among_words(text[start:end]))


def _next_header(text: bytes, start: int) -> int:
    """Where the next header is, or else the end of the text."""
    for line in lines_with(text, b"=", start):
        header = re.compile(_HEADER).search(text, max(start, line.start), line.end)
        if header and not line.is_remark:
            return header.start()
    return len(text)


def _next_body(text: bytes, start: int, end: int) -> int:
    """Where the next body with no header is, at `start` or at the start of a line; or else `end`."""
    if skip_blanks(text, start) >= end:
        return end
    body = re.compile(b"(?xm)" + _BODY).match(text, start, end)
    body = body or re.compile(b"(?xm)^" + _BODY).search(text, start, end)
    return body.start("body") if body else end


def _body_end(text: bytes, place: int, next_header: int) -> int:
    """Where a pattern ends: after its "!", or if it has none, above the comments of the next."""
    for line in lines_with(text, b"!", place, next_header):
        start = max(place, line.start)
        bang = text.index(b"!", start)
        if text.find(b"#", start, bang) < 0:
            return bang + 1
    end = next_header
    while end < len(text) and (above := line_at(text, end - 1)).is_remark and above.start > place:
        end = above.start
    return end


def _gap_below_bare_rows(text: bytes, place: int, body_end: int) -> int | None:
    """The first empty line in a pattern with no header and no "!", as LLS prints its later generations."""
    if text.endswith(b"!", place, body_end) or re.compile(_HEADER).match(text, place):
        return None
    gap = re.compile(_GAP).search(text, place, body_end)
    return gap and gap.start() + 1


def _notes_end(text: bytes, body_end: int, following: int) -> int:
    """Where the notes below a pattern give way to the comments above the one that follows."""
    notes = re.compile(_NOTES).match(text, body_end)
    return notes.end() if notes and notes.end() <= following else body_end
