"""Saving patterns and screenshots. The writing happens on other threads."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from hashlife._support.atomic import check_writable, write_atomically
from hashlife._support.errors import ArgumentError
from hashlife._support.text import printable
from hashlife.formats._api import save
from hashlife.formats._registry import check_holds, format_of_path
from hashlife.pattern import Pattern
from hashlife.player._prompt import PromptBox
from hashlife.player._tasks import Task
from hashlife.player.editing._cells import suits_rle
from hashlife.player.undo._history import Moment


class Saving:
    """A window's questions about where to write, and the writes under way."""

    def __init__(self, prompt_box: PromptBox, say: Callable[[str], None]) -> None:
        self._prompt_box = prompt_box
        self._say = say
        self._writing: list[tuple[Task[None], Callable[[], None]]] = []
        self._screenshot: tuple[str, Callable[[], bytes]] | None = None
        self._updates_before_screenshot = 0

    @property
    def is_active(self) -> bool:
        return bool(self._writing or self._screenshot)

    def ask_to_save(self, moment: Moment) -> None:
        """Ask where to save this moment. A run may go on meanwhile, and that changes nothing."""
        pattern = moment.pattern
        suffix = ".rle" if suits_rle(pattern) else ".mc"

        def accept(text: str) -> None:
            path = _path_of(text, suffix)
            check_holds(format_of_path(path), pattern.rule, pattern.generation)
            self._confirm(path, lambda: self._start(lambda: save(pattern, path), lambda: saved(path)))

        def saved(path: str) -> None:
            moment.document.path = path
            if moment.shows_last_edit:
                moment.document.saved = moment.draft
            self._say(f"Saved {printable(path)}")

        default = moment.document.path or _file_name(pattern, suffix)
        hint = f"Enter alone saves {printable(default)}. Use .rle, .mc, .cells or .lif."
        self._prompt_box.ask("Save as", hint, accept, default=default)

    def ask_for_screenshot(self, pattern: Pattern, take: Callable[[], bytes]) -> None:
        def accept(text: str) -> None:
            path = _path_of(text, ".png")
            if not path.lower().endswith(".png"):
                raise ArgumentError("a screenshot's name must end in .png")
            self._confirm(path, lambda: schedule(path))

        def schedule(path: str) -> None:
            # One frame must first be drawn without the prompt.
            self._screenshot, self._updates_before_screenshot = (path, take), 1

        default = _file_name(pattern, ".png")
        self._prompt_box.ask("Save a screenshot as", f"Enter alone saves {default}.", accept, default=default)

    def _confirm(self, path: str, write: Callable[[], None]) -> None:
        def accept(answer: str) -> None:
            if answer.lower() in ("y", "yes"):
                write()
            else:
                self._say("Nothing was saved")

        check_writable(path)
        if os.path.lexists(path):
            label = f"Replace {printable(Path(path).name)}?"
            self._prompt_box.ask(label, "Type y and press Enter to replace it.", accept, default="no")
        else:
            write()

    def _take_screenshot(self) -> None:
        if self._updates_before_screenshot:
            self._updates_before_screenshot -= 1
        elif self._screenshot:
            (path, take), self._screenshot = self._screenshot, None
            data = take()
            self._start(lambda: write_atomically(path, data), lambda: self._say(f"Saved {printable(path)}"))

    def update(self) -> None:
        self._take_screenshot()
        if self._writing and self._writing[0][0].is_done:
            self._finish()

    def wait(self) -> None:
        while self._writing:
            self._finish()

    def _start(self, write: Callable[[], None], then: Callable[[], None]) -> None:
        self._writing.append((Task("file", write), then))

    def _finish(self) -> None:
        task, then = self._writing.pop(0)
        task.result()
        then()


def _path_of(text: str, suffix: str) -> str:
    # `Path.expanduser` raises for a name such as "~draft", which is no user's home.
    path = Path(os.path.expanduser(text)).absolute()  # noqa: PTH111
    return str(path) if path.suffix or path.is_dir() else f"{path}{suffix}"


def _file_name(pattern: Pattern, suffix: str) -> str:
    """A file's name for the pattern.

    Its own comes from a file, so only its letters and digits go into a path.
    """
    stem = re.sub(r"(\.(rle|mc|cells|lif|life|gz))+$", "", pattern.name.lower())
    return ("-".join(re.findall(r"\w+", stem))[:60] or "pattern") + suffix
