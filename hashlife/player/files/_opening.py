"""Opening a pattern from a file, from text or from a recovery file. It is read on another thread."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import attrs

from hashlife._support.errors import ArgumentError, FormatError, MemoryLimitError, RuleError
from hashlife._support.text import printable
from hashlife.formats._reading import Reading, read_file, read_text
from hashlife.formats._sources import bundled_path
from hashlife.formats.scanning._zip import SeveralPatternsError
from hashlife.pattern import Pattern
from hashlife.player._messages import Messages, capitalized
from hashlife.player._tasks import Task, measured
from hashlife.player.editing._rule_places import rule_places
from hashlife.player.files._writes import Writes, file_at
from hashlife.player.recovery._autosave import Autosave
from hashlife.player.recovery._offer import Offer
from hashlife.player.time._timeline import Timeline
from hashlife.player.undo._history import Content, Document, Moment


class _Opened(NamedTuple):
    moment: Moment
    remarks: tuple[str, ...]
    """What to tell the user."""


class _Zip(NamedTuple):
    """A zip with several patterns, of which the user must choose one."""

    path: Path
    members: tuple[str, ...]


class _Loading(NamedTuple):
    read: Callable[[], _Opened | _Zip]
    task: Task[_Opened | _Zip]
    notice: str
    """The message that shows meanwhile."""


class Opening:
    """The pattern on its way into a tab, if any. `show` is given it in the end, or `choose` a zip's patterns.

    A later one replaces it, except that requests to restore edits take their turns.
    """

    def __init__(
        self,
        timeline: Timeline,
        autosave: Autosave,
        offer: Offer,
        writes: Writes,
        messages: Messages,
        show: Callable[[Moment], None],
        choose: Callable[[Path, tuple[str, ...]], None],
    ) -> None:
        self._timeline = timeline
        self._autosave = autosave
        self._offer = offer
        self._writes = writes
        self._messages = messages
        self._show, self._choose = show, choose
        self._loading: _Loading | None = None
        self._restores_wanted = 0

    @property
    def is_active(self) -> bool:
        return bool(self._loading or self._restores_wanted)

    @property
    def can_restore(self) -> bool:
        return bool(self._offer.found) or self._autosave.is_leaving_edits

    def open(self, source: str) -> None:
        engine, write = self._timeline.pattern.engine, self._writes.last_to(source)

        def read() -> _Opened | _Zip:
            if write:
                write.join()
            try:
                return _opened(read_file(source, marks=True, engine=engine), source)
            except SeveralPatternsError as error:
                return _Zip(Path(source).absolute(), error.members)

        notice = f"Opening {printable(Path(source).name)}..."
        self._abandon()
        self._messages.say(notice)
        self._start(read, notice)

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

        self._abandon()
        self._messages.say("")
        self._start(read)

    def open_empty(self) -> None:
        """Show an empty plane under the same rule. Unsaved edits are kept, but are not offered."""
        pattern = self._timeline.pattern
        self._abandon()
        self._autosave.leave_quietly()
        self._show(Moment.opening(Pattern(rule=pattern.rule, engine=pattern.engine)))

    def begin_with(self, reading: Reading, source: str) -> None:
        """Take a reading as what a new tab was opened on, with nothing before it to undo."""
        self._timeline.moment = self._accept(_opened(reading, source))

    def restore(self) -> None:
        """Show the next of the unsaved edits that were left behind."""
        if not self._offer.claimed and not self._restores_wanted:
            self._abandon()
        self._restores_wanted += 1
        self._start_restoring()

    def update(self) -> None:
        if self._loading and self._loading.task.is_done:
            self._finish(self._loading)
        self._start_restoring()

    def wait(self) -> None:
        while self.is_active:
            if self._loading:
                self._finish(self._loading)
            elif self._autosave.is_leaving_edits:
                self._autosave.flush()
            self._start_restoring()

    def _start_restoring(self) -> None:
        # Edits that are only now being left are the newest, so they must be among those to choose from.
        if not self._restores_wanted or self._loading or self._autosave.is_leaving_edits:
            return
        self._restores_wanted -= 1
        if not self._offer.found:
            return
        engine, (file, name) = self._timeline.pattern.engine, self._offer.claim()

        def read() -> _Opened:
            keyframes = file.read(engine)
            document = Document(title="" if keyframes[-1].name.startswith(name) else name)
            moment = attrs.evolve(Moment.opening(*keyframes), document=document, content=Content(keyframes))
            return _Opened(moment, ("Edits restored. Ctrl+S saves them.",))

        self._start(read)

    def _start(self, read: Callable[[], _Opened | _Zip], notice: str = "") -> None:
        self._loading = _Loading(read, Task("file", read), notice)

    def _abandon(self) -> None:
        if self._loading:
            self._messages.withdraw(self._loading.notice)
        self._loading, self._restores_wanted = None, 0
        self._offer.put_back()

    def _finish(self, loading: _Loading) -> None:
        loading.task.join()
        self._loading = None
        try:
            opened = loading.task.result()
        except Exception as error:
            if isinstance(error, MemoryLimitError) and self._timeline.drop_history():
                self._start(loading.read, loading.notice)
                return
            self._offer.put_back()
            raise
        self._messages.withdraw(loading.notice)
        if isinstance(opened, _Zip):
            self._choose(*opened)
        else:
            self._show(self._accept(opened))

    def _accept(self, opened: _Opened) -> Moment:
        """The moment to show, once the file that holds it is on record and the user has been told."""
        moment = opened.moment
        self._messages.add(*opened.remarks)
        if self._offer.claimed:
            return self._autosave.adopt(self._offer.hand_over(), moment)
        if moment.content:
            self._writes.note_held(moment.content, moment.document.path)
        return moment


def _opened(reading: Reading, source: str = "") -> _Opened:
    """A reading as the start of a document. A pattern with no name of its own takes its file's."""
    pattern = reading.pattern
    document = Document(has_borrowed_name=not pattern.name)
    pattern = measured(pattern.replace(name=pattern.name or Path(source).name))
    moment = attrs.evolve(Moment.opening(pattern), document=document)
    if _is_users_file(source):
        document.path = str(Path(source).absolute())
        document.partly_read_file = file_at(source) if reading.left_out else ""
        moment = attrs.evolve(moment, content=Content(moment.keyframes))
    return _Opened(moment, tuple(map(capitalized, reading.left_out)))


def _is_users_file(source: str) -> bool:
    """Whether this is a file to save to again, which a pipe, an apgcode or a bundled pattern is not."""
    bundled = bundled_path(Path(source).stem)
    return os.path.isfile(source) and os.path.realpath(source) != os.path.realpath(bundled)  # noqa: PTH113
