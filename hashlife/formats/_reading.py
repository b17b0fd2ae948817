"""A pattern from a file or a text, with what was left out of it. No Python warning is issued here."""

import os
from typing import NamedTuple

from hashlife.engine import Engine
from hashlife.formats._registry import decode_pattern
from hashlife.formats._sources import read_source
from hashlife.pattern import Pattern
from hashlife.rules import Rule, as_rule, unbounded


class Reading(NamedTuple):
    pattern: Pattern
    left_out: tuple[str, ...] = ()
    """One line, safe to show, for each thing in the text that the pattern lacks. It names any file."""


def read_file(
    path_or_name: str | os.PathLike[str], *, rule: Rule | str | None = None, engine: Engine | None = None
) -> Reading:
    """The reading of a file, a bundled pattern or an apgcode. `rule` stands in for the file's own."""
    path = os.fsdecode(path_or_name)
    rule = None if rule is None else as_rule(rule)
    return Reading(decode_pattern(read_source(path), origin=path, rule=rule, engine=engine))


def read_text(
    text_or_bytes: str | bytes,
    *,
    rule: Rule | str | None = None,
    default_rule: Rule | str | None = None,
    engine: Engine | None = None,
    origin: str | None = None,
) -> Reading:
    """The reading of a text, or of the bytes of a file, which messages call `origin`.

    `rule` stands in for the text's own. A text that names none is read in `default_rule`, on the open plane:
    its cells have no place on that rule's grid yet, so none is moved or dropped.
    """
    if isinstance(text_or_bytes, str):
        text_or_bytes = text_or_bytes.encode(errors="replace")
    if not isinstance(text_or_bytes, bytes | bytearray | memoryview):
        raise TypeError(f"loads takes str or bytes, not {type(text_or_bytes).__name__}; load takes a path")
    rule = None if rule is None else as_rule(rule)
    default = None if default_rule is None else unbounded(as_rule(default_rule))
    return Reading(
        decode_pattern(bytes(text_or_bytes), origin=origin, rule=rule, default_rule=default, engine=engine)
    )


class Listed(NamedTuple):
    pattern: Pattern
    member: str | None
    line: int


class Listing(NamedTuple):
    patterns: list[Listed]
    left_out: tuple[str, ...]


def read_all(data: bytes, *, rule: Rule | str | None = None, origin: str | None = None) -> Listing:
    reading = read_text(data, rule=rule, origin=origin)
    return Listing([Listed(reading.pattern, None, 1)], reading.left_out)
