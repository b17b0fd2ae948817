"""Reading a long RLE file in pieces, so that its text is never held beside its tree.

Nothing that tells formats apart, or that a warning is about, lies among the runs of a body. So those runs go
straight from the file to the tree, and the usual readers are given the file with the middle of its body cut
out. They decide all else, as they would for the whole text.
"""

from collections.abc import Callable, Iterator
from contextlib import nullcontext, suppress
from functools import cached_property, partial
from typing import BinaryIO

from hashlife._support.errors import FormatError, LimitError, RuleError
from hashlife.core.tree.tree import Tree
from hashlife.engine import Engine
from hashlife.formats._entry_reading import Reading
from hashlife.formats._sources import read_to_end
from hashlife.formats.assembling._rule_choice import RuleChoice
from hashlife.formats.codecs import _rle
from hashlife.formats.guessing._entries import Entry
from hashlife.formats.guessing._text import Text
from hashlife.formats.scanning._decoding import (
    GZIP_MAGIC,
    check_length,
    to_text,
    unpacking,
    with_lf_line_ends,
)
from hashlife.rules import RulePlace, RuleText

ReadFirst = Callable[[bytes, Callable[[Entry], Entry]], Reading]
"""A function that reads the likeliest entry of a text, after its second argument has amended that entry."""

_TOP_BYTES = 2**18  # must hold the comments, the header and the first row
_PIECE_BYTES = 2**16  # larger ones take fresh pages from the system each time
_ALL_BUT_ENDS_OF_RUNS = bytes(range(256)).translate(None, b"bo$.ABCDEFGHIJKLMNOPQRSTUVWX")


class _UnsuitableError(Exception):
    """The file has to be read whole."""


def read_long_rle(
    stream: BinaryIO, length: int, engine: Engine, choice: RuleChoice, read_first: ReadFirst
) -> Reading | None:
    """The reading of a stream of this length, if it is long RLE, plain or gzipped.

    For any other file, and for one with a fault, it is None and the stream is at its start. Reading the whole
    text then finds the fault, with its line.
    """
    if length <= _TOP_BYTES or not stream.seekable():
        return None
    is_packed = stream.read(len(GZIP_MAGIC)) == GZIP_MAGIC
    stream.seek(0)
    with (
        suppress(_UnsuitableError, FormatError, RuleError, LimitError),
        unpacking(stream) if is_packed else nullcontext(stream) as unpacked,
    ):
        return _read(_LongFile(unpacked), engine, choice, read_first)
    stream.seek(0)
    return None


class _LongFile:
    """A file in three parts: the top, the middle, which is only runs, and the bottom, which has the "!"."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self.top = _whole_runs(stream.read(_TOP_BYTES))
        # These two are known once the middle has been read.
        self.has_line_end_in_middle = False
        self._bottom = b""

    def middle(self) -> Iterator[bytes]:
        """The rest of the body, in pieces that end with a run. Several of these can be under way at once."""
        position, piece = len(self.top), b""
        while True:
            if self._stream.tell() != position:
                self._stream.seek(position)
            fresh = self._stream.read(_PIECE_BYTES)
            position += len(fresh)
            check_length(position)
            text = piece + fresh
            runs, bang, _ = text.partition(b"!")
            is_last = bool(bang) or len(fresh) < _PIECE_BYTES
            runs = runs.rstrip() if is_last else _whole_runs(runs)
            if b"#" in runs:
                raise _UnsuitableError  # the pattern keeps its comments
            self.has_line_end_in_middle |= b"\n" in runs or b"\r" in runs
            yield runs
            piece = text[len(runs) :]
            if is_last:
                break
        self._stream.seek(position)
        self._bottom = piece + read_to_end(self._stream)
        check_length(self._stream.tell())

    def with_middle(self, stand_in: bytes) -> bytes:
        """The file's bytes, with `stand_in` in place of the middle. The middle must have been read."""
        return self.top + stand_in + self._bottom

    def read_rule(self, file_name: str) -> RuleText | None:
        """The embedded rule of this name. The first call passes over the body to reach it."""
        return self._place.read(file_name)

    @cached_property
    def _place(self) -> RulePlace:
        for _ in self.middle():
            pass
        text = Text(to_text(self.with_middle(b"")))
        return text.place_at(text.entries(1)[0].line)


def _read(file: _LongFile, engine: Engine, choice: RuleChoice, read_first: ReadFirst) -> Reading:
    top = to_text(file.top)
    choice = choice.looking_first_in(RulePlace("the pattern", file.read_rule)).resolved()
    tree = _rle.read_long_body(top, file.middle, engine, choice)
    if not tree:  # the warning about an empty pattern looks at all the text
        raise _UnsuitableError

    def read_abridged(line_end_count: int) -> Reading:
        stand_in = b"2o$" + b"\n" * line_end_count + b"2o"
        return read_first(to_text(file.with_middle(stand_in)), partial(_given_tree, tree, top + stand_in))

    reading = read_abridged(file.has_line_end_in_middle)
    if not reading.left_out:
        return reading
    # Only a message needs the lines below the body to have their true numbers.
    return read_abridged(sum(with_lf_line_ends(piece).count(b"\n") for piece in file.middle()))


def _given_tree(tree: Tree, start: bytes, entry: Entry) -> Entry:
    """The entry with this tree for its body, if it is the RLE that has this start and no markup."""
    read = entry.read
    if isinstance(read, partial) and read.func is _rle.read and entry.text.startswith(start):
        return entry._replace(read=partial(read, tree=tree))
    raise _UnsuitableError


def _whole_runs(text: bytes) -> bytes:
    """The text up to the end of its last run, so that no count, state or line end is cut in two."""
    if runs := text.rstrip(_ALL_BUT_ENDS_OF_RUNS):
        return runs
    raise _UnsuitableError
