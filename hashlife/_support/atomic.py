"""Replacing a file so that it is always either wholly old or wholly new."""

# Importing pathlib would lengthen every start-up.
# ruff: noqa: PTH101, PTH105, PTH108, PTH112, PTH116, PTH118, PTH120, PTH123

import errno
import os
import stat
from collections.abc import Sequence
from contextlib import suppress

from hashlife._support.errors import FormatError
from hashlife._support.files import file_errors
from hashlife._support.text import printable


def check_writable(path: str) -> None:
    """Raise now the `FileError` that `write_atomically` is bound to raise later. Nothing is left behind."""
    with file_errors("write", path):
        old = _examine(path)
        if old is None or stat.S_ISREG(old.st_mode):
            draft = _draft_beside(os.path.realpath(path))
            open(draft, "xb").close()
            os.unlink(draft)


def writable_format(path: str, formats: Sequence[str]) -> str:
    """Which of `formats` the suffix names. Raises now what writing would raise after the work."""
    for name in formats:
        if path.lower().endswith(f".{name}"):
            check_writable(path)
            return name
    suffixes = " or ".join(f".{name}" for name in formats)
    raise FormatError(f"cannot write {printable(path)}: the name must end in {suffixes}")


def write_atomically(path: str, data: bytes) -> None:
    """Replace a file whole, by writing beside it and then renaming.

    A symbolic link is followed; permissions and owner are kept.
    """
    with file_errors("write", path):
        old = _examine(path)
        if old is not None and not stat.S_ISREG(old.st_mode):  # a pipe or a device must stay what it is
            with open(path, "wb") as stream:
                stream.write(data)
            return
        target = os.path.realpath(path)
        draft = _draft_beside(target)
        mode = 0o666 if old is None else 0o600  # until it has the old file's permissions, it is private
        try:
            with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())
            if old is not None:
                _inherit(draft, old)
            os.replace(draft, target)
        except BaseException:
            with suppress(OSError):
                os.unlink(draft)
            raise


def _examine(path: str) -> os.stat_result | None:
    """What is at `path` now, if anything. Renaming would overwrite even a read-only file, so refuse that."""
    if not path:  # which `realpath` would take for the current folder
        raise FileNotFoundError(errno.ENOENT, "the file's name is empty")
    try:
        old = os.stat(path)
    except FileNotFoundError:
        if not os.path.isdir(os.path.dirname(path) or os.curdir):
            raise FileNotFoundError(errno.ENOENT, "its folder does not exist") from None
        return None
    if stat.S_ISDIR(old.st_mode):
        raise IsADirectoryError(errno.EISDIR, "it is a folder")
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    return old


def _draft_beside(target: str) -> str:
    return os.path.join(os.path.dirname(target), f".hashlife-{os.urandom(8).hex()}.tmp")


def _inherit(draft: str, old: os.stat_result) -> None:
    """Copy what the user and the file system allow: only root gives files away, and FAT has no modes."""
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    with suppress(OSError):
        os.chmod(draft, stat.S_IMODE(old.st_mode))
