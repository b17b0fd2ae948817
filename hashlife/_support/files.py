"""Turning the operating system's errors about a file into the package's own."""

from collections.abc import Iterator
from contextlib import contextmanager

from hashlife._support.errors import FileError, MissingFileError
from hashlife._support.text import printable


@contextmanager
def file_errors(action: str, path: str) -> Iterator[None]:
    """A context that turns what the system refuses into a `FileError`: "cannot ACTION PATH: cause"."""
    try:
        if "\0" in path:
            raise OSError("a file's name cannot hold a NUL")
        yield
    except FileError:
        raise  # which is about another file, and says so
    except OSError as error:
        kind = MissingFileError if isinstance(error, FileNotFoundError) else FileError
        ours = kind(printable(f"cannot {action} {path or repr(path)}: {error.strerror or error}"))
        ours.errno = error.errno
        raise ours from None
