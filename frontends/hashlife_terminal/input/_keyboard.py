"""From whatever bytes a terminal sends to the keys that a player knows, and the text that is pasted."""

import codecs
import contextlib
import os
import re
from collections.abc import Iterator
from typing import NamedTuple

import blessed
from blessed.keyboard import get_keyboard_codes, get_keyboard_sequences

from hashlife_terminal.input._keys import CURSOR_KEYS, FUNCTION_KEYS, TYPING_KEYS, modified_key

_STANDARD_INPUT = 0
_ESCAPE = "\x1b"
_NOT_TEXT = "\N{REPLACEMENT CHARACTER}"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_ESCAPE_SECONDS = 0.1  # how long the rest of a sequence may lag behind its Esc
_PASTE_SECONDS = 1  # and how long the rest of a paste may
_BYTES_AT_ONCE = 4096

_RENAMED = {"pgup": "pageup", "pgdown": "pagedown"}
_NAMED = {*TYPING_KEYS, *CURSOR_KEYS, *FUNCTION_KEYS, *_RENAMED}

# ECMA-48's sequences, with the mouse reports of old, rxvt's shifted keys and the Linux console's function
# keys. Each matches as far as it has come, since a control character breaks one off.
_SEQUENCE = re.compile(
    r"""\x1b (?:
        \[M [^\x00-\x1f]{0,2} (?P<mouse_end> [^\x00-\x1f] )?
      | \[ [1-8] (?P<shifted_end> \$ )
      | (?: \[\[? | O ) [ -?]* (?P<control_end> [@-~] )?
      | [\]P^_X] [^\x00-\x1f]* (?: (?P<string_end> \x07 | \x1b\\ ) | \x1b\Z )?
    )?""",
    re.VERBOSE,
)
_MOUSE_REPORT = re.compile(r"\x1b\[<([0-9]{1,3});([0-9]{1,5});([0-9]{1,5})([Mm])")
_MOUSE_ACTIONS = {"0M": "press", "32M": "drag", "0m": "release", "64M": "up", "65M": "down"}
_MOUSE_MODIFIERS = 4 | 8 | 16


class Paste(NamedTuple):
    text: str


class Mouse(NamedTuple):
    """A press, drag or release of the left button, or a turn of the wheel up or down. Places count from 0."""

    action: str
    column: int
    row: int
    is_modified: bool
    """Whether Shift, Alt or Ctrl is down. Most terminals keep one or two of them for themselves."""


class Terminal(blessed.Terminal):
    """A terminal whose input need not be text."""

    def __init__(self) -> None:
        encoding = os.device_encoding(_STANDARD_INPUT) or "utf-8"
        self._lenient_decoder = codecs.getincrementaldecoder(encoding)("replace")
        super().__init__()

    def getch(self, decode_latin1: bool = False) -> str:
        return self._lenient_decoder.decode(super().getch(decode_latin1=True).encode("latin-1", "ignore"))

    @contextlib.contextmanager
    def marking_pastes(self) -> Iterator[None]:
        """A context in which pasted text comes between marks, and so is not taken for keys."""
        print("\x1b[?2004h", end="", file=self.stream, flush=True)
        try:
            yield
        finally:
            print("\x1b[?2004l", end="", file=self.stream, flush=True)

    def report_mouse(self, is_on: bool) -> None:
        """Have clicks and drags reported, or leave them to the terminal, which selects text with them."""
        print(
            "\x1b[?1002h\x1b[?1006h" if is_on else "\x1b[?1006l\x1b[?1002l",
            end="",
            file=self.stream,
            flush=True,
        )


class Keyboard:
    """The input of a terminal in raw mode.

    blessed's own `inkey` raises for some sequences, and takes the rest of an unknown one for typing.
    """

    def __init__(self, terminal: Terminal) -> None:
        self._terminal = terminal
        self._pending = terminal.flushinp()
        names = {code: name.removeprefix("KEY_").lower() for code, name in get_keyboard_codes().items()}
        self._names = {
            sequence: _RENAMED.get(names[code], names[code])
            for sequence, code in get_keyboard_sequences(terminal).items()
            if names.get(code) in _NAMED
        }

    def read(self, timeout: float) -> str | Paste | Mouse | None:
        """The next key, paste or click, "" for other input, or None if `timeout` seconds pass first."""
        if not (self._pending or self._receive(timeout)):
            return None
        text = self._take(self._sequence_length() if self._pending.startswith(_ESCAPE) else 1)
        if text == _PASTE_START:
            return self._read_paste()
        if report := _MOUSE_REPORT.fullmatch(text):
            button, column, row = map(int, report.groups()[:3])
            action = _MOUSE_ACTIONS.get(f"{button & ~_MOUSE_MODIFIERS}{report[4]}")
            return Mouse(action, column - 1, row - 1, bool(button & _MOUSE_MODIFIERS)) if action else ""
        if name := self._names.get(text) or modified_key(text):
            return name
        if len(text) != 1 or text == _NOT_TEXT:
            return ""
        return f"ctrl+{chr(ord(text) + 0x60)}" if text < " " else text

    def _sequence_length(self) -> int:
        """The length of the sequence that comes next, once it is whole or its remainder is overdue."""
        while match := _SEQUENCE.match(self._pending):
            is_whole = match.lastgroup is not None
            if is_whole or match.end() < len(self._pending) or not self._receive(_ESCAPE_SECONDS):
                # Over a slow link Esc and the next key arrive together, and may look like a sequence's start.
                return match.end() if is_whole or match.end() > 2 or match[0] == _ESCAPE + "[" else 1
        return 1

    def _read_paste(self) -> Paste:
        pieces = []
        while _PASTE_END not in self._pending:
            pieces.append(self._take(max(0, len(self._pending) - len(_PASTE_END))))
            if not self._receive(_PASTE_SECONDS):
                break
        last, _, self._pending = self._pending.partition(_PASTE_END)
        return Paste(re.sub("\r\n?", "\n", "".join(pieces) + last))

    def _take(self, length: int) -> str:
        text, self._pending = self._pending[:length], self._pending[length:]
        return text

    def _receive(self, timeout: float) -> bool:
        """Whether any bytes came in time. They may be too few to add a character to what is pending."""
        received: list[str] = []
        while len(received) < _BYTES_AT_ONCE and self._terminal.kbhit(0 if received else timeout):
            received.append(self._terminal.getch())
        self._pending += "".join(received)
        return bool(received)
