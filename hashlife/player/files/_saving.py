"""Asking where to save a pattern or a screenshot. `_writes.py` has the writing done."""

import os
import re
from collections.abc import Callable
from pathlib import Path

from hashlife._support.atomic import check_writable, write_atomically
from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.numbers import abbreviated
from hashlife._support.text import printable
from hashlife.formats._api import save
from hashlife.formats._registry import check_holds, format_of_path
from hashlife.pattern import Pattern
from hashlife.player._messages import Messages
from hashlife.player.boxes._prompt import PromptBox
from hashlife.player.editing._cells import suits_rle
from hashlife.player.files._writes import Writes, file_at
from hashlife.player.undo._history import Document, Moment

_SUFFIXES = r"(?i)(\.(rle|mc|cells|lif|life|mcl|txt|gz|zip))+$"


class Saving:
    """A window's questions about where to write."""

    def __init__(self, prompt_box: PromptBox, messages: Messages, writes: Writes) -> None:
        self._prompt_box = prompt_box
        self._messages = messages
        self._writes = writes
        self._screenshot: tuple[str, Callable[[], bytes]] | None = None
        self._updates_before_screenshot = 0

    @property
    def is_active(self) -> bool:
        return self._screenshot is not None

    def ask_to_save(self, moment: Moment) -> None:
        """Ask where to save this moment. A run may go on meanwhile, and that changes nothing."""
        pattern, document = moment.pattern, moment.document
        suffix = ".rle" if suits_rle(pattern) else ".mc"

        def accept(text: str) -> None:
            path = _path_of(text, suffix)
            check_holds(format_of_path(path), pattern.rule, pattern.generation)
            is_partial = file_at(path) == document.partly_read_file
            warning = "What was left out on opening it would be lost. " if is_partial else ""
            self._confirm(path, lambda: self._save(moment, path), warning)

        default = _own_path(document, suffix) or _file_name(moment.name, suffix)
        hint = f"Enter alone saves {printable(default)}. Use .rle, .mc, .cells or .lif."
        self._prompt_box.ask("Save as", hint, accept, default=default)

    def _save(self, moment: Moment, path: str) -> None:
        document, saving = moment.document, f"Saving {printable(Path(path).name)}..."

        def saved() -> None:
            if path != document.path:
                document.path, document.title = path, Path(path).name
            if file_at(path) == document.partly_read_file:
                document.partly_read_file = ""
            self._messages.withdraw(saving)
            self._messages.add(f"Saved {printable(path)}")
            if (edited_at := moment.keyframes[-1].generation) > moment.pattern.generation:
                self._messages.add(f"The edits at generation {abbreviated(edited_at)} are not in it")

        self._messages.add(saving)
        content = moment.content if moment.shows_last_edit else None
        self._writes.start(path, lambda: _write(_named_for(path, moment), path), saved, content)

    def ask_for_screenshot(self, name: str, take: Callable[[], bytes]) -> None:
        def accept(text: str) -> None:
            path = _path_of(text, ".png")
            if not path.lower().endswith(".png"):
                raise ArgumentError("a screenshot's name must end in .png")
            self._confirm(path, lambda: schedule(path))

        def schedule(path: str) -> None:
            # One frame must first be drawn without the prompt.
            self._screenshot, self._updates_before_screenshot = (path, take), 1

        default = _file_name(name, ".png")
        self._prompt_box.ask("Save a screenshot as", f"Enter alone saves {default}.", accept, default=default)

    def _confirm(self, path: str, write: Callable[[], None], warning: str = "") -> None:
        check_writable(path)
        if self._writes.last_to(path) or os.path.lexists(path):
            self._prompt_box.confirm(
                f"Replace {printable(Path(path).name)}?",
                f"{warning}Enter replaces it, and Esc keeps it.",
                write,
                lambda: self._messages.say("Nothing was saved"),
            )
        else:
            write()

    def update(self) -> None:
        if self._updates_before_screenshot:
            self._updates_before_screenshot -= 1
        elif self._screenshot:
            (path, take), self._screenshot = self._screenshot, None
            data, saved = take(), f"Saved {printable(path)}"
            self._writes.start(path, lambda: write_atomically(path, data), lambda: self._messages.add(saved))


def _write(pattern: Pattern, path: str) -> None:
    try:
        save(pattern, path)
        return
    except LimitError as error:
        if format_of_path(path) != "mc":
            raise
        cause = str(error)
    # Macrocell is what large patterns are offered, so the user may know of nothing else to try.
    from hashlife.runs._saving import rescue

    raise rescue(pattern, path, cause)


def _named_for(path: str, moment: Moment) -> Pattern:
    """The pattern to write there, without a name that is only another file's. It would be the title."""
    name = moment.pattern.name
    is_another_files = _stem(name) != name and name != Path(path).name
    is_stale = is_another_files or moment.document.has_borrowed_name
    return moment.pattern.replace(name="") if is_stale else moment.pattern


def _own_path(document: Document, suffix: str) -> str:
    """The document's file, or one beside it in a format that can be written, or "" if it is read-only."""
    path = document.path
    if not path or (os.path.lexists(path) and not os.access(path, os.W_OK)):
        return ""
    try:
        format_of_path(path)
    except ArgumentError:
        return _stem(path) + suffix
    return path


def _path_of(text: str, suffix: str) -> str:
    # `Path.expanduser` raises for a name such as "~gun", which is no user's home.
    path = Path(os.path.expanduser(text)).absolute()  # noqa: PTH111
    return str(path) if path.suffix or path.is_dir() else f"{path}{suffix}"


def _file_name(name: str, suffix: str) -> str:
    """A file's name for a pattern.

    Its own comes from a file, so only its letters and digits go into a path.
    """
    return ("-".join(re.findall(r"\w+", _stem(name.lower())))[:60] or "pattern") + suffix


def _stem(name: str) -> str:
    return re.sub(_SUFFIXES, "", name)
