"""Where a picture or a table is written, and in which format."""

import io
import os
from collections.abc import Sequence
from typing import IO, Any, NamedTuple

from hashlife._support.atomic import check_writable, writable_format, write_atomically
from hashlife._support.errors import ArgumentError, FileError, FormatError
from hashlife._support.files import file_errors
from hashlife._support.text import printable, quoted

PathOrFile = str | os.PathLike[str] | IO[Any]

_BINARY_FORMATS = ("png", "gif")


class Destination(NamedTuple):
    """A path or an open file, which is known to take this format."""

    file: str | IO[Any]
    format: str

    def write(self, data: bytes) -> None:
        """Replace the file at a path atomically, or write to an open one and leave it open."""
        if isinstance(self.file, str):
            write_atomically(self.file, data)
        else:
            with file_errors("write", _name_of(self.file)):
                self.file.write(_as_text(data, self.file) if _takes_text(self.file) else data)


def checked_destination(file: PathOrFile, format: str | None, formats: Sequence[str]) -> Destination:
    """The destination in `format`, or else by its suffix. Raises now what writing would after the work."""
    choices = " or ".join(map(repr, formats))
    if format is not None and (format := str(format).lower()) not in formats:
        raise FormatError(f"cannot write the format {quoted(format)}: choose {choices}")
    if isinstance(file, str | os.PathLike):
        path = os.fspath(file)
        if format is None:
            return Destination(path, writable_format(path, formats))
        check_writable(path)
        return Destination(path, format)

    if not hasattr(file, "write"):
        raise TypeError(f"expected a path or a file object to write to, not {type(file).__name__}")
    name = _name_of(file)
    format = format or next((each for each in formats if name.lower().endswith(f".{each}")), None)
    if format is None:
        raise ArgumentError(f"a file object needs a format: give format={choices}")
    if isinstance(file, io.IOBase) and (file.closed or not file.writable()):
        cause = "closed" if file.closed else "not open for writing"
        raise FileError(f"cannot write {printable(name)}: it is {cause}")
    if format in _BINARY_FORMATS and _takes_text(file):
        raise ArgumentError(f"a {format.upper()} is not text: open the file with 'wb', or use io.BytesIO")
    return Destination(file, format)


def _name_of(file: IO[Any]) -> str:
    name = getattr(file, "name", None)
    return name if isinstance(name, str) else "the file object"


def _as_text(data: bytes, file: IO[Any]) -> str:
    """The data for a file that takes text. Only SVG goes beyond ASCII.

    Programs read an SVG as UTF-8, so in a file of another encoding such characters become XML's references.
    """
    text = data.decode()
    is_utf8 = getattr(file, "encoding", None) in (None, "utf-8")
    return text if is_utf8 else text.encode("ascii", "xmlcharrefreplace").decode()


def _takes_text(file: IO[Any]) -> bool:
    return hasattr(file, "encoding")  # as tempfile's wrappers do, which are no kind of io.TextIOBase
