"""The functions that users call."""

import os
import warnings

from hashlife._support.atomic import write_atomically
from hashlife._support.errors import HashlifeWarning
from hashlife.engine import Engine
from hashlife.formats._reading import read_all, read_all_in_file, read_file, read_text
from hashlife.formats._registry import encode_pattern, format_of_path
from hashlife.formats.scanning._decoding import compress
from hashlife.formats.scanning._lines import located
from hashlife.pattern import Pattern
from hashlife.rules import Rule


def load(
    path_or_name: str | os.PathLike[str],
    *,
    rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
) -> Pattern:
    """The pattern in a file, or else a bundled one such as "gosper", or an apgcode's such as "xq4_153".

    The content decides the format. A zip gives its only pattern, and "all.zip/one.rle" one of several.
    A rule's name is looked for in the file, its zip and its folder, and then where `Rule.parse` looks.

    `rule` stands in for the file's own, which then need not be supported.
    With `marks`, a History or Super file keeps its states. Otherwise it is reduced to its live cells, unless
    they would then evolve differently.

    Whatever is left out, such as further patterns or cells outside the grid, is a `HashlifeWarning`.
    Raises `FileError`, `FormatError`, `RuleError` or `LimitError`, naming the file and any line at fault.
    """
    reading = read_file(path_or_name, rule=rule, marks=marks, engine=engine)
    _warn_caller(reading.left_out)
    return reading.pattern


def loads(
    text_or_bytes: str | bytes,
    *,
    rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
) -> Pattern:
    """The pattern in a text, or in the bytes of a file. Warns and raises as `load` does."""
    reading = read_text(text_or_bytes, rule=rule, marks=marks, engine=engine)
    _warn_caller(reading.left_out)
    return reading.pattern


def load_all(
    path: str | os.PathLike[str],
    *,
    rule: Rule | str | None = None,
    marks: bool = False,
    engine: Engine | None = None,
) -> list[Pattern]:
    """Every pattern in a file, in order: RLEs, apgcodes one to a line, code blocks, or the files in a zip.

    A bad entry is a `HashlifeWarning`, and the rest load. A file with no entry at all raises as `load` does.
    """
    listing = read_all_in_file(path, rule=rule, marks=marks, engine=engine)
    _warn_caller(listing.left_out)
    return [listed.pattern for listed in listing.patterns]


def loads_all(
    text: str | bytes, *, rule: Rule | str | None = None, marks: bool = False, engine: Engine | None = None
) -> list[Pattern]:
    """Every pattern in a text, or in the bytes of a file. Warns and raises as `load_all` does."""
    listing = read_all(text, rule=rule, marks=marks, engine=engine)
    _warn_caller(listing.left_out)
    return [listed.pattern for listed in listing.patterns]


def _warn_caller(messages: tuple[str, ...]) -> None:
    for message in messages:
        warnings.warn(message, HashlifeWarning, stacklevel=3)


def save(pattern: Pattern, path: str | os.PathLike[str], *, format: str | None = None) -> None:
    """Write a pattern in `format`, by default the one that the suffix names. A final ".gz" compresses it.

    If this fails or is interrupted, any file that was at `path` is left as it was.
    """
    path = os.fsdecode(path)
    with located(path):
        data = encode_pattern(pattern, format_of_path(path) if format is None else format)
    write_file(path, data)


def write_file(path: str, data: bytes) -> None:
    """Write the bytes of a pattern file, compressed if its name ends in ".gz"."""
    write_atomically(path, compress(data) if path.lower().endswith(".gz") else data)


def dumps(pattern: Pattern, format: str = "rle") -> str:
    """The text of a pattern as "rle", "mc" (macrocell), "cells" (plaintext) or "life106".

    Raises `FormatError` if the format cannot hold its rule or states, and `LimitError` if it is too large.
    """
    return encode_pattern(pattern, format).decode()
