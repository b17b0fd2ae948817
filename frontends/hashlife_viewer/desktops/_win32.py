"""The window on Windows, which already names letters and digits alike in every layout."""

import contextlib
import sys
from collections.abc import Callable

from pyglet.window import key

from hashlife_viewer.desktops._window import PYGLET_CHANGED, Window

# pyglet has only a virtual-key code for these where a layout puts letters on them, as the Russian does.
_SIGNS = {key.user_key(code): sign for code, sign in {0xBC: ",", 0xBE: ".", 0xDB: "[", 0xDD: "]"}.items()}
_WM_ENDSESSION, _WM_KEYDOWN, _WM_SYSKEYDOWN = 0x16, 0x100, 0x104
_WAS_DOWN = 1 << 30  # in a key's flags


class Win32Window(Window):
    def run_loop(self, close_player: Callable[[], object]) -> None:
        def end_session(message: int, is_ending: int, reasons: int) -> int:
            if is_ending:
                close_player()
            return 0

        # Logging off ends the process once this message is answered, and pyglet has no event for it.
        if sys.platform == "win32":
            with contextlib.suppress(*PYGLET_CHANGED):
                self._event_handlers[_WM_ENDSESSION] = end_session
                for message in (_WM_KEYDOWN, _WM_SYSKEYDOWN):
                    self._event_handlers[message] = self._with_repeats(self._event_handlers[message])
        self._run_loop_with_callbacks(None)

    def _with_repeats(self, handler: Callable[[int, int, int], object]) -> Callable[[int, int, int], object]:
        """pyglet's handler of a key's press, made to pass on the presses of a key that is held."""

        def handle(message: int, code: int, flags: int) -> object:
            self.is_repeat = bool(flags & _WAS_DOWN)
            return handler(message, code, flags & ~_WAS_DOWN)

        return handle

    def latin_key(self) -> str | None:
        return _SIGNS.get(self._symbol or 0) or super().latin_key()
