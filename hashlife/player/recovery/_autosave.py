"""Keeping a recovery file in step with the unsaved edits."""

import time
from weakref import WeakKeyDictionary

import attrs

from hashlife.player._tasks import Task
from hashlife.player.recovery import _files
from hashlife.player.recovery._files import RecoveryFile, Stamp
from hashlife.player.recovery._offer import Offer
from hashlife.player.undo._history import Content, Document, Moment

_SECONDS_BETWEEN_WRITES = 0.5
_SECONDS_BEFORE_RETRYING = 30


@attrs.define
class _Record:
    """A document's unsaved edits: what they are, and what its file holds."""

    wanted: Content | None = None
    written: Content | None = None
    file: RecoveryFile | None = None
    is_quiet: bool = False
    dismissed: Content | None = None
    """What was restored, if the user had turned it down."""

    @property
    def is_being_saved(self) -> bool:
        return self.wanted is not None and self.wanted.saves_under_way > 0


class Autosave:
    """The recovery files of one tab.

    One write is under way at a time. Only its task touches a record's file meanwhile.
    """

    NOT_SHOWN = ("is_settled", "has_dismissed_edits", "is_leaving_edits")

    def __init__(self, moment: Moment, offer: Offer) -> None:
        self._offer = offer
        self._document = moment.document
        self._records = {moment.document: _Record()}
        # The files of documents that were left, for as long as undo or redo can lead back into them.
        self._left: WeakKeyDictionary[Document, Stamp] = WeakKeyDictionary()
        self._task: Task[None] | None = None
        self._due_at = 0.0
        self._has_failed = False

    @property
    def is_active(self) -> bool:
        """Whether a write is under way or due.

        After a failure, the next try waits for other activity, so that a paused viewer stays idle.
        """
        return self._task is not None or (bool(self._stale()) and not self._has_failed)

    @property
    def is_settled(self) -> bool:
        """Whether the files are up to date, and those of the documents that were left have been let go of."""
        return self._task is None and len(self._records) == 1 and not self._stale()

    @property
    def has_dismissed_edits(self) -> bool:
        """Whether the present edits were turned down, then restored, and have not been added to."""
        record = self._records[self._document]
        return record.dismissed is not None and record.dismissed is record.wanted

    @property
    def is_leaving_edits(self) -> bool:
        """Whether the edits of a document that was left are about to be offered."""
        return not self._has_failed and any(self._records[document].wanted for document in self._leaving())

    def track(self, moment: Moment) -> None:
        """Note what the recovery files should hold, now that this moment is on show."""
        for record in self._records.values():
            if record.wanted and record.wanted.files:  # its save may end after its document was left
                record.wanted = None
        if moment.document not in self._records:
            self._records[moment.document] = self._resume(moment.document)
        record = self._records[moment.document]
        if moment.document is not self._document:
            self._document, record.is_quiet = moment.document, False
            if not self._has_failed:
                self._due_at = 0.0
        if record.wanted is not moment.unsaved and self._has_failed:
            self._has_failed, self._due_at = False, time.monotonic() + _SECONDS_BETWEEN_WRITES
        record.wanted = moment.unsaved

    def _resume(self, document: Document) -> _Record:
        stamp = self._left.pop(document, None)
        file = stamp and _files.retake(stamp)
        if file is None:
            return _Record()
        self._offer.forget(file.path)
        # No moment has this content, so the file is written again, which also ends its dismissal.
        return _Record(written=Content(()), file=file)

    def leave_quietly(self) -> None:
        """Keep the present edits without offering them, since they are about to be left on purpose."""
        self._records[self._document].is_quiet = True

    def retry(self) -> None:
        """Have the next `update` write, however lately that failed."""
        self._has_failed, self._due_at = False, 0.0

    def update(self) -> None:
        if self._task and self._task.is_done:
            self._finish(self._task)
        if not self._task and time.monotonic() >= self._due_at and (stale := self._stale()):
            self._task = self._start(stale)

    def flush(self) -> None:
        """Block until the files are up to date, or raise why they are not."""
        if self._task:
            self._task.join()  # whatever it failed to write is still stale
            self._task = None
        if stale := self._stale():
            self._finish(self._start(stale))

    def release(self) -> None:
        """Unlock the files, so that any viewer can offer them."""
        for record in self._records.values():
            if record.file:
                record.file.release()
                record.file = None

    def adopt(self, file: RecoveryFile, moment: Moment) -> Moment:
        """The moment to show for a claimed file. Edits that this viewer left rejoin their document."""
        if self.has_dismissed_edits:
            self.leave_quietly()  # On offer again, they would come before the other dismissed edits for ever.
        stamp = file.stamp()
        left = stamp and self._offer.documents.pop(stamp, None)
        document = left if left and left not in self._records else moment.document
        self._left.pop(document, None)
        dismissed = moment.content if _files.is_dismissed(file.path) else None
        self._records[document] = _Record(moment.content, moment.content, file, dismissed=dismissed)
        # Edits that were turned down once and are now wanted must be offered again after a crash.
        _files.undismiss(file.path)
        return attrs.evolve(moment, document=document)

    def _stale(self) -> list[Document]:
        """The documents whose files must be written or let go of."""
        leaving = self._leaving()
        return [
            document
            for document, record in self._records.items()
            if record.wanted is not record.written or document in leaving
        ]

    def _leaving(self) -> list[Document]:
        """The documents whose files are to be let go of. One that is being saved may yet need none."""
        return [
            document
            for document, record in self._records.items()
            if document is not self._document and not record.is_being_saved
        ]

    def _start(self, stale: list[Document]) -> Task[None]:
        jobs = [(self._records[each], self._records[each].wanted, each.title) for each in stale]

        def work() -> None:
            failures = []
            for record, content, title in jobs:
                try:
                    if content is not record.written:
                        self._write(record, content, title)
                except Exception as error:  # which must not cost another document its edits
                    failures.append(error.with_traceback(None))
            if failures:
                raise failures[0]

        return Task("recovery", work)

    def _write(self, record: _Record, content: Content | None, title: str) -> None:
        record.file = record.file or _files.new_file(self._offer.folder)
        if content is None:
            record.file.remove()
            record.file = None
        else:
            record.file.write(content.keyframes, title or content.keyframes[-1].name)
        record.written = content

    def _finish(self, task: Task[None]) -> None:
        self._task = task  # so that Ctrl-C during the wait leaves a write that closing waits for
        task.join()
        self._task = None
        for document in self._leaving():
            if self._records[document].wanted is self._records[document].written:
                self._leave(document, self._records.pop(document))
        self._has_failed, self._due_at = True, time.monotonic() + _SECONDS_BEFORE_RETRYING
        task.result()
        self._has_failed, self._due_at = False, time.monotonic() + _SECONDS_BETWEEN_WRITES

    def _leave(self, document: Document, record: _Record) -> None:
        if record.file:
            if stamp := record.file.stamp():
                self._left[document], self._offer.documents[stamp] = stamp, document
            record.file.release()
            if record.is_quiet:
                _files.dismiss(record.file.path)
                _files.prune(self._offer.folder)
            self._offer.look_again()
