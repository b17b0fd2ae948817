"""Replacing a file so that it is always either wholly old or wholly new."""

# Importing pathlib would lengthen every start-up.
# ruff: noqa: PTH101, PTH105, PTH108, PTH112, PTH116, PTH118, PTH119, PTH120, PTH123, PTH208

import errno
import os
import stat
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import BinaryIO

from hashlife._support.errors import FormatError
from hashlife._support.files import file_errors
from hashlife._support.signals import postponing_termination
from hashlife._support.text import printable

_DRAFT_SUFFIX = ".tmp"
# Windows will not replace a file that is open, and virus scanners open every new one for a moment.
_REPLACE_PAUSES_SECONDS = (0.01, 0.05, 0.2, 0.5) if sys.platform == "win32" else ()


def check_writable(path: str) -> None:
    """Raise now the `FileError` that `write_atomically` is bound to raise later. Nothing is left behind."""
    with file_errors("write", path):
        old = _examine(path)
        if old is None or stat.S_ISREG(old.st_mode):
            draft = _draft_beside(os.path.realpath(path))
            with postponing_termination():
                open(draft, "xb").close()
                os.unlink(draft)


def writable_format(path: str, formats: Sequence[str]) -> str:
    """The one of `formats` that the suffix names. It raises now what writing would raise after the work."""
    for name in formats:
        if path.lower().endswith(f".{name}"):
            check_writable(path)
            return name
    suffixes = " or ".join(f".{name}" for name in formats)
    raise FormatError(f"cannot write {printable(path)}: the name must end in {suffixes}")


def write_atomically(path: str, data: bytes) -> None:
    """Replace a file whole, by writing beside it and then renaming.

    A symbolic link is followed; permissions and owner are kept. SIGTERM and SIGHUP wait for the end.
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
        with postponing_termination():
            try:
                if not _write_then_name(draft, data, mode):
                    with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
                        _write_to_disk(stream, data)
                if old is not None:
                    _inherit(draft, old)
                _replace(draft, target)
            except BaseException:
                with suppress(OSError):
                    os.unlink(draft)
                raise


def hidden_beside(target: str, suffix: str) -> str:
    """The path of a hidden file that goes with `target`. Its name is short, however long the target's is."""
    from binascii import crc32

    name = os.fsencode(os.path.normcase(os.path.basename(target)))
    return os.path.join(os.path.dirname(target), f".hashlife-{crc32(name):08x}{suffix}")


def remove_drafts(target: str) -> None:
    """Delete what killed processes had half written for `target`. Nobody else may be writing it."""
    folder, prefix = os.path.split(hidden_beside(target, "-"))
    with suppress(OSError):
        for name in os.listdir(folder):
            if name.startswith(prefix) and name.endswith(_DRAFT_SUFFIX):
                os.unlink(os.path.join(folder, name))


def _write_then_name(draft: str, data: bytes, mode: int) -> bool:
    """Whether the draft could be written as a file that has no name until it is whole, as Linux allows.

    Such a file vanishes with its process, whichever thread is writing and whichever signal ends it.
    """
    if sys.platform != "linux":
        return False
    try:
        descriptor = os.open(os.path.dirname(draft), os.O_TMPFILE | os.O_WRONLY, mode)
    except OSError:
        return False
    with open(descriptor, "wb") as stream:
        _write_to_disk(stream, data)
        try:  # unless it is given a descriptor, Python before 3.13 does not follow the link in /proc
            os.link(f"/proc/self/fd/{descriptor}", draft, src_dir_fd=descriptor)
        except OSError:
            return False
    return True


def _write_to_disk(stream: BinaryIO, data: bytes) -> None:
    stream.write(data)
    stream.flush()
    os.fsync(stream.fileno())


def _replace(draft: str, target: str) -> None:
    """Rename the draft over the target, trying again for a while where the system may refuse at first."""
    for seconds in _REPLACE_PAUSES_SECONDS:
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(seconds)
    return os.replace(draft, target)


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
    """A new path for a draft: the file that is written, and then renamed to `target`."""
    return hidden_beside(target, f"-{os.urandom(8).hex()}{_DRAFT_SUFFIX}")


def _inherit(draft: str, old: os.stat_result) -> None:
    """Give the draft the old file's owner and permissions, as far as the user and the file system can."""
    if hasattr(os, "chown"):
        with suppress(OSError):  # only root can give a file away, so the group goes first
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    with suppress(OSError):  # FAT has no modes
        os.chmod(draft, stat.S_IMODE(old.st_mode))
