"""The files in a zip archive. They are only ever unpacked into memory."""

import io
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from hashlife._support.errors import FormatError
from hashlife.formats.scanning._decoding import check_length


def members(data: bytes) -> list[tuple[str, Callable[[], bytes]]]:
    """The name of each file, and a function that unpacks it. Folders and hidden files are passed over."""
    with _refusing("the zip archive is damaged or cut short"):
        archive = zipfile.ZipFile(io.BytesIO(data))
    files = [file for file in archive.infolist() if _is_shown(file.filename)]
    if not files:
        raise FormatError("the zip archive is empty")
    check_length(sum(file.file_size for file in files))
    return [(file.filename, partial(_unpack, archive, file)) for file in files]


def _is_shown(path: str) -> bool:
    name = path.rpartition("/")[2]
    return bool(name) and not name.startswith(".")  # macOS adds a "._" file for each real one


def _unpack(archive: zipfile.ZipFile, file: zipfile.ZipInfo) -> bytes:
    if file.flag_bits & 1:
        raise FormatError("it is encrypted")
    with _refusing("it cannot be unpacked"), archive.open(file) as stream:
        return stream.read(file.file_size + 1)  # a damaged file may be longer than it says


@contextmanager
def _refusing(problem: str) -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except Exception as error:  # zipfile passes on whatever each decompressor raises
        raise FormatError(f"{problem}: {error}") from None
