"""A window's writes to the user's files, and which edits each of those files holds."""

import os
from collections import deque
from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakSet

from hashlife.player._tasks import Task
from hashlife.player.undo._history import Draft


class _Write(NamedTuple):
    file: str
    draft: Draft | None
    task: Task[None]
    then: Callable[[], None]


class Writes:
    """The writes under way. They are made one at a time, so a file ends as it was last asked to be.

    `on_change` is called whenever one has ended, since that changes which edits are unsaved.
    """

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._queue: deque[_Write] = deque()
        self._drafts_in_files: WeakSet[Draft] = WeakSet()

    @property
    def is_active(self) -> bool:
        return bool(self._queue)

    def start(
        self, path: str, write: Callable[[], None], then: Callable[[], None], draft: Draft | None = None
    ) -> None:
        """Call `write` on another thread. If it works, the file holds `draft`, and `update` calls `then`."""
        earlier = [self._queue[-1].task] if self._queue else []

        def work() -> None:
            for task in earlier:
                task.join()
            write()

        if draft:
            draft.saves_under_way += 1
        self._queue.append(_Write(_file_at(path), draft, Task("file", work), then))

    def last_to(self, path: str) -> Task[None] | None:
        """The last of the writes under way to this file, if there are any."""
        if not self._queue:
            return None
        file = _file_at(path)
        return next((write.task for write in reversed(self._queue) if write.file == file), None)

    def note_held(self, draft: Draft, path: str) -> None:
        """Count a draft as saved, until the file that holds it is written again."""
        draft.files.add(_file_at(path))
        self._drafts_in_files.add(draft)

    def update(self) -> None:
        if self._queue and self._queue[0].task.is_done:
            self._finish_first()

    def wait(self) -> None:
        """Block until every write has ended, and then raise the first failure."""
        failures = []
        while self._queue:
            try:
                self._finish_first()
            except Exception as error:
                failures.append(error)
        if failures:
            raise failures[0]

    def _finish_first(self) -> None:
        self._queue[0].task.join()  # Ctrl-C here leaves the write in the queue, to be waited for on closing
        write = self._queue.popleft()
        if write.draft:
            write.draft.saves_under_way -= 1
        write.task.result()
        for draft in self._drafts_in_files:
            draft.files.discard(write.file)
        if write.draft:
            self.note_held(write.draft, write.file)
        write.then()
        self._on_change()


def _file_at(path: str) -> str:
    """A name that is the same for each way of spelling the path."""
    return os.path.normcase(os.path.realpath(path))
