"""The window on Windows, which already names letters and digits alike in every layout."""

import contextlib
import sys
from collections.abc import Callable

from pyglet.window import key

from hashlife_viewer.desktops._window import PYGLET_CHANGED, Window

# pyglet has only a virtual-key code for these where a layout puts letters on them, as the Russian does.
_SIGNS = {key.user_key(code): sign for code, sign in {0xBC: ",", 0xBE: ".", 0xDB: "[", 0xDD: "]"}.items()}
_WM_ENDSESSION = 0x16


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
        self._run_loop_with_callbacks(None)

    def latin_key(self) -> str | None:
        return _SIGNS.get(self._symbol or 0) or super().latin_key()
