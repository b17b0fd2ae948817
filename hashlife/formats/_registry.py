"""The table of formats, and telling them apart: by content to read, by name or suffix to write."""

import re
from collections.abc import Callable
from typing import NamedTuple

from hashlife._support.errors import ArgumentError, FormatError
from hashlife.engine import Engine, default_engine
from hashlife.formats import _life, _macrocell, _mcell, _plaintext, _rle
from hashlife.formats._forum_markup import unwrap
from hashlife.formats._rle_header import has_header
from hashlife.formats.apgcodes import _reading as apgcodes
from hashlife.formats.assembling._states import RuleChoice
from hashlife.formats.scanning._decoding import check_length, to_text
from hashlife.formats.scanning._lines import line_at, located, skip_blanks
from hashlife.pattern import Pattern
from hashlife.rules import Rule


class _Reader(NamedTuple):
    fits: Callable[[bytes], bool]
    read: Callable[[bytes, Engine, RuleChoice], Pattern]


class _Writer(NamedTuple):
    suffixes: tuple[str, ...]
    write: Callable[[Pattern], bytes]
    check: Callable[[Rule, int], None] | None = None
    """Refuses a rule, at a generation, that the format cannot hold."""


def _starts(expression: bytes) -> Callable[[bytes], bool]:
    return lambda text: re.compile(expression).match(text, skip_blanks(text)) is not None


# The first that fits is taken.
_READERS = (
    _Reader(_starts(rb"(?i)\[M2\]"), _macrocell.read),
    _Reader(_starts(rb"(?i)#MCell"), _mcell.read),
    _Reader(_starts(rb"(?i)#Life[ \t]*+1\.0"), _life.read),
    _Reader(apgcodes.fits, apgcodes.read),
    _Reader(has_header, _rle.read),
    _Reader(_starts(rb"#Life"), _life.read),
    _Reader(_life.is_untitled, _life.read),
    _Reader(_starts(rb"!"), _plaintext.read),
    _Reader(_rle.is_bare_body, _rle.read),
    _Reader(_plaintext.is_picture, _plaintext.read_picture),
    _Reader(_life.is_untitled_below_comments, _life.read),
)

_WRITERS = {
    "rle": _Writer((".rle",), _rle.write),
    "mc": _Writer((".mc",), _macrocell.write),
    "cells": _Writer((".cells",), _plaintext.write, _plaintext.check),
    "life106": _Writer((".lif", ".life"), _life.write, _life.check),
}


def decode_pattern(
    data: bytes,
    *,
    origin: str | None = None,
    rule: Rule | None = None,
    default_rule: Rule | None = None,
    engine: Engine | None = None,
) -> Pattern:
    """The pattern in the bytes of a file of any format.

    Errors name `origin`; `rule` stands in for the file's own.
    """
    with located(origin):
        check_length(len(data))
        text = unwrap(to_text(data))
        reader = next((candidate for candidate in _READERS if candidate.fits(text)), None)
        if reader is None:
            raise FormatError(
                "no pattern found: expected RLE, macrocell, plaintext, Life 1.05 or 1.06, MCell or "
                f"an apgcode, but the text starts {line_at(text, skip_blanks(text)).excerpt}"
            )
        return reader.read(
            text, default_engine() if engine is None else engine, RuleChoice(rule, default_rule)
        )


def encode_pattern(pattern: Pattern, format: str) -> bytes:
    if not isinstance(pattern, Pattern):
        raise TypeError(f"the first argument must be a Pattern, not {type(pattern).__name__}")
    if format not in _WRITERS:
        raise ArgumentError(f"unknown format {format!r}: choose {_one_of(list(map(repr, _WRITERS)))}")
    check_holds(format, pattern.rule, pattern.generation)
    data = _WRITERS[format].write(pattern)
    check_length(len(data))  # what is written can be read again
    return data


def check_holds(format: str, rule: Rule, generation: int) -> None:
    if check := _WRITERS[format].check:
        check(rule, generation)


def format_of_path(path: str) -> str:
    for name, writer in _WRITERS.items():
        if path.lower().removesuffix(".gz").endswith(writer.suffixes):
            return name
    suffixes = _one_of([suffix for writer in _WRITERS.values() for suffix in writer.suffixes])
    raise ArgumentError(
        f"cannot tell which format to write: end the name in {suffixes}, and add .gz to compress"
    )


def _one_of(choices: list[str]) -> str:
    return f"{', '.join(choices[:-1])} or {choices[-1]}"
