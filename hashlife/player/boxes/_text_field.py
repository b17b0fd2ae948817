"""Text that is being edited, with its cursor and its selection."""

import contextlib
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from hashlife._support.errors import LimitError
from hashlife._support.text import printable

if TYPE_CHECKING:
    from prompt_toolkit.buffer import Buffer

_PAGE_LINES = 8
_WORD = re.compile(r"\w+")  # prompt_toolkit's own words end at any letter beyond ASCII.
_RUN = re.compile(r"\w+|[^\S\n]+|.")


class TextField:
    """One line of text, or several. It starts all selected, so that typing replaces it.

    The selection lies between `anchor` and `cursor`, which count the characters before them.
    """

    def __init__(self, text: str = "", *, max_length: int, is_multiline: bool = False) -> None:
        self.text, self.anchor, self.cursor = text, 0, len(text)
        self.is_multiline = is_multiline
        self._max_length = max_length
        self._typed_up_to: int | None = None

    @property
    def shown(self) -> str:
        """The text with a harmless character for each that is not, so that the cursor keeps its place."""
        return "\n".join(map(_harmless, self.text.split("\n") if self.is_multiline else [self.text]))

    @property
    def selected(self) -> str:
        return self.text[min(self.anchor, self.cursor) : max(self.anchor, self.cursor)]

    def select(self, anchor: int, cursor: int, *, whole_words: bool = False) -> None:
        anchor, cursor = (max(0, min(end, len(self.text))) for end in (anchor, cursor))
        if whole_words:
            first, last = self._run_at(anchor), self._run_at(cursor)
            anchor, cursor = (first[0], last[1]) if anchor <= cursor else (first[1], last[0])
        self.anchor, self.cursor, self._typed_up_to = anchor, cursor, None

    def press(self, key: str) -> None:
        """Act on a key that types, deletes, moves the cursor, selects or undoes. Any other does nothing."""
        motion = key.replace("shift+", "")
        if character := typed(key):
            self._type(character)
        elif key == "ctrl+a":
            self.select(0, len(self.text))
        elif key in _UNDOING:
            with self._editing() as buffer:
                _UNDOING[key](buffer)
            self.select(self.cursor, self.cursor)
        elif motion in _DELETIONS:
            if not self.selected:
                self._move(_DELETIONS[motion])
            self.insert("")
        elif key in ("left", "right") and self.selected:
            end = (min if key == "left" else max)(self.anchor, self.cursor)
            self.select(end, end)
        elif motion in _MOTIONS:
            self._move(motion)
            self.select(self.cursor if key == motion else self.anchor, self.cursor)

    def insert(self, text: str, *, continues: bool = False) -> None:
        """Put text in place of the selection, or raise LimitError if there would be too much."""
        if len(self.text) - len(self.selected) + len(text) > max(self._max_length, len(self.text)):
            raise LimitError(f"the box holds {self._max_length:,} characters")
        self._splice(text, continues=continues)

    def _splice(self, text: str, *, continues: bool = False) -> None:
        """Put text in place of the selection, as an undo step of its own unless it `continues` the last."""
        start, count = min(self.anchor, self.cursor), len(self.selected)
        if text or count:
            with self._editing() as buffer:
                if not continues:
                    buffer.save_to_undo_stack()
                buffer.cursor_position = start
                buffer.delete(count)
                buffer.insert_text(text)
        self.select(self.cursor, self.cursor)

    def replace(self, text: str) -> None:
        """Put text of any length in place of all that there is."""
        self.select(0, len(self.text))
        self._splice(text)

    def paste(self, text: str) -> None:
        """Insert text from elsewhere, less what cannot be typed."""
        lines = text.expandtabs().replace("\r\n", "\n").split("\n") if self.is_multiline else [text.strip()]
        if text := "\n".join("".join(filter(str.isprintable, line)) for line in lines):
            self.insert(text)

    def _type(self, character: str) -> None:
        self.insert(character, continues=self._typed_up_to == self.cursor and character != " ")
        self._typed_up_to = self.cursor

    def _move(self, motion: str) -> None:
        with self._editing() as buffer:
            _MOTIONS[motion](buffer)

    def _run_at(self, place: int) -> tuple[int, int]:
        """The ends of the word, the blanks or the sign at a place, or else of those that end there."""
        spans = [run.span() for run in _RUN.finditer(self.text) if run.start() <= place <= run.end()]
        return spans[-1] if spans else (place, place)

    @contextlib.contextmanager
    def _editing(self) -> Iterator["Buffer"]:
        buffer = self._buffer
        buffer.text, buffer.cursor_position = self.text, self.cursor
        yield buffer
        self.text, self.cursor = buffer.text, buffer.cursor_position

    @cached_property
    def _buffer(self) -> "Buffer":
        from prompt_toolkit.buffer import Buffer  # which is slow to import, so opening a box does without it

        return Buffer()


def typed(key: str) -> str:
    """The character that a key types, or ""."""
    character = " " if key in ("space", "shift+space") else key
    return character if len(character) == 1 and character.isprintable() else ""


def _harmless(line: str) -> str:
    if line.isprintable():
        return line
    return "".join(shown if len(shown := printable(each)) == 1 else "\ufffd" for each in line)


def _by(distance: Callable[["Buffer"], int]) -> Callable[["Buffer"], None]:
    def move(buffer: "Buffer") -> None:
        buffer.cursor_position += distance(buffer)

    return move


def _to_word_start(buffer: "Buffer") -> int:
    word = _WORD.search(buffer.document.text_before_cursor[::-1])
    return -(word.end() if word else buffer.cursor_position)


def _to_word_end(buffer: "Buffer") -> int:
    word = _WORD.search(rest := buffer.document.text_after_cursor)
    return word.end() if word else len(rest)


_MOTIONS: dict[str, Callable[["Buffer"], None]] = {
    "left": _by(lambda buffer: -1),
    "right": _by(lambda buffer: 1),
    "ctrl+left": _by(_to_word_start),
    "ctrl+right": _by(_to_word_end),
    "home": _by(lambda buffer: buffer.document.get_start_of_line_position()),
    "end": _by(lambda buffer: buffer.document.get_end_of_line_position()),
    "ctrl+home": _by(lambda buffer: buffer.document.get_start_of_document_position()),
    "ctrl+end": _by(lambda buffer: buffer.document.get_end_of_document_position()),
    "up": lambda buffer: buffer.cursor_up(),
    "down": lambda buffer: buffer.cursor_down(),
    "pageup": lambda buffer: buffer.cursor_up(_PAGE_LINES),
    "pagedown": lambda buffer: buffer.cursor_down(_PAGE_LINES),
}
_DELETIONS = {
    "backspace": "left",
    "delete": "right",
    "ctrl+backspace": "ctrl+left",
    "ctrl+delete": "ctrl+right",
}
"""With nothing selected, each of these keys deletes what a motion passes over."""
_UNDOING: dict[str, Callable[["Buffer"], None]] = {
    "ctrl+z": lambda buffer: buffer.undo(),
    "ctrl+y": lambda buffer: buffer.redo(),
    "ctrl+shift+z": lambda buffer: buffer.redo(),
}
