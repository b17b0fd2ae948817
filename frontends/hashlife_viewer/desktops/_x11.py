"""The window on X11, with its scale, title, full screen, clipboard, keys and drops mended.

The mends use undocumented parts of pyglet, so each gives way to pyglet's own behaviour if those change.
"""

import contextlib
import ctypes
from typing import Any

from pyglet.display.base import Screen
from pyglet.libs.x11 import xlib

from hashlife_viewer.desktops._window import LEAST_SIZE, PYGLET_CHANGED, Window
from hashlife_viewer.desktops._x11_clipboard import read_clipboard
from hashlife_viewer.desktops._x11_drops import Drops
from hashlife_viewer.desktops._x11_keys import latin_key, mended_key
from hashlife_viewer.desktops._xlib import atom, connection, listed_atoms, send_message

_USUAL_DPI = 96
_LEAST_DPI = 48
_TOGGLE, _FROM_APPLICATION = 2, 1  # in a _NET_WM_STATE message


class X11Window(Window):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._drops = Drops(lambda paths: self.dispatch_event("on_file_drop", 0, 0, paths))
        self._held_codes: set[int] = set()
        self._last_press: Any = None
        self._copied_text = ""
        super().__init__(*args, **kwargs)

    @staticmethod
    def _size_scale(screen: Screen) -> float:
        """The screen's scale, once its `get_dpi` is mended: pyglet's takes Xft.dpi for a positive integer."""
        with contextlib.suppress(*PYGLET_CHANGED):
            most_scale = max(1, min(screen.width / LEAST_SIZE[0], screen.height / LEAST_SIZE[1]))
            dpi = round(min(_wanted_dpi(), most_scale * _USUAL_DPI))
            screen.get_dpi = lambda: dpi  # type: ignore[method-assign]
        return screen.get_scale()

    def toggle_full_screen(self) -> None:
        # pyglet makes a new window, which loses the clipboard, the pointer's place and the dead keys.
        with contextlib.suppress(*PYGLET_CHANGED):
            display = self._x_display
            state = atom(display, "_NET_WM_STATE_FULLSCREEN")
            is_managed = bool(listed_atoms(display, self._window, "WM_STATE"))
            if is_managed and state in listed_atoms(
                display, xlib.XDefaultRootWindow(display), "_NET_SUPPORTED"
            ):
                words = _TOGGLE, state, 0, _FROM_APPLICATION
                send_message(display, self._window, "_NET_WM_STATE", *words, to_manager=True)
                return
        had_clipboard = False
        with contextlib.suppress(*PYGLET_CHANGED):
            had_clipboard = self._has_clipboard()
            # pyglet drops the queued events too, but takes a resize among them for the new window's size.
            xlib.XSync(self._x_display, True)
        super().toggle_full_screen()
        self._held_codes.clear()  # Their release may have gone to the old window.
        if had_clipboard:
            self.set_clipboard_text(self._copied_text)

    # The title

    def _set_text_property(self, *args: Any, **kwargs: Any) -> None:
        # pyglet never frees its copy of the text, and a running pattern changes the title on every frame.
        try:
            self._set_text_without_leak(*args, **kwargs)
        except PYGLET_CHANGED:
            super()._set_text_property(*args, **kwargs)

    def _set_text_without_leak(self, name: str, value: str, allow_utf8: bool = True) -> None:
        display = self._x_display
        encoding, kind = ("utf-8", "UTF8_STRING") if allow_utf8 else ("ascii", "STRING")
        text = value.encode(encoding, "ignore")
        data = (ctypes.c_ubyte * len(text)).from_buffer_copy(text)
        atoms = atom(display, name), atom(display, kind)
        xlib.XChangeProperty(display, self._window, *atoms, 8, xlib.PropModeReplace, data, len(text))

    # The clipboard

    def set_clipboard_text(self, text: str) -> None:
        self._copied_text = text
        # pyglet hands over only as many bytes as the text has characters.
        super().set_clipboard_text(text.ljust(len(text.encode()), "\n"))

    def get_clipboard_text(self) -> str:
        # The server is asked who owns it, since pyglet can miss the event that says it has changed hands.
        with contextlib.suppress(*PYGLET_CHANGED):
            return self._copied_text if self._has_clipboard() else read_clipboard()
        return str(super().get_clipboard_text())

    def _has_clipboard(self) -> bool:
        return bool(
            xlib.XGetSelectionOwner(self._x_display, atom(self._x_display, "CLIPBOARD")) == self._window
        )

    # Events, which come to the window or to the view that fills it

    def dispatch_platform_event(self, *args: Any, **kwargs: Any) -> None:
        if not self._takes_event(*args):
            super().dispatch_platform_event(*args, **kwargs)

    def dispatch_platform_event_view(self, *args: Any, **kwargs: Any) -> None:
        if not self._takes_event(*args):
            super().dispatch_platform_event_view(*args, **kwargs)

    def _takes_event(self, *args: Any) -> bool:
        """Whether an event is dealt with here, and is not for pyglet."""
        with contextlib.suppress(*PYGLET_CHANGED):
            self._follow_keys(args[0])
        with contextlib.suppress(*PYGLET_CHANGED):
            return self._drops.take(args[0])
        return False

    # Keys

    def _follow_keys(self, event: Any) -> None:
        """Note which keys are held, by their codes, and make pyglet pass on every press.

        pyglet drops a press as a repeat if it has seen no release of the same symbol. There is none if the
        key was released in another window, or after Shift or the layout changed.
        """
        if event.type == xlib.FocusOut:
            self._held_codes.clear()
        elif event.type == xlib.KeyRelease:
            self._held_codes.discard(event.xkey.keycode)
        elif event.type == xlib.KeyPress:
            self._last_press = xlib.XKeyEvent.from_buffer_copy(event.xkey)
            self.pressed_keys.clear()
            self.is_repeat = event.xkey.keycode in self._held_codes
            self._held_codes.add(event.xkey.keycode)
            # With the mouse inside, a key comes to the view, where X would not join a dead key to the next.
            event.xkey.window = self._window

    def latin_key(self) -> str | None:
        with contextlib.suppress(*PYGLET_CHANGED):
            return latin_key(self._last_press)
        return super().latin_key()

    def _event_text_symbol(self, *args: Any, **kwargs: Any) -> Any:
        # pyglet raises for a key that types several characters, or one beyond ASCII in the C locale.
        try:
            found = super()._event_text_symbol(*args, **kwargs)
        except (TypeError, UnicodeDecodeError):
            return None, None
        with contextlib.suppress(*PYGLET_CHANGED, ValueError):
            return mended_key(args[0].xkey, *found)
        return found


def _wanted_dpi() -> float:
    """The resource Xft.dpi, or the usual value if that is missing or makes no sense."""
    with connection() as display, contextlib.suppress(ValueError):
        dpi = float(xlib.XGetDefault(display, b"Xft", b"dpi") or _USUAL_DPI)
        if dpi >= _LEAST_DPI:
            return dpi
    return _USUAL_DPI
