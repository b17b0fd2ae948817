"""Reading a part from a file, to be placed in the pattern as a paste is."""

from collections.abc import Callable
from pathlib import Path

from hashlife._support.text import printable
from hashlife.formats._reading import Reading
from hashlife.player._messages import Messages
from hashlife.player._tasks import measured
from hashlife.player.editing._editor import Editor
from hashlife.player.files._loading import Loading, Zip, read_source
from hashlife.player.files._writes import Writes
from hashlife.player.time._timeline import Timeline


class Inserting:
    """The part on its way to a tab's editor, if any. `choose` is given a zip's patterns."""

    def __init__(
        self,
        timeline: Timeline,
        editor: Editor,
        writes: Writes,
        messages: Messages,
        choose: Callable[[Zip], None],
    ) -> None:
        self._timeline = timeline
        self._editor = editor
        self._writes = writes
        self._choose = choose
        self._loading: Loading[Reading | Zip] = Loading(timeline, messages)
        self._name = ""

    @property
    def is_active(self) -> bool:
        return self._loading.is_active

    def insert(self, source: str) -> None:
        engine, write = self._timeline.pattern.engine, self._writes.last_to(source)

        def read() -> Reading | Zip:
            if write:
                write.join()
            reading = read_source(source, engine)
            if not isinstance(reading, Zip):
                measured(reading.pattern)
            return reading

        self._editor.cancel_paste()  # or, if this file is refused, a click would place the part before
        self._name = printable(Path(source).name)
        self._loading.start(read, f"Reading {self._name}...")

    def cancel(self) -> None:
        self._loading.cancel()

    def update(self) -> None:
        if self._loading.is_done:
            self._finish()

    def wait(self) -> None:
        while self.is_active:
            self._finish()

    def _finish(self) -> None:
        reading = self._loading.finish()
        if isinstance(reading, Zip):
            self._choose(reading)
        elif reading:
            self._editor.start_placing(reading.pattern, reading.left_out, self._name)
