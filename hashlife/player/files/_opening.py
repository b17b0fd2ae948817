"""Opening a pattern from a file, from text or from a recovery file. It is read on another thread."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import attrs

from hashlife._support.errors import ArgumentError, MemoryLimitError
from hashlife._support.text import printable
from hashlife.formats._api import load, loads
from hashlife.pattern import Pattern
from hashlife.player._tasks import Task, measured
from hashlife.player.recovery._autosave import Autosave
from hashlife.player.recovery._files import RecoveryFile
from hashlife.player.time._timeline import Timeline
from hashlife.player.undo._history import Draft, Moment


class _Loading(NamedTuple):
    read: Callable[[], Moment]
    then: Callable[[Moment], None]
    task: Task[Moment]


class Opening:
    """The pattern on its way into a tab, if any. A later one replaces it. `show` is given it in the end."""

    def __init__(
        self,
        timeline: Timeline,
        autosave: Autosave,
        say: Callable[[str], None],
        show: Callable[[Moment], None],
    ) -> None:
        self._timeline = timeline
        self._autosave = autosave
        self._say = say
        self._show = show
        self._loading: _Loading | None = None

    @property
    def is_active(self) -> bool:
        return self._loading is not None

    def open(self, source: str) -> None:
        engine, name = self._timeline.pattern.engine, Path(source).name

        def read() -> Moment:
            pattern = load(source, engine=engine)
            return Moment.opening(measured(pattern.replace(name=pattern.name or name)))

        self._say(f"Opening {printable(name)}...")
        self._start(read, self._opened)

    def open_text(self, text: str) -> None:
        if not text.strip():
            raise ArgumentError("the clipboard is empty")
        engine = self._timeline.pattern.engine
        self._start(lambda: Moment.opening(measured(loads(text, engine=engine))), self._opened)

    def open_empty(self) -> None:
        """Show an empty plane under the same rule. Unsaved edits are kept, but are not offered."""
        pattern = self._timeline.pattern
        self._autosave.leave_quietly()
        self._loading = None
        self._show(Moment.opening(Pattern(rule=pattern.rule, engine=pattern.engine)))

    def recover(self, file: RecoveryFile) -> None:
        engine = self._timeline.pattern.engine

        def read() -> Moment:
            keyframes = file.read(engine)
            return attrs.evolve(Moment.opening(*keyframes), draft=Draft(keyframes))

        def restore(moment: Moment) -> None:
            self._show(self._autosave.adopt(file, moment))
            self._say("Edits restored. Ctrl+S saves them.")

        self._start(read, restore)

    def update(self) -> None:
        if self._loading and self._loading.task.is_done:
            self._finish(self._loading)

    def wait(self) -> None:
        while self._loading:
            self._finish(self._loading)

    def _start(self, read: Callable[[], Moment], then: Callable[[Moment], None]) -> None:
        self._loading = _Loading(read, then, Task("file", read))

    def _finish(self, loading: _Loading) -> None:
        self._loading = None
        try:
            moment = loading.task.result()
        except MemoryLimitError:
            if not self._timeline.drop_history():
                raise
            self._start(loading.read, loading.then)
        else:
            loading.then(moment)

    def _opened(self, moment: Moment) -> None:
        self._say("")
        self._show(moment)
