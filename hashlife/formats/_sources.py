"""Getting the bytes of a file, a stream, an apgcode or a bundled pattern."""

# Importing pathlib would lengthen every start-up.
# ruff: noqa: PTH113, PTH118, PTH120, PTH123

import errno
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import BinaryIO, NamedTuple

from hashlife._support.files import file_errors
from hashlife.formats.apgcodes import _reading as apgcodes
from hashlife.formats.scanning._decoding import check_length
from hashlife.formats.scanning._lines import located

_CHUNK_BYTES = 2**20


class Source(NamedTuple):
    """An open stream of patterns, and where it came from."""

    stream: BinaryIO
    length: int
    """In bytes. For a pipe or a device it may be 0."""
    origin: str | None
    """What messages call it."""
    folder: str | None = None
    """Where the file is, so that a rule file can be looked for beside it."""
    member: str | None = None
    """The one file that is wanted, if the stream is of a zip."""


class Piece(NamedTuple):
    """Some lines of a source, or all of it.

    A later piece begins with the last pattern of the one before, so that it reads as it would in the whole.
    """

    data: bytes
    lines_above: int = 0
    lines_given: int = 0
    """How many lines of the source were in earlier pieces."""
    is_all: bool = True


@contextmanager
def open_source(path_or_name: str) -> Iterator[Source]:
    """What a word stands for: a file, or else a zip's member, an apgcode or a bundled pattern."""
    word = path_or_name.encode(errors="replace")
    if apgcodes.fits(word) and not os.path.lexists(path_or_name):
        yield Source(io.BytesIO(word), len(word), path_or_name)
        return
    origin, member = split_at_zip(path_or_name)
    with file_errors("read", origin), open(path := _resolve(origin), "rb") as stream:
        length = os.fstat(stream.fileno()).st_size
        with located(origin):
            check_length(length)
        yield Source(stream, length, origin, os.path.dirname(path) or os.curdir, member)


def read_stream(stream: BinaryIO, origin: str) -> bytes:
    """All the bytes of a stream, which errors call `origin`."""
    with file_errors("read", origin), located(origin):
        return read_to_end(stream)


def read_to_end(stream: BinaryIO, expected_length: int = 0) -> bytes:
    """All the bytes of a stream.

    A stream may be endless, so the limit on a file's length is checked on the way.
    """
    chunk_bytes = max(expected_length + 1, _CHUNK_BYTES)  # one chunk needs no joining
    chunks: list[bytes] = []
    while not chunks or len(chunks[-1]) == chunk_bytes:
        chunks.append(stream.read(chunk_bytes))
        check_length(sum(map(len, chunks)))
    return b"".join(chunks)


def split_at_zip(path: str) -> tuple[str, str | None]:
    """The zip and the member in a path such as "all.zip/ships/one.rle", or else the path and None."""
    if not os.path.lexists(path):
        for suffix in re.finditer(r"(?i)\.zip(?=[/\\].)", path):
            if os.path.isfile(archive := path[: suffix.end()]):
                return archive, path[suffix.end() + 1 :].replace("\\", "/")
    return path, None


def _resolve(path_or_name: str) -> str:
    """The path to read.

    A mistyped path must not open something else, so only "gosper" and "patterns/gosper.rle" fall back.
    """
    if os.path.lexists(path_or_name):
        return path_or_name
    names = bundled_names()
    for name in names:
        if path_or_name.lower() == name or path_or_name.replace(os.sep, "/") == f"patterns/{name}.rle":
            return bundled_path(name)
    if os.path.dirname(path_or_name):
        return path_or_name
    from difflib import get_close_matches

    close = get_close_matches(path_or_name.lower(), names, n=1)
    hint = f"did you mean {close[0]}?" if close else "`hashlife patterns` lists them"
    raise FileNotFoundError(errno.ENOENT, f"no such file or bundled pattern ({hint})")


def bundled_names() -> list[str]:
    """The names of the bundled patterns, which `load` accepts, in the order that suits a newcomer."""
    return list(import_module("hashlife_patterns").NAMES)


def bundled_path(name: str) -> str:
    """Where a bundled pattern is. Unlike its name, this cannot be hidden by a user's file."""
    folder: str = import_module("hashlife_patterns").__path__[0]
    return os.path.join(folder, f"{name}.rle")
