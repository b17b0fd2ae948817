"""Patterns from a file or a text, with what was left out of them. No Python warning is issued here."""

import io
import os
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from hashlife._support.errors import FormatError, LimitError, RuleError
from hashlife._support.files import file_errors
from hashlife._support.limits import MAX_PATTERNS
from hashlife._support.text import printable
from hashlife.engine import Engine, default_engine
from hashlife.formats._entry_reading import Reading as Reading, read_entry
from hashlife.formats._long_rle import read_long_rle
from hashlife.formats._sources import Piece, Source, open_source, read_to_end
from hashlife.formats.assembling._rule_choice import RuleChoice, rule_choice
from hashlife.formats.codecs._rle import read_literal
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


class Unread(NamedTuple):
    """An entry that could not be read, or a whole file in a zip, which has no line."""

    cause: str
    member: str | None
    line: int | None


Found = Listed | Unread | str
"""One result of reading a file of many patterns. A str is a message about something that was left out."""


class Listing(NamedTuple):
    """All the patterns in a file, and a message for each thing in it that they lack."""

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
    if isinstance(text_or_bytes, str) and rule is None and default_rule is None:
        pattern = read_literal(text_or_bytes, engine or default_engine())
        if pattern is not None:
            return Reading(pattern)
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
    path, choice = os.fsdecode(path), rule_choice(rule, marks=marks)
    with open_source(path) as source:
        return _listing(source, engine, choice)


def read_all(
    text_or_bytes: str | bytes,
    *,
    rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
    origin: str | None = None,
) -> Listing:
    """Every pattern in a text or a zip, in order. A bad entry is left out; a text with none at all raises."""
    return _listing(_source_of(text_or_bytes, origin), engine, rule_choice(rule, marks=marks))


def _listing(source: Source, engine: Engine | None, choice: RuleChoice) -> Listing:
    patterns, left_out = [], []
    for found in filter(None, _each_in(source, _whole(source), engine, choice)):
        if isinstance(found, Listed):
            patterns.append(found)
        elif isinstance(found, Unread):
            left_out.append(_naming(source.origin, _naming(found.member, f"{found.cause} (left out)")))
        else:
            left_out.append(found)
    return Listing(patterns, tuple(left_out))


def read_each(source: Source, rule: str | None, engine: Engine, *, marks: bool) -> Iterator[Found | None]:
    """What `read_all` finds, with each pattern made only when it is asked for.

    A pipe is followed as it is written, and None stands for each wait.
    """
    from hashlife.formats._live_pipes import can_be_followed, pieces_of

    pieces = pieces_of(source.stream) if can_be_followed(source.stream) else _whole(source)
    return _each_in(source, pieces, engine, rule_choice(rule, marks=marks))


def _whole(source: Source) -> Iterator[Piece]:
    yield Piece(read_to_end(source.stream, source.length))


def _each_in(
    source: Source, pieces: Iterator[Piece | None], engine: Engine | None, choice: RuleChoice
) -> Iterator[Found | None]:
    """What the pieces of a source hold, and None for each wait between them."""
    choice = _beside(source, choice)
    with file_errors("read", source.origin or "the text"), located(source.origin):
        for piece in pieces:
            if piece is None:
                yield None
                continue
            if source.member or piece.data.startswith(ZIP_MAGIC):
                each = _Lister(engine).in_zip(piece.data, source.member, choice)
            else:
                each = _Lister(engine).in_text(piece, choice)
            yield from (_naming(source.origin, found) if isinstance(found, str) else found for found in each)


class _Lister:
    """A reader of all the patterns in one text or zip, which counts them against the limit."""

    def __init__(self, engine: Engine | None) -> None:
        self._engine = engine
        self._room = MAX_PATTERNS

    def in_zip(self, data: bytes, only: str | None, choice: RuleChoice) -> Iterator[Found]:
        from hashlife.formats.scanning._zip import Archive

        archive = Archive(data)
        for name, member in [archive.chosen(only)] if only else archive.candidates():
            try:
                yield from self.in_text(
                    Piece(archive.unpack(member)), choice.looking_first_in(archive.place(name)), name
                )
            except (FormatError, LimitError) as error:
                yield Unread(str(error), name, None)
            archive.check_length()

    def in_text(self, piece: Piece, choice: RuleChoice, member: str | None = None) -> Iterator[Found]:
        """What each entry gives. A RuleError is about the caller's own rule, so it is not passed over."""
        text = Text(to_text(piece.data), piece.lines_above)
        entries = text.entries(self._room + 1)
        if len(entries) > self._room:
            raise LimitError(f"at most {MAX_PATTERNS:,} patterns are read from one file")
        self._room -= len(entries)
        if not any(entry.is_pattern for entry in entries):
            if piece.is_all:
                read_entry(entries[0], self._engine, choice)  # which raises, saying what the text is
            return
        for entry in sorted(entries, key=lambda entry: entry.line):
            if entry.line <= piece.lines_given:
                continue
            own_choice = text.choice_at(entry.line, choice)
            try:
                pattern, left_out = read_entry(entry, self._engine, own_choice, is_one_of_many=True)
            except (FormatError, RuleError, LimitError) as error:
                yield Unread(str(error), member, entry.line)
            else:
                yield from (_naming(member, message) for message in left_out)
                yield Listed(pattern, member, entry.line)
        yield from (_naming(member, message) for message in text.unused_rules())


def _source_of(text_or_bytes: str | bytes, origin: str | None) -> Source:
    if isinstance(text_or_bytes, str):
        text_or_bytes = text_or_bytes.encode(errors="replace")
    if not isinstance(text_or_bytes, bytes | bytearray | memoryview):
        raise TypeError(f"loads takes str or bytes, not {type(text_or_bytes).__name__}; load takes a path")
    data = bytes(text_or_bytes)
    return Source(io.BytesIO(data), len(data), origin)  # which copies nothing


def _beside(source: Source, choice: RuleChoice) -> RuleChoice:
    """The choice, with the source's folder as the first place to look for a rule."""
    return choice if source.folder is None else choice.looking_first_in(folder_place(source.folder))


def _named(origin: str | None, reading: Reading) -> Reading:
    """The reading, with the file's name before each of its messages."""
    return reading._replace(left_out=tuple(_naming(origin, message) for message in reading.left_out))


def _naming(origin: str | None, message: str) -> str:
    return printable(message if origin is None else f"{origin}: {message}")
