"""What the checkpoints of runs and searches share: when to save, and what to say if that fails."""

from collections.abc import Callable
from time import monotonic
from typing import Generic, TypeVar

from hashlife._support.atomic import write_atomically
from hashlife._support.errors import FileError

State = TypeVar("State")
Warn = Callable[[str], object]

# How often a checkpoint is saved, unless the user says.
RUN_INTERVAL_SECONDS = 60
SEARCH_INTERVAL_SECONDS = 10

REFUSAL_ADVICE = "it was left as it is; name another file, or delete it to start afresh"

_MAX_SHARE_SAVING = 0.1  # of the time


class Checkpoint(Generic[State]):
    """A file that holds the state of long work. `saved` is the state that is there already, if any."""

    def __init__(
        self,
        path: str,
        encode: Callable[[State], bytes],
        saved: State | None,
        interval_seconds: float,
        warn: Warn,
    ) -> None:
        self.failure: FileError | None = None
        """Why the file is out of date, if it is."""
        self._path, self._encode, self._saved, self._warn = path, encode, saved, warn
        self._interval_seconds, self._due = interval_seconds, monotonic() + interval_seconds

    def save_if_due(self, state: State) -> None:
        """Save if the interval has passed. It is stretched where saving is slow."""
        if (began := monotonic()) >= self._due:
            self.save(state)
            self._due = monotonic() + max(self._interval_seconds, (monotonic() - began) / _MAX_SHARE_SAVING)

    def save(self, state: State) -> None:
        """Save now. A full disk is only a warning, since stopping would lose the work that is not saved."""
        if state is self._saved:
            return
        try:
            write_atomically(self._path, self._encode(state))
            self._saved, self.failure = state, None
        except FileError as error:
            if self.failure is None:
                self._warn(f"the checkpoint is out of date: {error}")
            self.failure = error
