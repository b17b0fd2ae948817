"""Patterns from a file or a text, with what was left out of them. No Python warning is issued here."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from hashlife._support.errors import FormatError, LimitError, RuleError
from hashlife._support.limits import MAX_PATTERNS
from hashlife._support.text import printable
from hashlife.engine import Engine, default_engine
from hashlife.formats._entry_reading import Reading as Reading, read_entry
from hashlife.formats._long_rle import read_long_rle
from hashlife.formats._sources import Source, open_source, read_to_end
from hashlife.formats.assembling._rule_choice import RuleChoice, rule_choice
from hashlife.formats.guessing._entries import Entry
from hashlife.formats.guessing._text import Text
from hashlife.formats.scanning._decoding import ZIP_MAGIC, check_length, to_text
from hashlife.formats.scanning._lines import located
from hashlife.pattern import Pattern
from hashlife.rules import Rule, RulePlace, folder_place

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
    places: tuple[RulePlace, ...] = (),
    looks_beside: bool = True,
) -> Reading:
    """The reading of a file, a zip's member, a bundled pattern or an apgcode.

    `rule` stands in for the file's own. A rule's name is looked for in the file, in its folder if it
    `looks_beside`, and then in `places`.
    """
    path, choice = os.fsdecode(path_or_name), rule_choice(rule, marks=marks, places=places)
    with open_source(path) as source:
        return _read_source(source if looks_beside else source._replace(folder=None), engine, choice)


def read_text(
    text_or_bytes: str | bytes,
    *,
    rule: Rule | str | None = None,
    default_rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
    origin: str | None = None,
    places: tuple[RulePlace, ...] = (),
) -> Reading:
    """The reading of a text, or of the bytes of a file, which messages call `origin`.

    `rule` stands in for the text's own. A text that names none is read in `default_rule`, on the open plane:
    its cells have no place on that rule's grid yet, so none is moved or dropped.
    """
    source = _source_of(text_or_bytes, origin)
    return _read_source(source, engine, rule_choice(rule, default_rule, marks=marks, places=places))


def _read_source(source: Source, engine: Engine | None, choice: RuleChoice) -> Reading:
    engine, choice = engine or default_engine(), _beside(source, choice)
    with located(source.origin):
        check_length(source.length)
        reading = None if source.member else _read_if_long(source, engine, choice)
        if reading is None:
            data = read_to_end(source.stream, source.length)
            if source.member or data.startswith(ZIP_MAGIC):
                reading = _read_zip(data, source.member, engine, choice)
            else:
                text = to_text(data)
                del data  # which may be as long again
                reading = _read_first(engine, choice, text)
    return _named(source.origin, reading)


def _read_zip(data: bytes, name: str | None, engine: Engine, choice: RuleChoice) -> Reading:
    """The reading of the member with this name, or with None of the zip's only pattern."""
    from hashlife.formats.scanning._zip import Archive

    archive = Archive(data)
    name, member = archive.chosen(name)
    choice = choice.looking_first_in(archive.place(name))
    with located(name):
        data = archive.unpack(member)
        reading = _read_if_long(_source_of(data, name), engine, choice)
        return _named(name, reading or _read_first(engine, choice, to_text(data)))


def _read_if_long(source: Source, engine: Engine, choice: RuleChoice) -> Reading | None:
    return read_long_rle(source.stream, source.length, engine, choice, partial(_read_first, engine, choice))


def _read_first(
    engine: Engine, choice: RuleChoice, data: bytes, amend: Callable[[Entry], Entry] = lambda entry: entry
) -> Reading:
    """The reading of the entry that is most likely to be meant."""
    text = Text(data)
    entries = text.entries(_COUNTED_ENTRIES + 1)
    chosen = next((entry for entry in entries if entry.is_pattern), entries[0])
    pattern, left_out = read_entry(amend(chosen), engine, text.choice_at(chosen.line, choice))
    return Reading(pattern, (*_others(text, entries, chosen), *left_out))


