"""Opening a pattern from a file, from text or from a recovery file. It is read on another thread."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import attrs

from hashlife._support.errors import ArgumentError, FormatError, RuleError
from hashlife._support.text import printable
from hashlife.formats._reading import Reading, read_text
from hashlife.formats._sources import bundled_path
from hashlife.pattern import Pattern
from hashlife.player._messages import Messages, capitalized
from hashlife.player._tasks import measured
from hashlife.player.editing._rule_places import rule_places
from hashlife.player.files._loading import Loading, Zip, read_source
from hashlife.player.files._writes import Writes, file_at, stamp_of
from hashlife.player.recovery._autosave import Autosave
from hashlife.player.recovery._files import RecoveryFile, Stamp
from hashlife.player.recovery._offer import Offer
from hashlife.player.time._timeline import Timeline
from hashlife.player.undo._history import Content, Document, Moment


class _Opened(NamedTuple):
    moment: Moment
    remarks: tuple[str, ...]
    """What to tell the user."""
    stamp: Stamp | None = None
    """Of its file, from before that was read."""


class Opening:
    """The pattern on its way into a tab, if any. `show` is given it in the end, or `choose` a zip's patterns.

    A later one replaces it, except that requests to restore edits take their turns.
    """

    NOT_SHOWN = ("has_edits_to_keep",)

    def __init__(
        self,
        timeline: Timeline,
        autosave: Autosave,
        offer: Offer,
        writes: Writes,
        messages: Messages,
        show: Callable[[Moment], None],
        choose: Callable[[Zip], None],
    ) -> None:
        self._timeline = timeline
        self._autosave = autosave
        self._offer = offer
        self._writes = writes
        self._messages = messages
        self._show, self._choose = show, choose
        self._loading: Loading[_Opened | Zip] = Loading(timeline, messages)
        self._claimed: RecoveryFile | None = None
        """The recovery file that is being read."""
        self._restored: Document | None = None
        self.restores_wanted = 0

    @property
    def is_active(self) -> bool:
        return self.is_loading or self.restores_wanted > 0

    @property
    def is_loading(self) -> bool:
        return self._loading.is_active

    @property
    def has_edits_to_keep(self) -> bool:
        """Whether the tab has unsaved or restored edits, other than some that were turned down."""
        moment = self._timeline.moment
        has_edits = moment.unsaved is not None or moment.document is self._restored
        return has_edits and not self._autosave.has_dismissed_edits

    def open(self, source: str) -> None:
        engine, write = self._timeline.pattern.engine, self._writes.last_to(source)

        def read() -> _Opened | Zip:
            if write:
                write.join()
            stamp, reading = stamp_of(source), read_source(source, engine)
            return reading if isinstance(reading, Zip) else _opened(reading, source, stamp)

        self.cancel()
        self._messages.say("")
        self._loading.start(read, f"Opening {printable(Path(source).name)}...")

    def open_text(self, text: str) -> None:
        if not text.strip():
            raise ArgumentError("the clipboard is empty")
        engine, rule = self._timeline.pattern.engine, self._timeline.pattern.rule
        read_it = partial(
            read_text, text, marks=True, engine=engine, places=rule_places(self._timeline.moment)
        )

        def read() -> _Opened:
            try:
                return _opened(read_it())
            except (FormatError, RuleError):
                # With no rule named a text is in Life, as a file is, unless it has states that Life lacks.
                with suppress(FormatError, RuleError):
                    return _opened(read_it(default_rule=rule))
                raise

        self.cancel()
        self._messages.say("")
        self._loading.start(read)

    def open_empty(self) -> None:
        """Show an empty plane under the same rule. Unsaved edits are kept, but are not offered."""
        pattern = self._timeline.pattern
        self.cancel()
        self._autosave.leave_quietly()
        self._show(Moment.opening(Pattern(rule=pattern.rule, engine=pattern.engine)))

    def begin_with(self, reading: Reading, source: str) -> None:
        """Take a reading as what a new tab was opened on, with nothing before it to undo."""
        self._timeline.moment = self._accept(_opened(reading, source, stamp_of(source)))

    def want_restore(self) -> None:
        if not self._claimed and not self.restores_wanted:
            self.cancel()
        self.restores_wanted += 1

    def restore(self, file: RecoveryFile, name: str) -> None:
        """Start reading a recovery file that has been claimed."""
        engine = self._timeline.pattern.engine

        def read() -> _Opened:
            keyframes = file.read(engine)
            document = Document(title="" if keyframes[-1].name.startswith(name) else name)
            moment = attrs.evolve(Moment.opening(*keyframes), document=document, content=Content(keyframes))
            return _Opened(moment, ("Edits restored. Ctrl+S saves them.",))

        self._claimed = file
        self._loading.start(read)

    def cancel(self) -> None:
        self._loading.cancel()
        self.restores_wanted = 0
        self._put_back()

    def update(self) -> None:
        if self._loading.is_done:
            self._finish()

    def wait(self) -> None:
        while self.is_loading:
            self._finish()

    def _put_back(self) -> None:
        if file := self._claimed:
            self._claimed = None
            self._offer.put_back(file)

    def _finish(self) -> None:
        try:
            opened = self._loading.finish()
        except Exception:
            self._put_back()
            raise
        if isinstance(opened, Zip):
            self._choose(opened)
        elif opened:
            self._show(self._accept(opened))

    def _accept(self, opened: _Opened) -> Moment:
        """The moment to show, once the file that holds it is on record and the user has been told."""
        moment = opened.moment
        self._messages.add(*opened.remarks)
        if file := self._claimed:
            moment = self._autosave.adopt(file, moment)
            self._claimed, self._restored = None, moment.document
        elif moment.content:
            self._writes.note_held(moment.content, moment.document.path)
            self._writes.note_stamp(moment.document, opened.stamp)
        return moment


def _opened(reading: Reading, source: str = "", stamp: Stamp | None = None) -> _Opened:
    """A reading as the start of a document. A pattern with no name of its own takes its file's."""
    pattern = reading.pattern
    document = Document(has_borrowed_name=not pattern.name)
    pattern = measured(pattern.replace(name=pattern.name or Path(source).name))
    moment = attrs.evolve(Moment.opening(pattern), document=document)
    if _is_users_file(source):
        document.path = str(Path(source).absolute())
        document.partly_read_file = file_at(source) if reading.left_out else ""
        moment = attrs.evolve(moment, content=Content(moment.keyframes))
    return _Opened(moment, tuple(map(capitalized, reading.left_out)), stamp)


def _is_users_file(source: str) -> bool:
    """Whether this is a file to save to again, which a pipe, an apgcode or a bundled pattern is not."""
    bundled = bundled_path(Path(source).stem)
    return os.path.isfile(source) and os.path.realpath(source) != os.path.realpath(bundled)  # noqa: PTH113
