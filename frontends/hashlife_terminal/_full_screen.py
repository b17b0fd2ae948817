"""Taking the terminal over, passing keys and frames, and giving it back as it was."""

import contextlib
import os
import signal
import sys
import time
from collections.abc import Iterator

import attrs

from hashlife.player import Player
from hashlife.plugins import trapping_signals
from hashlife_terminal._pointer import Pointer
from hashlife_terminal._screen import Screen, title_rows
from hashlife_terminal.drawing._cells import CHARACTER_HEIGHT, CHARACTER_WIDTH
from hashlife_terminal.drawing._ink import Ink
from hashlife_terminal.input._keyboard import Keyboard, Mouse, Paste, Terminal

_FRAME_SECONDS = 1 / 30
_IDLE_SECONDS = 0.1  # how soon a paused player notices a resize or a signal
_SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -sys.maxsize, "end": sys.maxsize}
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_MOVES = _ARROWS | {f"shift+{key}": (10 * right, 10 * down) for key, (right, down) in _ARROWS.items()}


class FullScreen:
    """One player on the full screen."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._terminal = _open_terminal()
        self._keyboard = Keyboard(self._terminal)
        self._ink = Ink(self._terminal)
        self._screen = Screen(player, self._ink)
        self._pointer = Pointer(player, self._screen)
        self._size = (0, 0)
        self._picture_size = (0, 0)
        self._drawn: dict[int, str] = {}
        self._exit_status: int | None = None
        self._is_suspending = False
        self._has_mouse = False
        player.write_clipboard = self._terminal.clipboard_copy

    def run(self) -> None:
        terminal = self._terminal
        with self._catching_signals():
            while not self._is_over:
                # Raw mode, because otherwise the terminal keeps Ctrl+S, Ctrl+Q and Ctrl+O for itself.
                with (
                    terminal.raw(),
                    terminal.fullscreen(),
                    terminal.hidden_cursor(),
                    terminal.marking_pastes(),
                ):
                    try:
                        self._play()
                    finally:
                        self._take_mouse(False)
                        _write(terminal.normal)
                if self._is_suspending:
                    self._is_suspending = False
                    os.kill(0, signal.SIGTSTP)  # the whole job, as the terminal itself would

    @property
    def _is_over(self) -> bool:
        return self._player.is_closed or self._exit_status is not None

    def _play(self) -> None:
        self._size = (0, 0)
        had_input = False
        while not (self._is_over or self._is_suspending):
            was_resized = self._follow_size()
            if self._player.update() or was_resized or had_input:
                self._take_mouse(self._pointer.is_wanted)
                self._draw()
            had_input = self._take_input(_FRAME_SECONDS if self._player.is_active else _IDLE_SECONDS)

    def _take_mouse(self, is_wanted: bool) -> None:
        if is_wanted != self._has_mouse:
            self._has_mouse = is_wanted
            self._terminal.report_mouse(is_wanted)
            self._pointer.release()  # which the terminal may now never report

    def _follow_size(self) -> bool:
        # A serial line or a bare pseudo-terminal reports a size of 0.
        columns, rows = size = self._terminal.width or 80, self._terminal.height or 24
        picture_size = columns * CHARACTER_WIDTH, self._screen.picture_rows(rows) * CHARACTER_HEIGHT
        if (size, picture_size) == (self._size, self._picture_size):
            return False
        self._size, self._picture_size, self._drawn = size, picture_size, {}
        self._player.resize(*picture_size)
        return True

    def _draw(self) -> None:
        """Send only the lines that have changed, which matters over ssh."""
        lines = dict(enumerate(map(self._ink.render, self._screen.lines(*self._size))))
        changed = (row for row, line in lines.items() if line != self._drawn.get(row))
        _write("".join(self._terminal.move_xy(0, row) + lines[row] for row in changed))
        self._drawn = lines

    def _take_input(self, timeout: float) -> bool:
        """Whether there was any input.

        Wait for a key, and take those queued behind it too, so that a held key cannot outrun frames.
        """
        key = self._keyboard.read(timeout)
        if key is None:
            return False
        deadline = time.monotonic() + _FRAME_SECONDS
        while key is not None:
            if isinstance(key, Paste):
                self._player.paste(key.text)
            elif isinstance(key, Mouse):
                self._pointer.use(key._replace(row=key.row - title_rows(self._size[1])))
            elif key:
                self._press(key)
            has_time = time.monotonic() < deadline and not (self._is_over or self._is_suspending)
            key = self._keyboard.read(0) if has_time else None
        return True

    def _press(self, key: str) -> None:
        player = self._player
        is_typing = player.prompt is not None or player.picker is not None
        if key == "ctrl+c":
            raise KeyboardInterrupt
        if key == "ctrl+z" and hasattr(signal, "SIGTSTP"):
            self._is_suspending = True
        elif key == "ctrl+l":
            self._drawn = {}
        elif key in ("q", "Q") and not is_typing:
            player.perform("quit")
        elif key in _SCROLLS and player.shows_help and not is_typing:
            self._screen.help_offset += _SCROLLS[key]
        elif key in _MOVES and self._arrows_move_cursor:
            self._move_cursor(*_MOVES[key])
        else:
            player.press(key)

    @property
    def _arrows_move_cursor(self) -> bool:
        """Whether the palette is on show, and there is no selection or paste for the arrows to nudge."""
        player, editor = self._player, self._player.editor
        has_part = editor.selection is not None or editor.floating is not None
        return player.shows_palette and self._screen.shows_picture and not has_part

    def _move_cursor(self, right: int, down: int) -> None:
        """Put the next cell in the middle of the view, where the player's commands aim with no pointer."""
        player, camera = self._player, self._player.camera
        x, y = camera.cell_at((camera.width // 2, camera.height // 2))
        cells = max(1, int(camera.cells_per_pixel * CHARACTER_WIDTH / 2))  # or a dot, if that is more
        player.camera = attrs.evolve(camera, x=x + right * cells, y=y + down * cells)
        player.message = ""

    @contextlib.contextmanager
    def _catching_signals(self) -> Iterator[None]:
        """A context that puts off the signals that end a program until the terminal is restored."""

        def note(status: int) -> None:
            self._exit_status = status

        try:
            with trapping_signals("SIGTERM", "SIGHUP", "SIGQUIT", handler=note):
                yield
        finally:
            # This replaces the error of restoring a terminal that has hung up.
            if self._exit_status is not None:
                raise SystemExit(self._exit_status)


def _open_terminal() -> Terminal:
    # Under NO_COLOR blessed would not even move the cursor. `Ink` honours it for colours alone.
    no_color = os.environ.pop("NO_COLOR", None)
    try:
        return Terminal()
    finally:
        if no_color is not None:
            os.environ["NO_COLOR"] = no_color


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