def _others(text: Text, entries: list[Entry], chosen: Entry) -> Iterator[str]:
    """A message about the entries and the rules that were not read, if they matter."""
    count = sum(entry.is_pattern for entry in entries)
    if count > 1:
        patterns = f"{'at least ' if len(entries) > _COUNTED_ENTRIES else ''}{count:,} patterns"
        yield (
            f"there are {patterns}, and only the one at line {chosen.line} was read: "
            "`hashlife split` and load_all read them all"
        )
        return
    if chosen is not entries[0]:
        yield f"line {entries[0].line}: no pattern found here, so the one at line {chosen.line} was read"
    yield from text.unused_rules()


def read_all_in_file(
    path: str | os.PathLike[str],
    *,
    rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
) -> Listing:
    """Every pattern in a file, as `read_all` has them. Rules are also looked for in its folder."""
    choice = rule_choice(rule, marks=marks)
    with open_source(os.fsdecode(path)) as source:
        return _list_source(source, engine, choice)


def read_all(
    text_or_bytes: str | bytes,
    *,
    rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
    origin: str | None = None,
) -> Listing:
    """Every pattern in a text or a zip, in order. A bad entry is left out; a text with none at all raises."""
    return _list_source(_source_of(text_or_bytes, origin), engine, rule_choice(rule, marks=marks))


def _list_source(source: Source, engine: Engine | None, choice: RuleChoice) -> Listing:
    lister, choice = _Lister(engine), _beside(source, choice)
    with located(source.origin):
        data = read_to_end(source.stream, source.length)
        if source.member or data.startswith(ZIP_MAGIC):
            lister.add_zip(data, source.member, choice)
        else:
            lister.add_text(data, choice)
    return Listing(lister.patterns, tuple(_naming(source.origin, message) for message in lister.left_out))


class _Lister:
    def __init__(self, engine: Engine | None) -> None:
        self._engine = engine
        self._room = MAX_PATTERNS
        self.patterns: list[Listed] = []
        self.left_out: list[str] = []

    def add_zip(self, data: bytes, only: str | None, choice: RuleChoice) -> None:
        from hashlife.formats.scanning._zip import Archive

        archive = Archive(data)
        for name, member in [archive.chosen(only)] if only else archive.candidates():
            with self._leaving_out(name, FormatError, LimitError):
                self.add_text(archive.unpack(member), choice.looking_first_in(archive.place(name)), name)
            archive.check_length()

    def add_text(self, data: bytes, choice: RuleChoice, member: str | None = None) -> None:
        """Add each entry. A RuleError is about the caller's own rule, which is not to be passed over."""
        text = Text(to_text(data))
        entries = text.entries(self._room + 1)
        if len(entries) > self._room:
            raise LimitError(f"at most {MAX_PATTERNS:,} patterns are read from one file")
        self._room -= len(entries)
        if not any(entry.is_pattern for entry in entries):
            read_entry(entries[0], self._engine, choice)  # which raises, saying what the text is
        for entry in sorted(entries, key=lambda entry: entry.line):
            own_choice = text.choice_at(entry.line, choice)
            with self._leaving_out(member, FormatError, RuleError, LimitError):
                pattern, left_out = read_entry(entry, self._engine, own_choice, is_one_of_many=True)
                self.patterns.append(Listed(pattern, member, entry.line))
                self.left_out += (_naming(member, message) for message in left_out)
        self.left_out += (_naming(member, message) for message in text.unused_rules())

    @contextmanager
    def _leaving_out(self, member: str | None, *errors: type[Exception]) -> Iterator[None]:
        try:
            yield
        except errors as error:
            self.left_out.append(_naming(member, f"{error} (left out)"))


def _source_of(text_or_bytes: str | bytes, origin: str | None) -> Source:
    if isinstance(text_or_bytes, str):
        text_or_bytes = text_or_bytes.encode(errors="replace")
    if not isinstance(text_or_bytes, bytes | bytearray | memoryview):
        raise TypeError(f"loads takes str or bytes, not {type(text_or_bytes).__name__}; load takes a path")
    data = bytes(text_or_bytes)
    return Source(io.BytesIO(data), len(data), origin)  # which copies nothing


def _beside(source: Source, choice: RuleChoice) -> RuleChoice:
    return choice if source.folder is None else choice.looking_first_in(folder_place(source.folder))


def _named(origin: str | None, reading: Reading) -> Reading:
    return reading._replace(left_out=tuple(_naming(origin, message) for message in reading.left_out))


def _naming(origin: str | None, message: str) -> str:
    return printable(message if origin is None else f"{origin}: {message}")
