"""Name, author and comments: the "#" lines of RLE and macrocell, and the "Name:" lines of the others."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypedDict

from hashlife._support.errors import FormatError, LimitError
from hashlife._support.limits import MAX_NUMBER_DIGITS
from hashlife._support.numbers import from_decimal
from hashlife._support.text import quoted
from hashlife.formats.scanning._lines import Line, check_comment_count, lines_with, located
from hashlife.pattern import Pattern

PLAINTEXT_NAME = rb"(?i)[ \t]*+![ \t]*+name[ \t]*+:"

# The first letter of "#Note" is no tag, but that of "#rB3/S23" is.
_TAG = r"[A-Za-z](?![A-Za-z](?![\d/]))"
_LABEL = r"(?ai)(name|author)[ \t]*:"
_OTHER_REMARKS = 2  # such as the rule and the generation
_COMMENT_TAGS = ("C", "c", "D")

# These would end a file early, mark it as binary, or drive the terminal of whoever prints it.
_CONTROL_CHARACTERS = "[\x00-\x08\x0b-\x1f\x7f-\x9f]"


class Remark(NamedTuple):
    """A line such as "#N Glider": its tag, which may be empty, and the words after it."""

    line: Line
    tag: str
    words: str


class Description(TypedDict):
    """What a file says about its pattern in words, under the names that `Pattern` gives them."""

    name: str
    author: str
    comments: tuple[str, ...]


def find_remarks(text: bytes, start: int = 0, end: int | None = None) -> Iterator[Remark]:
    for line in lines_with(text, b"#", start, end):
        if line.is_remark:
            yield parse_remark(line)


def parse_remark(line: Line) -> Remark:
    content = line.content.decode().partition("#")[2]
    tag = content[0] if re.match(_TAG, content) else ""
    return Remark(line, tag, content.removeprefix(tag).removeprefix(" "))


def describe(remarks: Iterable[Remark]) -> Description:
    """The name, author and comments in these remarks. A second name or author is a comment."""
    fields = {"N": "", "O": ""}
    comments = []
    for _, tag, words in remarks:
        if tag in fields and not fields[tag]:
            fields[tag] = words.strip()
        elif tag in fields or tag in _COMMENT_TAGS or not tag:
            comments.append(words)
        else:
            comments.append(f"{tag} {words}")
    return Description(name=fields["N"], author=fields["O"], comments=tuple(comments))


def describe_labelled(lines: Iterable[str]) -> Description:
    """The name and author on the first lines with those labels. Every other line is a comment."""
    fields: dict[str, str] = {}
    comments = []
    for line in lines:
        label = re.match(_LABEL, line)
        if label and label[1].lower() not in fields:
            fields[label[1].lower()] = line[label.end() :].strip()
        else:
            comments.append(line)
    return Description(name=fields.get("name", ""), author=fields.get("author", ""), comments=tuple(comments))


def parse_generation(words: str, line: Line) -> int:
    with located(line):
        if not re.fullmatch(r"[0-9]++(?>,[0-9]{3})*+", words):
            raise FormatError(f"the generation must be a whole number, 0 or more, not {quoted(words)}")
        return from_decimal(words.replace(",", ""))


def check_generation(generation: int) -> None:
    """Raise for a generation that could not be read again. The power is slow, so the bits are tried first."""
    if generation.bit_length() > 3 * MAX_NUMBER_DIGITS and generation >= 10**MAX_NUMBER_DIGITS:
        raise LimitError(f"a pattern file can hold a generation of at most {MAX_NUMBER_DIGITS:,} digits")


def description_lines(pattern: Pattern) -> list[str]:
    """The pattern's name, author and comments as "#" lines. Whatever they hold, they stay remarks."""
    fields = (("N", pattern.name), ("O", pattern.author))
    lines = [f"#{tag} {' '.join(words.splitlines())}" for tag, words in fields if words]
    return _harmless(lines + [f"#C {words}" if words else "#C" for words in _comment_lines(pattern)])


def labelled_lines(pattern: Pattern) -> list[str]:
    """What `describe_labelled` reads back. An empty label stops a comment from passing for it."""
    comments = _comment_lines(pattern)
    in_comments = {label[1].title() for words in comments if (label := re.match(_LABEL, words))}
    lines = [
        " ".join([f"{label}:", *words.splitlines()])
        for label, words in (("Name", pattern.name), ("Author", pattern.author))
        if words or label in in_comments
    ]
    return _harmless(lines + comments)


def _comment_lines(pattern: Pattern) -> list[str]:
    return [words for comment in pattern.comments for words in re.split(r"\r\n|\r|\n", comment)]


def _harmless(lines: list[str]) -> list[str]:
    """The lines with their control characters replaced. Raises LimitError if they are too many."""
    check_comment_count(len(lines) + _OTHER_REMARKS)  # what is written can be read again
    return [re.sub(_CONTROL_CHARACTERS, "\N{REPLACEMENT CHARACTER}", line) for line in lines]


def join_lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")
