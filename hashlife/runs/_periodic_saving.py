"""What the checkpoints of runs and searches share: when to save, and what to say if that fails."""

from binascii import crc32
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Generic, TypeVar

from hashlife._support.atomic import write_atomically
from hashlife._support.errors import FileError
from hashlife._support.files import file_errors
from hashlife._support.signals import postponing_termination
from hashlife._support.text import cause_of, printable

State = TypeVar("State")
Warn = Callable[[str], object]

# How often a checkpoint is saved, unless the user says.
RUN_INTERVAL_SECONDS = 60
SEARCH_INTERVAL_SECONDS = 10

REFUSAL_ADVICE = "it was left as it is; name another file, or delete it to start afresh"

_MAX_SHARE_SAVING = 0.1  # of the time
_CHUNK_BYTES = 2**20


class Checkpoint(Generic[State]):
    """A file that holds the state of long work. `saved` is the state that is there already, if any.

    `position` says how far the work had got in a state. No state is kept here, since it may be large.
    """

    def __init__(
        self,
        path: str,
        encode: Callable[[State], bytes],
        position: Callable[[State], int],
        saved: State | None,
        interval_seconds: float,
        warn: Warn,
    ) -> None:
        self.failure: FileError | None = None
        """Why the file is out of date, if it is."""
        self._path, self._encode, self._position, self._warn = path, encode, position, warn
        self._saved_position = None if saved is None else position(saved)
        self._own_checksums = {_checksum_of(path)}
        self._interval_seconds, self._due = interval_seconds, monotonic() + interval_seconds

    @property
    def is_due(self) -> bool:
        """Whether the interval has passed. It is stretched where saving is slow."""
        return monotonic() >= self._due

    def save(self, state: State) -> None:
        """Save now, unless the file has this state already. Either way a new interval begins."""
        began = monotonic()
        if self._position(state) != self._saved_position:
            self._try_to_save(state)
        self._due = monotonic() + max(self._interval_seconds, (monotonic() - began) / _MAX_SHARE_SAVING)

    def _try_to_save(self, state: State) -> None:
        """Save, or else only warn, since stopping would lose the work that is not saved."""
        with postponing_termination():
            try:
                self._replace(self._encode(state))
                self._saved_position, self.failure = self._position(state), None
            except Exception as error:
                is_news = self.failure is None
                self.failure = FileError(f"the checkpoint is out of date: {cause_of(error)}")
                if is_news:
                    self._warn(str(self.failure))

    def _replace(self, data: bytes) -> None:
        """Write the file, unless something that takes no lock has put its own there."""
        found = _checksum_of(self._path)
        if found is not None and found not in self._own_checksums:
            raise FileError(f"another program has changed {printable(self._path)}, so it was left as it is")
        self._own_checksums = {found, crc32(data)}  # a write that is interrupted may leave either
        write_atomically(self._path, data)


def _checksum_of(path: str) -> int | None:
    """The checksum of a file, or None if there is none."""
    with file_errors("read", path), suppress(FileNotFoundError), open(path, "rb") as stream:  # noqa: PTH123
        checksum = 0
        while chunk := stream.read(_CHUNK_BYTES):
            checksum = crc32(chunk, checksum)
        return checksum
    return None
