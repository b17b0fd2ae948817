"""A window's writes to the user's files, and what each of those files is known to hold."""

import os
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet

from hashlife.player._tasks import Task
from hashlife.player.recovery._files import Stamp, stamp_at
from hashlife.player.undo._history import Content, Document


class _Write(NamedTuple):
    path: str
    file: str
    document: Document | None
    content: Content | None
    task: Task[Stamp | None]
    then: Callable[[], None]


class Writes:
    """The writes under way. They are made one at a time, so a file ends as it was last asked to be.

    `on_change` is called whenever one has ended, since that changes which edits are unsaved.
    """

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._queue: deque[_Write] = deque()
        self._contents_in_files: WeakSet[Content] = WeakSet()
        self._stamps: WeakKeyDictionary[Document, Stamp | None] = WeakKeyDictionary()

    @property
    def is_active(self) -> bool:
        return bool(self._queue)

    def start(
        self,
        path: str,
        write: Callable[[], None],
        then: Callable[[], None],
        document: Document | None = None,
        content: Content | None = None,
    ) -> None:
        """Call `write` on another thread. If it works, the file holds `content` and `update` calls `then`."""
        earlier = [self._queue[-1].task] if self._queue else []

        def work() -> Stamp | None:
            for task in earlier:
                task.join()
            write()
            return stamp_of(path)

        if content:
            content.saves_under_way += 1
        self._queue.append(_Write(path, file_at(path), document, content, Task("file", work), then))

    def last_to(self, path: str) -> Task[Stamp | None] | None:
        """The last of the writes under way to this file, if there are any."""
        if not self._queue:
            return None
        file = file_at(path)
        return next((write.task for write in reversed(self._queue) if write.file == file), None)

    def path_of(self, document: Document) -> str:
        """The document's file, as it will be once the writes under way have worked."""
        paths = (write.path for write in reversed(self._queue) if write.document is document)
        return next(paths, document.path)

    def is_changed(self, document: Document) -> bool:
        """Whether anything else has written the document's file since it was opened or saved."""
        file = file_at(self.path_of(document))
        if writes := [write for write in self._queue if write.file == file]:
            return writes[-1].document is not document
        return stamp_of(file) not in (None, self._stamps.get(document))

    def note_stamp(self, document: Document, stamp: Stamp | None) -> None:
        self._stamps[document] = stamp

    def note_held(self, content: Content, path: str) -> None:
        """Count this content as saved, until the file that holds it is written again."""
        content.files.add(file_at(path))
        self._contents_in_files.add(content)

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
        if write.content:
            write.content.saves_under_way -= 1
        stamp = write.task.result()
        if write.document:
            self.note_stamp(write.document, stamp)
        for content in self._contents_in_files:
            content.files.discard(write.file)
        if write.content:
            self.note_held(write.content, write.file)
        write.then()
        self._on_change()


def stamp_of(path: str) -> Stamp | None:
    """The file's stamp, which is the same for each way of spelling the path."""
    stamp = stamp_at(Path(path))
    return stamp and stamp._replace(path=Path(file_at(path)))


def file_at(path: str) -> str:
    """A name that is the same for each way of spelling the path."""
    return os.path.normcase(os.path.realpath(path))
