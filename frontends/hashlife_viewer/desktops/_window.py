"""The window as any desktop has it. Each desktop's subclass overrides what differs there."""

import contextlib
import ctypes
import signal
from collections.abc import Callable
from typing import Self

import pyglet
from pyglet.display.base import Screen
from pyglet.window import key

from hashlife.plugins import trapping_signals

_SIZE = 1280, 800
LEAST_SIZE = 560, 400
_SIGNAL_SECONDS = 0.25

PYGLET_CHANGED = (AttributeError, ImportError, LookupError, TypeError, ctypes.ArgumentError)
"""What a mend raises if the undocumented part of pyglet that it uses has changed. It is then done without."""


class Window(pyglet.window.Window):  # type: ignore[misc]
    """A window that shows a frame only when it is asked to."""

    is_repeat = False
    """Whether the press being handled is of a key that is held. pyglet itself passes on no such press."""

    _shown_size: tuple[int, int] | None = None
    _modifiers = 0
    _symbol: int | None = None

    @classmethod
    def open(cls, title: str) -> Self:
        """A new window, not yet visible."""
        screen = pyglet.display.get_display().get_default_screen()
        scale = cls._size_scale(screen)
        size, least = (
            (min(round(width * scale), screen.width), min(round(height * scale), screen.height))
            for width, height in (_SIZE, LEAST_SIZE)
        )
        window = cls(*size, caption=title, screen=screen, resizable=True, visible=False, file_drops=True)
        window.set_minimum_size(*least)
        return window

    @staticmethod
    def _size_scale(screen: Screen) -> float:
        """How many of the units in which a window is sized make a point."""
        return screen.get_scale()

    def toggle_full_screen(self) -> None:
        self.set_fullscreen(not self.fullscreen)
        self.activate()  # It may be a new window, without the keyboard.

    # Frames

    def show_frame(self, draw: Callable[[], object]) -> None:
        """Call `draw`, and put the result on the screen."""
        size = self.get_framebuffer_size()
        # Mesa gives its buffer a window's new size only at a flip, so the frame before that is misplaced.
        for _ in range(1 if size == self._shown_size else 2):
            self.switch_to()
            draw()
            self.flip()
        self._shown_size = size

    def draw(self, dt: float) -> None:
        """Ignore the regular redraws that some of pyglet's loops make."""

    # The loop

    def run_loop(self, close_player: Callable[[], object]) -> None:
        """Pass on events until `pyglet.app.exit`, or raise SystemExit or KeyboardInterrupt for a signal.

        `close_player` is called if the desktop is about to end the process, with no return from here.
        """
        # Logging out or closing the shell must close the player, which then keeps the very last edits.
        with trapping_signals("SIGTERM", "SIGHUP"):
            pyglet.app.run(None)

    @staticmethod
    def _run_loop_with_callbacks(interval: float | None) -> None:
        """As `run_loop`, for a desktop that waits in its own code and calls back.

        A signal does not end that wait, and an exception is lost in a callback. So signals are noted and
        looked for, and raised once the loop is over.
        """
        statuses: list[int] = []

        def look_for_signals(seconds: float) -> None:
            if statuses:
                pyglet.app.exit()

        with contextlib.ExitStack() as stack:
            stack.enter_context(trapping_signals("SIGTERM", "SIGHUP", "SIGBREAK", handler=statuses.append))
            if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                stack.enter_context(trapping_signals("SIGINT", handler=statuses.append, override=True))
            pyglet.clock.schedule_interval(look_for_signals, _SIGNAL_SECONDS)
            stack.callback(pyglet.clock.unschedule, look_for_signals)
            pyglet.app.run(interval)
        if statuses:
            raise KeyboardInterrupt if statuses[0] == 128 + signal.SIGINT else SystemExit(statuses[0])

    # The key whose press or text is being handled

    def note_key(self, symbol: int | None, modifiers: int) -> None:
        """Take note of a key's press, which its text follows."""
        self._symbol, self._modifiers = symbol, modifiers

    def key_modifiers(self) -> int:
        """The modifiers that came with the key."""
        return self._modifiers

    def latin_key(self) -> str | None:
        """The small letter, digit or sign that the key stands for in commands, if its layout gives none."""
        return chr(self._symbol) if self._symbol and key.SPACE < self._symbol <= key.ASCIITILDE else None
