"""Recovery files on disk.

NAME.draft is two lines of JSON: {"version": 1, "name": ...}, then the keyframes as pattern texts. A viewer
holds a lock on NAME.lock for as long as the file is its own. The system drops the lock when the process
ends, however it ends, so a file with no lock was left behind. NAME.dismissed keeps it from being offered.
"""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from hashlife._support.atomic import write_atomically
from hashlife._support.errors import FileError, FormatError
from hashlife._support.files import file_errors
from hashlife.engine import Engine
from hashlife.pattern import Pattern
from hashlife.player._data_folder import data_folder
from hashlife.player._tasks import measured
from hashlife.player.recovery._texts import pattern_of, text_of

_VERSION = 1
_MAX_NAME_LENGTH = 60
_MAX_HEADER_BYTES = 4096
_EARLIER_KEYFRAME_BYTES = 2**22
_MAX_DISMISSED = 50


class Leftover(NamedTuple):
    """A recovery file that no viewer has. `name` is that of its pattern."""

    path: Path
    name: str
    written_at: int
    is_dismissed: bool


class Stamp(NamedTuple):
    """What tells one writing of a file from another."""

    path: Path
    inode: int
    size: int
    written_at: int


def stamp_at(path: Path) -> Stamp | None:
    """A value that differs once a file has been written again, or None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return Stamp(path, status.st_ino, status.st_size, status.st_mtime_ns)


def recovery_folder() -> Path:
    return data_folder() / "recovery"


class RecoveryFile:
    """A recovery file that no other viewer may touch until `release`. Raises FileError if one has it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with file_errors("keep unsaved edits in", str(path.parent)):
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = path.with_suffix(".lock").open("ab")
            try:
                _lock(self._lock)
            except OSError:
                self._lock.close()
                raise

    def write(self, keyframes: tuple[Pattern, ...], name: str) -> None:
        """Save the last keyframe, and as many before it as are cheap to keep."""
        texts: list[str] = []
        for keyframe in reversed(keyframes):
            texts.insert(0, text_of(keyframe))
            if sum(map(len, texts)) > _EARLIER_KEYFRAME_BYTES:
                break
        header = {"version": _VERSION, "name": name[:_MAX_NAME_LENGTH]}
        try:
            write_atomically(str(self.path), f"{json.dumps(header)}\n{json.dumps(texts)}\n".encode())
        except FileError as error:
            raise FileError(f"unsaved edits are at risk: {error}") from error
        undismiss(self.path)

    def read(self, engine: Engine) -> tuple[Pattern, ...]:
        with file_errors("read", str(self.path)):
            body = self.path.read_bytes().partition(b"\n")[2]
        try:
            texts = json.loads(body)
        except ValueError:
            texts = None
        if not (texts and isinstance(texts, list) and all(isinstance(text, str) for text in texts)):
            raise FormatError(f"the recovery file {self.path} is damaged")
        return tuple(measured(pattern_of(text, engine)) for text in texts)

    def stamp(self) -> Stamp | None:
        return stamp_at(self.path)

    def release(self) -> None:
        self._lock.close()

    def remove(self) -> None:
        self.path.unlink(missing_ok=True)
        self.release()
        for suffix in (".dismissed", ".lock"):
            with suppress(OSError):
                self.path.with_suffix(suffix).unlink()


def new_file(folder: Path) -> RecoveryFile:
    return RecoveryFile(folder / f"{os.urandom(8).hex()}.draft")


def take(path: Path) -> RecoveryFile | None:
    """The file at this path, locked, unless another viewer has it or has deleted it."""
    with suppress(OSError):
        if path.exists():
            return RecoveryFile(path)
    return None


def retake(stamp: Stamp) -> RecoveryFile | None:
    """As `take`, unless another viewer has changed what the file holds."""
    file = take(stamp.path)
    if file and file.stamp() != stamp:
        file.release()
        return None
    return file


def leftovers(folder: Path) -> list[Leftover]:
    """The recovery files of this version that no viewer has, newest first. Any other is left alone."""
    found = []
    with suppress(OSError):
        for path in folder.glob("*.draft"):
            with suppress(OSError, ValueError, LookupError, TypeError), path.open("rb") as stream:
                header = json.loads(stream.readline(_MAX_HEADER_BYTES))
                if header["version"] == _VERSION:
                    RecoveryFile(path).release()
                    name, written_at = str(header["name"]), path.stat().st_mtime_ns
                    found.append(Leftover(path, name, written_at, is_dismissed(path)))
    return sorted(found, key=lambda leftover: (leftover.written_at, leftover.path), reverse=True)


def is_dismissed(path: Path) -> bool:
    return os.path.lexists(path.with_suffix(".dismissed"))


def dismiss(path: Path) -> None:
    with suppress(OSError):
        path.with_suffix(".dismissed").touch()


def undismiss(path: Path) -> None:
    with suppress(OSError):
        path.with_suffix(".dismissed").unlink()


def prune(folder: Path) -> None:
    """Delete the oldest of the files that the user has turned down, if they are many.

    No other is ever deleted.
    """
    for leftover in [leftover for leftover in leftovers(folder) if leftover.is_dismissed][_MAX_DISMISSED:]:
        with suppress(OSError):
            RecoveryFile(leftover.path).remove()


def _lock(lock_file: BinaryIO) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(lock_file.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB)
