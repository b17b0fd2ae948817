"""Opening, saving and screenshots. The reading and writing happen on worker threads."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from hashlife._support.atomic import check_writable, write_atomically
from hashlife._support.errors import ArgumentError, MemoryLimitError
from hashlife._support.text import printable
from hashlife.formats._api import load, loads, save
from hashlife.formats._registry import check_holds, format_of_path
from hashlife.pattern import Pattern
from hashlife.player._prompt import Dialogue
from hashlife.player._tasks import Task, measured
from hashlife.player.editing._cells import suits_rle
from hashlife.player.files._recovery import Recovery
from hashlife.player.time._history import Moment
from hashlife.player.time._timeline import TimeMachine


class _Chore(NamedTuple):
    work: Callable[[], Any]
    then: Callable[[Any], object]
    task: Task[Any]


class Files:
    def __init__(
        self,
        time: TimeMachine,
        dialogue: Dialogue,
        *,
        say: Callable[[str], None],
        show: Callable[[Moment], None],
    ) -> None:
        self.recovery: Recovery = Recovery(time.moment)
        self.folder: Path = Path()
        """Where the picker starts browsing."""
        self._time = time
        self._dialogue = dialogue
        self._say = say
        self._show = show
        self._loading: _Chore | None = None
        self._writing: list[_Chore] = []
        self._screenshot: tuple[str, Callable[[], bytes]] | None = None
        self._updates_before_screenshot = 0

    @property
    def is_active(self) -> bool:
        return bool(self._loading or self._writing or self._screenshot) or self.recovery.is_active

    # Opening

    def open(self, source: str) -> None:
        engine, name = self._time.pattern.engine, Path(source).name

        def read() -> Moment:
            pattern = load(source, engine=engine)
            return Moment.opening(measured(pattern.replace(name=pattern.name or name)))

        self._say(f"Opening {printable(name)}...")
        self._loading = _start(read, self._opened)

    def open_text(self, text: str) -> None:
        if not text.strip():
            raise ArgumentError("the clipboard is empty")
        engine = self._time.pattern.engine
        self._loading = _start(lambda: Moment.opening(measured(loads(text, engine=engine))), self._opened)

    def clear(self) -> None:
        pattern = self._time.pattern
        self.recovery.leave_quietly()
        self._loading = None
        self._show(Moment.opening(Pattern(rule=pattern.rule, engine=pattern.engine)))

    def recover(self) -> None:
        slot, engine = self.recovery.claim(), self._time.pattern.engine

        def restore(moment: Moment) -> None:
            self._show(self.recovery.adopt(slot, moment))
            self._say("Edits restored. Ctrl+S saves them.")

        self._loading = _start(lambda: self.recovery.read(slot, engine), restore)

    def _opened(self, moment: Moment) -> None:
        self._say("")
        self._show(moment)

    # Writing

    def ask_to_save(self) -> None:
        """What is saved is what was on show when the user asked, even if a run goes on meanwhile."""
        moment = self._time.moment
        pattern = moment.pattern
        suffix = ".rle" if suits_rle(pattern) else ".mc"

        def accept(text: str) -> None:
            path = _path_of(text, suffix)
            check_holds(format_of_path(path), pattern.rule, pattern.generation)
            self._confirm(
                path, lambda: self._writing.append(_start(lambda: save(pattern, path), saved(path)))
            )

        def saved(path: str) -> Callable[[None], None]:
            def finish(_: None) -> None:
                moment.document.path = path
                if moment.shows_last_edit:
                    moment.document.saved = moment.draft
                self._say(f"Saved {printable(path)}")

            return finish

        default = moment.document.path or _file_name(pattern, suffix)
        hint = f"Enter alone saves {printable(default)}. Use .rle, .mc, .cells or .lif."
        self._dialogue.ask("Save as", hint, accept, default=default)

    def ask_for_screenshot(self, take: Callable[[], bytes]) -> None:
        def accept(text: str) -> None:
            path = _path_of(text, ".png")
            if not path.lower().endswith(".png"):
                raise ArgumentError("a screenshot's name must end in .png")
            self._confirm(path, lambda: schedule(path))

        def schedule(path: str) -> None:
            # One frame must first be drawn without the prompt.
            self._screenshot, self._updates_before_screenshot = (path, take), 1

        default = _file_name(self._time.pattern, ".png")
        self._dialogue.ask("Save a screenshot as", f"Enter alone saves {default}.", accept, default=default)

    def _confirm(self, path: str, write: Callable[[], None]) -> None:
        def accept(answer: str) -> None:
            if answer.lower() in ("y", "yes"):
                write()
            else:
                self._say("Nothing was saved")

        check_writable(path)
        if os.path.lexists(path):
            label = f"Replace {printable(Path(path).name)}?"
            self._dialogue.ask(label, "Type y and press Enter to replace it.", accept, default="no")
        else:
            write()

    def _take_screenshot(self) -> None:
        if self._updates_before_screenshot:
            self._updates_before_screenshot -= 1
        elif self._screenshot:
            (path, take), self._screenshot = self._screenshot, None
            data = take()
            self._writing.append(
                _start(lambda: write_atomically(path, data), lambda _: self._say(f"Saved {printable(path)}"))
            )

    # The workers

    def update(self) -> None:
        self._take_screenshot()
        if self._writing and self._writing[0].task.is_done:
            self._finish_writing()
        if self._loading and self._loading.task.is_done:
            self._finish_loading(self._loading)

    def wait(self, *, for_loading: bool = True) -> None:
        while self._writing:
            self._finish_writing()
        while for_loading and self._loading:
            self._finish_loading(self._loading)

    def _finish_writing(self) -> None:
        chore = self._writing.pop(0)
        chore.then(chore.task.result())

    def _finish_loading(self, chore: _Chore) -> None:
        self._loading = None
        try:
            result = chore.task.result()
        except MemoryLimitError:
            if not self._time.give_way():
                raise
            self._loading = _start(chore.work, chore.then)
        else:
            chore.then(result)


def _start(work: Callable[[], Any], then: Callable[[Any], object]) -> _Chore:
    return _Chore(work, then, Task("file", work))


def _path_of(text: str, suffix: str) -> str:
    # `Path.expanduser` raises for a name such as "~draft", which is no user's home.
    path = Path(os.path.expanduser(text)).absolute()  # noqa: PTH111
    return str(path) if path.suffix or path.is_dir() else f"{path}{suffix}"


def _file_name(pattern: Pattern, suffix: str) -> str:
    """A name comes from a file, so only its letters and digits go into a path."""
    stem = re.sub(r"(\.(rle|mc|cells|lif|life|gz))+$", "", pattern.name.lower())
    return ("-".join(re.findall(r"\w+", stem))[:60] or "pattern") + suffix
