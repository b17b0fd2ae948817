"""Deciding or asking where to save a pattern or a screenshot. `_writes.py` has the writing done."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from weakref import WeakKeyDictionary, WeakSet

from hashlife._support.atomic import check_writable, write_atomically
from hashlife._support.errors import ArgumentError, HashlifeError, LimitError
from hashlife._support.numbers import concise
from hashlife._support.text import printable
from hashlife.formats._api import save
from hashlife.formats._registry import check_holds, format_of_path, left_out_by
from hashlife.pattern import Pattern
from hashlife.player._messages import Messages, capitalized, describe_error
from hashlife.player.boxes._prompt import PromptBox
from hashlife.player.editing._cells import suits_rle
from hashlife.player.files._browsing import Browser
from hashlife.player.files._writes import Writes, file_at
from hashlife.player.recovery._offer import Offer
from hashlife.player.undo._history import Content, Document, Moment

_SUFFIXES = r"(?i)(\.(rle|mc|cells|lif|life|mcl|txt|gz|zip))+$"
_WRITTEN_SUFFIXES = (".rle", ".mc", ".cells", ".lif", ".life")


class Saving:
    """A window's questions about where to write. `messages` gives those of the tab on show."""

    def __init__(
        self, prompt_box: PromptBox, messages: Callable[[], Messages], writes: Writes, offer: Offer
    ) -> None:
        self._prompt_box = prompt_box
        self._messages = messages
        self._writes = writes
        self._offer = offer
        self._saved_generations: WeakKeyDictionary[Document, int] = WeakKeyDictionary()
        self._kept: WeakSet[Content | Document] = WeakSet()
        """The edits, or unedited documents, whose earlier generations are in a recovery file."""
        self._screenshot: tuple[str, Callable[[], bytes]] | None = None
        self._updates_before_screenshot = 0

    @property
    def is_active(self) -> bool:
        return self._screenshot is not None

    def can_save_at_once(self, moment: Moment) -> bool:
        path = self._writes.path_of(moment.document)
        return bool(path) and not self._obstacle(moment, path)

    def save(self, moment: Moment) -> None:
        """Save to the document's own file, or ask where to if it has none or something would be lost."""
        path = self._writes.path_of(moment.document)
        reason = path and self._obstacle(moment, path)
        if reason or not path:
            self.ask_to_save(moment, reason)
        else:
            self._save(moment, path, is_unasked=True)

    def ask_to_save(self, moment: Moment, reason: str = "", *, folder: Path | None = None) -> None:
        """Ask where to save this moment, starting in `folder` or else beside the document's file.

        A run may go on meanwhile, and that changes nothing.
        """
        pattern, own = moment.pattern, self._writes.path_of(moment.document)
        suffix = ".rle" if suits_rle(pattern) else ".mc"
        default = _offered_path(own, pattern, suffix) or _file_name(moment.name, suffix)
        if own and file_at(default) == file_at(own) and _is_read_only(own):
            default = f"{_stem(default)}-copy{suffix}"
        browser = Browser(folder or Path(default).parent, _WRITTEN_SUFFIXES)

        def accept(text: str) -> None:
            path = _path_of(text, browser, suffix, default)
            _check_holds(path, pattern)
            self._confirm(path, lambda: self._save(moment, path), self._loss(moment, path))

        hint = f"{reason}Enter alone saves {printable(default)}. Use .rle, .mc, .cells or .lif."
        name = Path(default).name
        text = name if own and not folder and name.isprintable() else ""
        self._prompt_box.ask("Save as", hint, accept, default=default, text=text, choices=browser.choices)

    def _obstacle(self, moment: Moment, path: str) -> str:
        """A sentence on why the file should not be written without a question, or ""."""
        try:
            _check_holds(path, moment.pattern)
            check_writable(path)
        except HashlifeError as error:
            return f"{describe_error(error)}. "
        return self._loss(moment, path)

    def _loss(self, moment: Moment, path: str) -> str:
        """A sentence on what the file holds that the user has not seen, or ""."""
        document, file = moment.document, file_at(path)
        own = self._writes.path_of(document)
        if own and file == file_at(own) and self._writes.is_changed(document):
            return "Another program or tab has changed the file, and its changes would be lost. "
        return "What was left out on opening it would be lost. " if file == document.partly_read_file else ""

    def _save(self, moment: Moment, path: str, *, is_unasked: bool = False) -> None:
        document, pattern, first = moment.document, moment.pattern, moment.keyframes[0].generation
        asked_in, saving = self._messages(), f"Saving {printable(Path(path).name)}..."
        remarks = [*map(capitalized, left_out_by(format_of_path(path), pattern))]
        if (edited_at := moment.keyframes[-1].generation) > pattern.generation:
            remarks.append(f"The edits at generation {concise(edited_at)} are not in it")
        # Life cannot run backwards, and the file may hold the only copy of an earlier generation.
        moves_on = is_unasked and pattern.generation > self._saved_generations.get(document, first)
        origin = moment.content or document
        keeps_earlier = moves_on and origin not in self._kept
        if moves_on:
            remarks.append(
                f"It now holds the cells of generation {concise(pattern.generation)}. "
                "Ctrl+E restores the earlier pattern, even after you quit"
            )

        def write() -> None:
            if keeps_earlier:
                self._offer.keep_quietly(moment.keyframes, moment.name)
            _write(_named_for(path, moment), path)

        def saved() -> None:
            self._saved_generations[document] = pattern.generation
            if keeps_earlier:
                self._kept.add(origin)
                self._offer.look_again()
            if path != document.path:
                document.path, document.title = path, Path(path).name
            if file_at(path) == document.partly_read_file:
                document.partly_read_file = ""
            asked_in.withdraw(saving)
            self._messages().add(f"Saved {printable(path)}", *remarks)

        asked_in.add(saving)
        self._writes.start(path, write, saved, document, moment.content if moment.shows_last_edit else None)

    def ask_for_screenshot(self, name: str, take: Callable[[], bytes]) -> None:
        def accept(text: str) -> None:
            path = _path_of(text, browser, ".png", default)
            if not path.lower().endswith(".png"):
                raise ArgumentError("a screenshot's name must end in .png")
            self._confirm(path, lambda: schedule(path))

        def schedule(path: str) -> None:
            # One frame must first be drawn without the prompt.
            self._screenshot, self._updates_before_screenshot = (path, take), 1

        default, browser = _file_name(name, ".png"), Browser(Path(), (".png",))
        hint = f"Enter alone saves {default}."
        self._prompt_box.ask("Save a screenshot as", hint, accept, default=default, choices=browser.choices)

    def _confirm(self, path: str, write: Callable[[], None], warning: str = "") -> None:
        check_writable(path)
        if self._writes.last_to(path) or os.path.lexists(path):
            self._prompt_box.confirm(
                f"Replace {printable(Path(path).name)}?",
                f"{warning}Enter replaces it, and Esc keeps it.",
                write,
                lambda: self._messages().say("Nothing was saved"),
            )
        else:
            write()

    def update(self) -> None:
        if self._updates_before_screenshot:
            self._updates_before_screenshot -= 1
        elif self._screenshot:
            (path, take), self._screenshot = self._screenshot, None
            data, saved = take(), f"Saved {printable(path)}"
            self._writes.start(
                path, lambda: write_atomically(path, data), lambda: self._messages().add(saved)
            )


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


def _check_holds(path: str, pattern: Pattern) -> None:
    check_holds(format_of_path(path), pattern.rule, pattern.generation)


def _offered_path(path: str, pattern: Pattern, suffix: str) -> str:
    """A document's file, or one beside it in a format that holds the pattern, or "" if it is read-only."""
    if not path or _is_read_only(path):
        return ""
    try:
        _check_holds(path, pattern)
    except HashlifeError:
        return _stem(path) + suffix
    return path


def _is_read_only(path: str) -> bool:
    return os.path.lexists(path) and not os.access(path, os.W_OK)


def _path_of(text: str, browser: Browser, suffix: str, default: str) -> str:
    """The file that an answer names. A folder that was browsed to stands for the default's name in it."""
    if text.endswith(("/", os.sep)):
        text += Path(default).name
    path = browser.path_of(text)
    return str(path) if path.suffix or path.is_dir() else f"{path}{suffix}"


def _file_name(name: str, suffix: str) -> str:
    """A file's name for a pattern.

    Its own comes from a file, so only its letters and digits go into a path.
    """
    return ("-".join(re.findall(r"\w+", _stem(name.lower())))[:60] or "pattern") + suffix


def _stem(name: str) -> str:
    return re.sub(_SUFFIXES, "", name)
