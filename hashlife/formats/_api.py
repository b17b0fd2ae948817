"""The four functions that users call."""

import os

from hashlife._support.atomic import write_atomically
from hashlife.engine import Engine
from hashlife.formats._registry import decode_pattern, encode_pattern, format_of_path
from hashlife.formats._sources import read_source
from hashlife.formats.scanning._decoding import compress
from hashlife.formats.scanning._lines import located
from hashlife.pattern import Pattern


def load(path_or_name: str | os.PathLike[str], *, engine: Engine | None = None) -> Pattern:
    """The pattern in a file, or else a bundled one such as "gosper", or an apgcode's such as "xq4_153".

    The content decides the format.
    Raises `FileError`, `FormatError`, `RuleError` or `LimitError`, naming the file and any line at fault.
    """
    path = os.fsdecode(path_or_name)
    return decode_pattern(read_source(path), origin=path, engine=engine)


def loads(text_or_bytes: str | bytes, *, engine: Engine | None = None) -> Pattern:
    """The pattern in a text, or in the bytes of a file. Raises as `load` does."""
    if isinstance(text_or_bytes, str):
        return decode_pattern(text_or_bytes.encode(errors="replace"), engine=engine)
    if not isinstance(text_or_bytes, bytes | bytearray | memoryview):
        raise TypeError(f"loads takes str or bytes, not {type(text_or_bytes).__name__}; load takes a path")
    return decode_pattern(bytes(text_or_bytes), engine=engine)


def save(pattern: Pattern, path: str | os.PathLike[str], *, format: str | None = None) -> None:
    """Write a pattern in `format`, by default the one that the suffix names. A final ".gz" compresses it.

    If this fails or is interrupted, any file that was at `path` is left as it was.
    """
    path = os.fsdecode(path)
    with located(path):
        data = encode_pattern(pattern, format_of_path(path) if format is None else format)
    write_atomically(path, compress(data) if path.lower().endswith(".gz") else data)


def dumps(pattern: Pattern, format: str = "rle") -> str:
    """The text of a pattern as "rle", "mc" (macrocell), "cells" (plaintext) or "life106".

    Raises `FormatError` if the format cannot hold its rule or states, and `LimitError` if it is too large.
    """
    return encode_pattern(pattern, format).decode()
