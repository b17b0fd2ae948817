"""The table of formats, and telling them apart: by content to read, by name or suffix to write."""

import re
from collections.abc import Callable
from typing import NamedTuple

from hashlife._errors import ArgumentError, FormatError
from hashlife._text import quoted
from hashlife.engine import Engine, default_engine
from hashlife.formats import _macrocell, _rle
from hashlife.formats._decoding import check_length, to_text
from hashlife.formats._lines import line_at, located, skip_blanks
from hashlife.formats._rle_header import has_header
from hashlife.formats._wrappers import unwrap
from hashlife.pattern import Pattern
from hashlife.rules import Rule


class _Format(NamedTuple):
    title: str
    fits: Callable[[bytes], bool]
    read: Callable[[bytes, Engine, Rule | None], Pattern] | None
    """None for a format that is recognised only so that it is refused by name, and never misread."""


def _starts(expression: bytes) -> Callable[[bytes], bool]:
    return lambda text: re.compile(expression).match(text, skip_blanks(text)) is not None


# The first that fits is taken.
_FORMATS = (
    _Format("macrocell", _starts(rb"\[M2\]"), _macrocell.read),
    _Format("MCell", _starts(rb"#MCell"), None),
    _Format("Life 1.05 or 1.06", _starts(rb"#Life"), None),
    _Format("apgcode", _starts(rb"x[spq]\d+_[0-9a-z]+\s*\Z"), None),
    _Format("RLE", has_header, _rle.read),
    _Format("Life 1.05 or 1.06", _starts(rb"#P |-?\d+[ \t]+-?\d+[ \t]*(?:\n|\Z)"), None),
    _Format("plaintext", _starts(rb"!"), None),
    _Format("RLE", _rle.is_bare_body, _rle.read),
    _Format("plaintext", _starts(rb"[.Oo*X][\s.Oo*X#]*\Z"), None),
)

# A format's name is also its suffix.
_WRITERS: dict[str, Callable[[Pattern], bytes]] = {"rle": _rle.write, "mc": _macrocell.write}


def decode_pattern(
    data: bytes, *, origin: str | None = None, rule: Rule | None = None, engine: Engine | None = None
) -> Pattern:
    """Read the bytes of a file in any format. Errors name `origin`; `rule` stands in for the file's own."""
    with located(origin):
        check_length(len(data))
        text = unwrap(to_text(data))
        found = next((candidate for candidate in _FORMATS if candidate.fits(text)), None)
        if found is None:
            first = quoted(line_at(text, skip_blanks(text)).content.decode().strip())
            raise FormatError(f"no pattern found: expected RLE or macrocell, but the text starts {first}")
        if found.read is None:
            raise FormatError(f"the {found.title} format is not supported: only RLE and macrocell are")
        return found.read(text, default_engine() if engine is None else engine, rule)


def encode_pattern(pattern: Pattern, format: str) -> bytes:
    if not isinstance(pattern, Pattern):
        raise TypeError(f"the first argument must be a Pattern, not {type(pattern).__name__}")
    if format not in _WRITERS:
        raise ArgumentError(f"unknown format {format!r}: choose {' or '.join(map(repr, _WRITERS))}")
    data = _WRITERS[format](pattern)
    check_length(len(data))  # what is written can be read again
    return data


def format_of_path(path: str) -> str:
    for name in _WRITERS:
        if path.lower().removesuffix(".gz").endswith(f".{name}"):
            return name
    suffixes = " or ".join(f".{name}" for name in _WRITERS)
    raise ArgumentError(
        f"cannot tell which format to write: end the name in {suffixes}, and add .gz to compress"
    )
