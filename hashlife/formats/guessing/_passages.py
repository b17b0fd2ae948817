"""Cutting a text into passages: at the markup of forums, chats and e-mail, and at the titles of formats."""

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Literal, NamedTuple

from hashlife.formats.codecs._rle_header import find_header
from hashlife.formats.scanning._lines import (
    Line,
    has_only_remarks,
    line_at,
    lines_starting,
    lines_with,
    skip_blanks,
    within_comment_limit,
)
from hashlife.formats.scanning._remarks import PLAINTEXT_NAME


class Passage(NamedTuple):
    """A part of a text, with no markup left in it."""

    text: bytes
    lines_above: int
    kind: Literal["whole text", "code block", "part", "prose"]
    """The first two should hold a pattern. A part is what a title cut off, and prose lies round a block."""


class _Markup(NamedTuple):
    """One way to mark a code block. Only lines with `rare_byte` are searched for its tags."""

    rare_byte: bytes
    opening: bytes
    closing: bytes


_FENCE_LANGUAGE = rb"[ \t]*+(?![OoX]+[ \t]*$)[A-Za-z][A-Za-z\d+-]*+[ \t]*+$"  # a lone word, and not a row
_FORUM_LABEL = rb"[ \t]*+Code: Select all"  # copied along with a phpBB code box, which lasts until the next
_MARKUPS = (
    _Markup(b"[", rb"(?i)\[code(?:=[^\]]{0,80})?\]", rb"(?i)\[/code\]"),
    _Markup(b"`", rb"```++(?:%s)?" % _FENCE_LANGUAGE, rb"```++"),
    _Markup(b"~", rb"(?m)^[ \t>]*~~~++[ \t]*+[\w+-]*+[ \t]*+$", rb"(?m)^[ \t>]*~~~"),
    _Markup(b":", rb"(?im)^%s" % _FORUM_LABEL, rb"(?im)^(?=%s)" % _FORUM_LABEL),
)
_HASHES_THEN_TAG = rb"(?i)[ \t]*+#[#.]++(?:\[/code\]|```)"  # a picture's last row, and not a comment

_QUOTING = rb"(?m)^(?>[ \t]*+>)++ ?"
_UNQUOTED_LINE = rb"(?m)^[ \t]*+[^>\s].*+"
_IN_BACKTICKS = rb"(\s*+)`([^`]++)`\s*+"

_TITLES = {b"[": rb"\[[Mm]2\]", b"#": rb"#(?i:MCell|Life[ \t]*+1\.0)"}
# RLE and plaintext have no title, so below a titled file they are known by a header or a name.
_UNTITLED_TOPS = {b"=": rb"(?i)[ \t]*+x[ \t]*+=[ \t]*+\d", b"!": PLAINTEXT_NAME}


def find_passages(text: bytes) -> Iterator[Passage]:
    """The passages of a text, starting with the one most likely to be meant."""
    for part in _blocks_then_prose(_unquoted(text)):
        for passage in _without_quoting(part):
            yield from _cut_at_titles(passage)


# Code blocks


def _blocks_then_prose(text: bytes) -> list[Passage]:
    """The code blocks, and then what lies round them. Blocks below an RLE header are only its notes."""
    parts = []
    position = lines_above = 0
    for opening, markup in _openings(text):
        if opening.start() < position:
            continue
        closing = next(_tags(text, markup.rare_byte, markup.closing, opening.end(), (b"#",)), None)
        end, after = closing.span() if closing else (len(text), len(text))
        prose, block = text[position : opening.start()], text[opening.end() : end]
        parts.append(Passage(prose, lines_above, "prose"))
        lines_above += prose.count(b"\n")
        parts.append(Passage(block, lines_above, "code block"))
        lines_above += block.count(b"\n")
        position = after
    if not parts:
        return [Passage(text, 0, "whole text")]
    parts.append(Passage(text[position:], lines_above, "prose"))
    return parts if find_header(parts[0].text) else sorted(parts, key=lambda part: part.kind == "prose")


def _openings(text: bytes) -> list[tuple[re.Match[bytes], _Markup]]:
    """Each tag that could open a code block, in order."""
    found = (
        (tag, markup)
        for markup in _MARKUPS
        for tag in _tags(text, markup.rare_byte, markup.opening, 0, (b"#", b"!"))
    )
    return sorted(within_comment_limit(found), key=lambda opening: opening[0].start())


def _tags(
    text: bytes, rare_byte: bytes, tag: bytes, start: int, comment_marks: tuple[bytes, ...]
) -> Iterator[re.Match[bytes]]:
    """Where a tag occurs from `start` on, other than in a pattern's own comments."""
    for line in lines_with(text, rare_byte, start):
        if not _is_comment(line, comment_marks):
            yield from re.compile(tag).finditer(text, max(start, line.start), line.end)


def _is_comment(line: Line, marks: tuple[bytes, ...]) -> bool:
    return any(map(line.starts_with, marks)) and not line.match(_HASHES_THEN_TAG)


# Quoting


def _without_quoting(passage: Passage) -> Iterator[Passage]:
    """The passage with no ">" or backticks round its pattern. A reply's own RLE comes first."""
    text = _unquoted(passage.text)
    if b"`" in text and (inline := re.fullmatch(_IN_BACKTICKS, text)):
        text = inline[1] + inline[2]
    if b">" not in text or not any(line.starts_with(b">") for line in lines_with(text, b"=")):
        yield passage._replace(text=text)
    elif find_header(text):
        quotation = re.sub(_QUOTING, b"", re.sub(_UNQUOTED_LINE, b"", text))
        yield passage._replace(text=text)
        yield passage._replace(text=quotation, kind="prose")
    else:
        unquoted = re.sub(_QUOTING, b"", text)
        yield passage._replace(text=unquoted if find_header(unquoted) else text)


def _unquoted(text: bytes) -> bytes:
    """The text without its ">" marks, if every line has one."""
    if text.startswith(b">", skip_blanks(text)) and not re.search(_UNQUOTED_LINE, text):
        return re.sub(_QUOTING, b"", text)
    return text


# Titles


def _cut_at_titles(passage: Passage) -> Iterator[Passage]:
    """The passage, cut wherever one of several joined files begins below anything but comments."""
    text, lines_above, kind = passage
    start = 0
    for top in _tops_of_files(text):
        above = text[start:top]
        if not has_only_remarks(above):
            yield Passage(above, lines_above, "prose" if kind == "prose" else "part")
            start, lines_above = top, lines_above + above.count(b"\n")
    yield Passage(text[start:], lines_above, kind)


def _tops_of_files(text: bytes) -> Iterator[int]:
    """Where each macrocell, MCell or Life file begins, and any RLE or plaintext that follows one."""
    titles = chain(*(lines_starting(text, rare_byte, title) for rare_byte, title in _TITLES.items()))
    starts = sorted(title.start for title in within_comment_limit(titles))
    for start, end in pairwise([*starts, len(text)]):
        yield start
        tops = [
            line.start
            for rare_byte, top in _UNTITLED_TOPS.items()
            for line in lines_with(text, rare_byte, start, end)
            if line.match(top)
        ]
        if tops:
            yield _above_rle_comments(text, min(tops))


def _above_rle_comments(text: bytes, position: int) -> int:
    """The start of the comments that end at `position`. There must be another line above them."""
    while (above := line_at(text, position - 1)).match(rb"#(?:[CNOcr]|R |[ \t]|$)"):
        position = above.start
    return position
