"""Reading a pattern on another thread, which opening and inserting both do."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, NamedTuple

import attrs

from hashlife._support.errors import MemoryLimitError
from hashlife.engine import Engine
from hashlife.formats._reading import Reading, read_file
from hashlife.formats.scanning._zip import SeveralPatternsError
from hashlife.player._messages import Messages
from hashlife.player._tasks import Result, Task
from hashlife.player.time._timeline import Timeline


class Zip(NamedTuple):
    """A zip with several patterns, of which the user must choose one."""

    path: Path
    members: tuple[str, ...]


def read_source(source: str, engine: Engine) -> Reading | Zip:
    try:
        return read_file(source, marks=True, engine=engine)
    except SeveralPatternsError as error:
        return Zip(Path(source).absolute(), error.members)


@attrs.frozen
class _Job(Generic[Result]):
    read: Callable[[], Result]
    task: Task[Result]
    notice: str
    """The message that shows meanwhile."""


class Loading(Generic[Result]):
    """The read that is under way, if any. A later one replaces it."""

    def __init__(self, timeline: Timeline, messages: Messages) -> None:
        self._timeline = timeline
        self._messages = messages
        self._job: _Job[Result] | None = None

    @property
    def is_active(self) -> bool:
        return self._job is not None

    @property
    def is_done(self) -> bool:
        return self._job is not None and self._job.task.is_done

    def start(self, read: Callable[[], Result], notice: str = "") -> None:
        self.cancel()
        self._job = _Job(read, Task("file", read), notice)
        if notice:
            self._messages.add(notice)

    def cancel(self) -> None:
        if self._job:
            self._messages.withdraw(self._job.notice)
        self._job = None

    def finish(self) -> Result | None:
        """What was read, once it has been. None means that it did not fit, and is being read again."""
        job = self._job
        assert job is not None
        job.task.join()
        self.cancel()
        try:
            return job.task.result()
        except MemoryLimitError:
            if not self._timeline.free_memory():
                raise
        self.start(job.read, job.notice)
        return None
