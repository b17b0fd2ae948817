"""Finding the few lines that matter in a long text, and saying where a fault is.

A text here is UTF-8 bytes with "\\n" line ends. It may be many megabytes long, so it is never split into
lines: searching for one byte runs at the speed of memory.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from hashlife._support.errors import HashlifeError, LimitError
from hashlife._support.limits import MAX_COMMENT_LINES
from hashlife._support.text import printable, quoted

WORD = rb"[A-NP-WYZa-np-z][Oo]*+[A-NP-WYZa-np-z]"
"""Tells prose from a row of cells: two letters together that are not marks for a live cell."""

_EXCERPT_BYTES = 256
_Item = TypeVar("_Item")


class Line(NamedTuple):
    """The line text[start:end], without its line end."""

    text: bytes
    start: int
    end: int

    @property
    def content(self) -> bytes:
        return self.text[self.start : self.end]

    @property
    def excerpt(self) -> str:
        """The start of the line in quotes, for an error message."""
        start = min(skip_blanks(self.text, self.start), self.end)
        return quoted(
            self.text[start : min(start + _EXCERPT_BYTES, self.end)].decode(errors="ignore").rstrip()
        )

    @property
    def is_remark(self) -> bool:
        return self.starts_with(b"#")

    def starts_with(self, mark: bytes) -> bool:
        """Whether the line starts with this mark, after any indentation."""
        return self.text.startswith(mark, skip_blanks(self.text, self.start), self.end)

    def match(self, expression: bytes) -> re.Match[bytes] | None:
        """The match at the start of the line, which is not copied."""
        return re.compile(expression).match(self.text, self.start, self.end)

    def __str__(self) -> str:
        """The line's place, for an error message. Counting takes a pass over the text."""
        number = self.text.count(b"\n", 0, self.start) + 1
        return f"line {number}"


def line_at(text: bytes, position: int) -> Line:
    """The line that has this position in it, or that ends there."""
    end = text.find(b"\n", position)
    return Line(text, text.rfind(b"\n", 0, position) + 1, len(text) if end < 0 else end)


def lines_with(text: bytes, byte: bytes, start: int = 0, end: int | None = None) -> Iterator[Line]:
    """Each line that has `byte` within text[start:end]. The byte must be one that rows of cells lack."""
    count = 0
    while (position := text.find(byte, start, end)) >= 0:
        check_comment_count(count := count + 1)
        line = line_at(text, position)
        yield line
        start = line.end


def stretch_with(text: bytes, byte: bytes) -> tuple[int, int]:
    """The start of the first line with this byte and the end of the last. Only that need be searched."""
    last = text.rfind(byte)
    return (0, 0) if last < 0 else (line_at(text, text.find(byte)).start, line_at(text, last).end)


def lines_starting(text: bytes, byte: bytes, expression: bytes) -> Iterator[Line]:
    """Each line that starts with the expression, after any indentation. Its first byte must be `byte`."""
    position, end = stretch_with(text, byte)
    while position < end and (match := re.compile(expression).search(text, position, end)):
        line = line_at(text, match.start())
        if skip_blanks(text, line.start) == match.start():
            yield line
        position = line.end


def has_only_remarks(text: bytes) -> bool:
    """Whether each line is blank or starts with "#", other than the "#L" that holds MCell's cells."""
    return not text or re.fullmatch(rb"(?>\s*+#(?!L[ \t]).*+)*+\s*+", text) is not None


def within_comment_limit(comments: Iterable[_Item]) -> Iterator[_Item]:
    """The same items, with a LimitError once there are more than a file may have comments."""
    for count, comment in enumerate(comments, 1):
        check_comment_count(count)
        yield comment


def check_comment_count(count: int) -> None:
    if count > MAX_COMMENT_LINES:
        raise LimitError(f"a pattern file can have at most {MAX_COMMENT_LINES:,} lines of comments and notes")


def skip_blanks(text: bytes, position: int = 0) -> int:
    """The place of the next byte that is not white space, or the end."""
    blanks = re.compile(rb"\s*").match(text, position)
    assert blanks is not None
    return blanks.end()


@contextmanager
def located(place: str | Line | None) -> Iterator[None]:
    """A context that puts a file's name or a line's number in front of any HashlifeError."""
    try:
        yield
    except HashlifeError as error:
        if place is not None:
            error.args = (f"{printable(str(place))}: {error}",)
        raise
