"""Keeping a recovery file in step with the unsaved edits, and offering those that were left behind."""

import time
from pathlib import Path
from weakref import WeakKeyDictionary

import attrs

from hashlife._support.errors import FileError
from hashlife._support.text import printable
from hashlife.engine import Engine
from hashlife.player._tasks import Task
from hashlife.player.files import _recovery_files as _shelf
from hashlife.player.files._recovery_files import Leftover, Slot, Stamp
from hashlife.player.time._history import Document, Draft, Moment

_SECONDS_BETWEEN_WRITES = 0.5
_SECONDS_BEFORE_RETRYING = 30


@attrs.define
class _Record:
    """A document's unsaved edits: what they are, and what its file holds."""

    wanted: Draft | None = None
    written: Draft | None = None
    slot: Slot | None = None
    is_quiet: bool = False


class Recovery:
    """One write is under way at a time. Only its task touches a record's slot meanwhile."""

    def __init__(self, moment: Moment) -> None:
        self._folder = _shelf.recovery_folder()
        self._document = moment.document
        self._records = {moment.document: _Record()}
        # The files of documents that were left, for as long as undo or redo can lead back into them.
        self._left: WeakKeyDictionary[Document, Stamp] = WeakKeyDictionary()
        self._task: Task[None] | None = None
        self._due_at = 0.0
        self._has_failed = False
        self._restored: list[Path] = []
        self._claimed: Slot | None = None
        self.leftovers: list[Leftover] = _shelf.leftovers(self._folder)

    @property
    def offer(self) -> str:
        offered = [leftover for leftover in self.leftovers if not leftover.is_dismissed]
        if not offered:
            return ""
        name = printable(self._next_leftover().name) or "an untitled pattern"
        others = f" and {len(offered) - 1} more" if len(offered) > 1 else ""
        return f"Unsaved edits to {name}{others} were kept. Ctrl+E restores them; Esc hides this."

    @property
    def is_active(self) -> bool:
        """After a failure, the next try waits for other activity, so that a paused viewer stays idle."""
        return self._task is not None or (bool(self._stale()) and not self._has_failed)

    def track(self, moment: Moment) -> None:
        if moment.document not in self._records:
            self._records[moment.document] = self._resume(moment.document)
        record = self._records[moment.document]
        if moment.document is not self._document:
            self._document, record.is_quiet = moment.document, False
        if record.wanted is not moment.unsaved and self._has_failed:
            self._has_failed, self._due_at = False, time.monotonic() + _SECONDS_BETWEEN_WRITES
        record.wanted = moment.unsaved

    def _resume(self, document: Document) -> _Record:
        stamp = self._left.pop(document, None)
        slot = stamp and _shelf.retake(stamp)
        if slot is None:
            return _Record()
        self.leftovers = [leftover for leftover in self.leftovers if leftover.path != slot.path]
        # No draft is this one, so the file is written again, and is no longer marked as dismissed.
        return _Record(written=Draft(()), slot=slot)

    def leave_quietly(self) -> None:
        """The present edits are about to be cleared on purpose: keep them, but do not offer them."""
        self._records[self._document].is_quiet = True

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
        self._drop_claim()
        for record in self._records.values():
            if record.slot:
                record.slot.release()
                record.slot = None

    def dismiss(self) -> None:
        for leftover in self.leftovers:
            _shelf.dismiss(leftover.path)
        _shelf.prune(self._folder)
        self.leftovers = [leftover._replace(is_dismissed=True) for leftover in self.leftovers]

    def claim(self) -> Slot:
        """Take the next leftover from other viewers, to `read` and then `adopt` it."""
        leftover = self._next_leftover()
        self.leftovers.remove(leftover)
        self._restored.append(leftover.path)
        self._drop_claim()
        try:
            self._claimed = Slot(leftover.path)
        except FileError:
            raise FileError("another viewer has restored those edits") from None
        return self._claimed

    def _drop_claim(self) -> None:
        if self._claimed:
            self._claimed.release()
        self._claimed = None

    @staticmethod
    def read(slot: Slot, engine: Engine) -> Moment:
        keyframes = slot.read(engine)
        return attrs.evolve(Moment.opening(*keyframes), draft=Draft(keyframes))

    def adopt(self, slot: Slot, moment: Moment) -> Moment:
        """Gives the moment to show. Edits that this viewer left rejoin their document, to share its file."""
        self._claimed, stamp = None, slot.stamp()
        document = next((left for left in self._left if self._left[left] == stamp), moment.document)
        self._left.pop(document, None)
        self._records[document] = _Record(moment.draft, moment.draft, slot)
        # Edits that were turned down once and are now wanted must be offered again after a crash.
        _shelf.undismiss(slot.path)
        return attrs.evolve(moment, document=document)

    def _next_leftover(self) -> Leftover:
        """The newest, but each in turn, or the two newest would only ever swap places."""
        turns = {path: turn for turn, path in enumerate(self._restored)}
        return min(self.leftovers, key=lambda leftover: (leftover.is_dismissed, turns.get(leftover.path, -1)))

    def _stale(self) -> list[Document]:
        return [
            document
            for document, record in self._records.items()
            if record.wanted is not record.written or document is not self._document
        ]

    def _start(self, stale: list[Document]) -> Task[None]:
        jobs = [(self._records[document], self._records[document].wanted) for document in stale]

        def work() -> None:
            for record, draft in jobs:
                if draft is not record.written:
                    self._write(record, draft)

        return Task("recovery", work)

    def _write(self, record: _Record, draft: Draft | None) -> None:
        record.slot = record.slot or _shelf.new_slot(self._folder)
        if draft is None:
            record.slot.remove()
            record.slot = None
        else:
            record.slot.write(draft.keyframes)
        record.written = draft

    def _finish(self, task: Task[None]) -> None:
        self._task, self._has_failed = None, True
        self._due_at = time.monotonic() + _SECONDS_BEFORE_RETRYING
        task.result()
        self._has_failed, self._due_at = False, time.monotonic() + _SECONDS_BETWEEN_WRITES
        for document, record in list(self._records.items()):
            if document is not self._document and record.wanted is record.written:
                del self._records[document]
                self._leave(document, record)

    def _leave(self, document: Document, record: _Record) -> None:
        if record.slot:
            if stamp := record.slot.stamp():
                self._left[document] = stamp
            record.slot.release()
            if record.is_quiet:
                _shelf.dismiss(record.slot.path)
                _shelf.prune(self._folder)
            self.leftovers = _shelf.leftovers(self._folder)
