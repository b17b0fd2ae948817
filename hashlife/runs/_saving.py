"""Keeping a result that could not be saved where it was meant to go."""

# Importing pathlib would lengthen every start-up.
# ruff: noqa: PTH106, PTH118

import itertools
import os
from contextlib import suppress

from hashlife._support.atomic import write_atomically
from hashlife._support.errors import FileError, HashlifeError
from hashlife._support.text import cause_of, printable
from hashlife.formats._registry import encode_pattern
from hashlife.formats.scanning._decoding import compress
from hashlife.pattern import Pattern

WHOLE_FORMATS = {"mc": "macrocell", "rle": "RLE"}
"""The formats that leave nothing out. Macrocell holds more of a regular pattern, and RLE of a random one."""

_PICKLE = "pickle"  # only Python reads one, but it has no limit on its length


def rescue(pattern: Pattern, path: str, cause: str, *, checkpoint: str | None = None) -> FileError:
    """The error for a result that could not be saved at `path`, once it is kept in any way that works.

    The error gives the `cause`, and then the file. None is overwritten, and the checkpoint's name stays free.
    """
    obstacles = []
    for suffix, kind in (WHOLE_FORMATS | {_PICKLE: "a Python pickle"}).items():
        try:
            spare = _write_somewhere(_encode(pattern, suffix), path, suffix, checkpoint)
        except (HashlifeError, OSError, MemoryError) as error:
            obstacles.append(cause_of(error))
        else:
            return FileError(f"{cause}; the result is kept as {kind} in {printable(spare)}")
    return FileError(f"{cause}; nor could the result be kept in another file: {obstacles[-1]}")


def _encode(pattern: Pattern, format: str) -> bytes:
    import pickle

    return pickle.dumps(pattern) if format == _PICKLE else encode_pattern(pattern, format)


def _write_somewhere(data: bytes, path: str, suffix: str, checkpoint: str | None) -> str:
    """Where the data has been written, under a name like `path`. Raises FileError if no folder takes it."""
    import tempfile

    is_compressed = path.lower().endswith(".gz")
    folder, name = os.path.split(path[: -len(".gz")] if is_compressed else path)
    stem = name.rpartition(".")[0] or name

    def write(folder: str, suffix: str, data: bytes) -> str:
        spare = _free_path(os.path.join(folder, stem), suffix, checkpoint)
        write_atomically(spare, data)
        return spare

    if not is_compressed:
        with suppress(FileError):
            return write(folder, suffix, data)
    # The disk may be nearly full.
    suffix, data = f"{suffix}.gz", compress(data)
    for place in folder, "":
        with suppress(FileError):
            return write(place, suffix, data)
    private = tempfile.mkdtemp(prefix="hashlife-")
    try:
        return write(private, suffix, data)
    except FileError:
        os.rmdir(private)
        raise


def _free_path(stem: str, suffix: str, checkpoint: str | None) -> str:
    """The first path that is not taken: of far.mc, far-2.mc and so on."""
    numbers = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    paths = (f"{stem}{number}.{suffix}" for number in numbers)
    reserved = checkpoint and os.path.realpath(checkpoint)
    return next(path for path in paths if not os.path.lexists(path) and os.path.realpath(path) != reserved)
