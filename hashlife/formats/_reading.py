"""Patterns from a file or a text, with what was left out of them. No Python warning is issued here."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import BinaryIO, NamedTuple

from hashlife._support.errors import FormatError, LimitError, RuleError
from hashlife._support.limits import MAX_PATTERNS
from hashlife._support.text import printable
from hashlife.engine import Engine, default_engine
from hashlife.formats._entry_reading import Reading as Reading, read_entry
from hashlife.formats._long_rle import read_long_rle
from hashlife.formats._sources import open_source, read_to_end
from hashlife.formats.assembling._states import RuleChoice
from hashlife.formats.guessing._entries import Entry, find_entries
from hashlife.formats.scanning._decoding import ZIP_MAGIC, check_length, to_text
from hashlife.formats.scanning._lines import located
from hashlife.pattern import Pattern
from hashlife.rules import Rule, as_rule, unbounded

_COUNTED_ENTRIES = 10_000  # reading one pattern does not wait for more to be counted


class Listed(NamedTuple):
    """One of the patterns in a file, and where it begins."""

    pattern: Pattern
    member: str | None
    """The file inside a zip."""
    line: int


class Listing(NamedTuple):
    patterns: list[Listed]
    left_out: tuple[str, ...]


def read_file(
    path_or_name: str | os.PathLike[str],
    *,
    rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
) -> Reading:
    """The reading of a file, a bundled pattern or an apgcode. `rule` stands in for the file's own."""
    path = os.fsdecode(path_or_name)
    with open_source(path) as (stream, length):
        return _read_stream(stream, length, engine, _choice(rule, None, marks), path)


def read_text(
    text_or_bytes: str | bytes,
    *,
    rule: Rule | str | None = None,
    default_rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
    origin: str | None = None,
) -> Reading:
    """The reading of a text, or of the bytes of a file, which messages call `origin`.

    `rule` stands in for the text's own. A text that names none is read in `default_rule`, on the open plane:
    its cells have no place on that rule's grid yet, so none is moved or dropped.
    """
    data, choice = _as_bytes(text_or_bytes), _choice(rule, default_rule, marks)
    return _read_stream(io.BytesIO(data), len(data), engine, choice, origin)  # which copies nothing


def _read_stream(
    stream: BinaryIO, length: int, engine: Engine | None, choice: RuleChoice, origin: str | None
) -> Reading:
    engine = engine or default_engine()
    read_first = partial(_read_first, engine, choice)
    with located(origin):
        check_length(length)
        reading = read_long_rle(stream, length, engine, choice, read_first)
        pattern, left_out = reading or read_first(to_text(read_to_end(stream, length)))
    return Reading(pattern, tuple(_naming(origin, message) for message in left_out))


def _read_first(
    engine: Engine, choice: RuleChoice, text: bytes, amend: Callable[[Entry], Entry] = lambda entry: entry
) -> Reading:
    """The reading of the entry that is most likely to be meant."""
    entries = list(islice(find_entries(text), _COUNTED_ENTRIES + 1))
    chosen = next((entry for entry in entries if entry.is_pattern), entries[0])
    pattern, left_out = read_entry(amend(chosen), engine, choice)
    return Reading(pattern, (*_others(entries, chosen), *left_out))


def _others(entries: list[Entry], chosen: Entry) -> Iterator[str]:
    """A message about the entries that were not read, if they matter."""
    count = sum(entry.is_pattern for entry in entries)
    if count > 1:
        patterns = f"{'at least ' if len(entries) > _COUNTED_ENTRIES else ''}{count:,} patterns"
        yield (
            f"there are {patterns}, and only the one at line {chosen.line} was read: "
            "`hashlife split` and load_all read them all"
        )
    elif chosen is not entries[0]:
        yield f"line {entries[0].line}: no pattern found here, so the one at line {chosen.line} was read"


def read_all(
    text_or_bytes: str | bytes,
    *,
    rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
    origin: str | None = None,
) -> Listing:
    """Every pattern in a text or a zip, in order. A bad entry is left out; a text with none at all raises."""
    data = _as_bytes(text_or_bytes)
    lister = _Lister(engine, _choice(rule, None, marks))
    with located(origin):
        if data.startswith(ZIP_MAGIC):
            lister.add_zip(data)
        else:
            lister.add_text(data)
    return Listing(lister.patterns, tuple(_naming(origin, message) for message in lister.left_out))


class _Lister:
    def __init__(self, engine: Engine | None, choice: RuleChoice) -> None:
        self._engine, self._choice = engine, choice
        self._room = MAX_PATTERNS
        self.patterns: list[Listed] = []
        self.left_out: list[str] = []

    def add_zip(self, data: bytes) -> None:
        from hashlife.formats.scanning._zip import members

        for name, unpack in members(data):
            with self._leaving_out_if_bad(name):
                self.add_text(unpack(), name)

    def add_text(self, data: bytes, member: str | None = None) -> None:
        entries = list(islice(find_entries(to_text(data)), self._room + 1))
        if len(entries) > self._room:
            raise LimitError(f"at most {MAX_PATTERNS:,} patterns are read from one file")
        self._room -= len(entries)
        if not any(entry.is_pattern for entry in entries):
            read_entry(entries[0], self._engine, self._choice)  # which raises, saying what the text is
        for entry in sorted(entries, key=lambda entry: entry.line):
            with self._leaving_out_if_bad(member):
                pattern, left_out = read_entry(entry, self._engine, self._choice, is_one_of_many=True)
                self.patterns.append(Listed(pattern, member, entry.line))
                self.left_out += (_naming(member, message) for message in left_out)

    @contextmanager
    def _leaving_out_if_bad(self, member: str | None) -> Iterator[None]:
        try:
            yield
        except (FormatError, RuleError, LimitError) as error:
            self.left_out.append(_naming(member, f"{error} (left out)"))


def _as_bytes(text_or_bytes: str | bytes) -> bytes:
    if isinstance(text_or_bytes, str):
        return text_or_bytes.encode(errors="replace")
    if not isinstance(text_or_bytes, bytes | bytearray | memoryview):
        raise TypeError(f"loads takes str or bytes, not {type(text_or_bytes).__name__}; load takes a path")
    return bytes(text_or_bytes)


def _choice(rule: Rule | str | None, default: Rule | str | None, marks: bool) -> RuleChoice:
    return RuleChoice(
        None if rule is None else as_rule(rule),
        None if default is None else unbounded(as_rule(default)),
        marks,
    )


def _naming(origin: str | None, message: str) -> str:
    return printable(message if origin is None else f"{origin}: {message}")
