"""The window on Windows, which already names letters and digits alike in every layout."""

from collections.abc import Callable

from pyglet.window import key

from hashlife_viewer.desktops._window import Window

# pyglet has only a virtual-key code for these where a layout puts letters on them, as the Russian does.
_SIGNS = {key.user_key(code): sign for code, sign in {0xBC: ",", 0xBE: ".", 0xDB: "[", 0xDD: "]"}.items()}


class Win32Window(Window):
    def run_loop(self, close_player: Callable[[], object]) -> None:
        self._run_loop_with_callbacks(None)

    def latin_key(self) -> str | None:
        return _SIGNS.get(self._symbol or 0) or super().latin_key()
