"""The table that tells formats apart by their content, and the entries that it finds in a text."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from hashlife.formats.apgcodes import _reading as apgcodes
from hashlife.formats.codecs import _macrocell, _rle
from hashlife.formats.codecs._rle_header import has_header
from hashlife.formats.guessing._apgcode_lists import listed_apgcodes, lone_apgcodes
from hashlife.formats.guessing._passages import Passage, find_passages
from hashlife.formats.guessing._rle_lists import patterns_among_words, rle_patterns
from hashlife.formats.guessing._span import Read, Span, refuse
from hashlife.formats.scanning._lines import skip_blanks

# "B36/S23", Catagolue's "b36s23", or "#R 23/36". The bound keeps a search of one long word linear.
_RULE_IN_WORDS = (
    rb"(?m)\b(?:(?i:B\d[\w-]{0,80}+/S[\w-]*+)|b\d[\da-z-]{0,80}s\d[\w-]*+)|(?<=^#[Rr] )\d*+/[\d/]++"
)


class Entry(NamedTuple):
    """One pattern in a text, or something that stands where one was expected."""

    text: bytes
    read: Read
    lines_above: int
    line: int
    """The line of the whole text at which it begins, below any comments."""
    rule_in_words: str | None = None
    """A rule that the words round it mention, if its own text has no place for one."""

    @property
    def is_pattern(self) -> bool:
        return self.read is not refuse


class _Guess(NamedTuple):
    """A format: whether a passage is in it, and where the patterns in that passage then are."""

    fits: Callable[[bytes], bool]
    split: Callable[[bytes], Iterable[Span]]


def _starts(expression: bytes) -> Callable[[bytes], bool]:
    """A test of whether a text starts with this expression, after any blanks."""
    return lambda text: re.compile(expression).match(text, skip_blanks(text)) is not None


def _one(read: Read) -> Callable[[bytes], list[Span]]:
    """A splitter for a format in which the whole passage is one pattern."""
    return lambda text: [Span(0, len(text), skip_blanks(text), read)]


def _rle_and_apgcodes(text: bytes) -> Iterable[Span]:
    return chain(rle_patterns(text), lone_apgcodes(text))


def _guesses(passage: Passage) -> Iterator[_Guess]:
    """The table of formats. The first guess that fits the passage is taken."""
    yield _Guess(_starts(rb"(?i)\[M2\]"), _one(_macrocell.read))
    yield _Guess(has_header, _rle_and_apgcodes)

    # Most files are in those two formats, and do not wait for the others to be imported.
    from hashlife.formats.codecs import _life, _mcell, _picture
    from hashlife.formats.guessing._pictures import plaintext_patterns

    yield _Guess(_starts(rb"(?i)#MCell"), _one(_mcell.read))
    yield _Guess(_starts(rb"(?i)#Life[ \t]*+1\.0"), _one(_life.read))
    yield _Guess(apgcodes.fits, _one(apgcodes.read))
    if passage.kind == "prose":
        return  # the words round a code block could have the signs below by chance
    yield _Guess(_starts(rb"#Life"), _one(_life.read))
    yield _Guess(_life.is_untitled, _one(_life.read))
    yield _Guess(_starts(rb"!"), plaintext_patterns)
    yield _Guess(_rle.is_bare_body, _rle_and_apgcodes)
    yield _Guess(_picture.fits, _one(_picture.read))
    yield _Guess(_life.is_untitled_below_words, _one(_life.read))


def find_entries(text: bytes, lines_above: int) -> Iterator[Entry]:
    """The entries of a text, lazily, starting with the one most likely to be meant. There is always one."""
    for passage in find_passages(text):
        passage = passage._replace(lines_above=lines_above + passage.lines_above)
        if guess := next((guess for guess in _guesses(passage) if guess.fits(passage.text)), None):
            yield from _entries(passage, guess.split(passage.text))
        else:
            mention = re.search(_RULE_IN_WORDS, passage.text)
            yield from _entries(passage, _among_words(passage), mention[0].decode() if mention else None)


def _among_words(passage: Passage) -> Iterable[Span]:
    """The spans in a passage that is not wholly in any format."""
    text = passage.text
    found = patterns_among_words(text)
    if first := next(found, None):
        return chain([first], found, lone_apgcodes(text))
    if passage.kind != "prose" and (listed := listed_apgcodes(text)):
        return listed
    return _one(refuse)(text) if passage.kind in ("whole text", "code block") else lone_apgcodes(text)


def _entries(passage: Passage, spans: Iterable[Span], rule_in_words: str | None = None) -> Iterator[Entry]:
    text = passage.text
    counted, lines_above = 0, passage.lines_above  # counting from the top for each span would be quadratic
    for start, end, place, read in spans:
        lines_above += text.count(b"\n", counted, start) - text.count(b"\n", start, counted)
        counted = start
        line = lines_above + text.count(b"\n", start, place) + 1
        yield Entry(text[start:end], read, lines_above, line, rule_in_words)
