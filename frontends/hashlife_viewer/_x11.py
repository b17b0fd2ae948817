"""pyglet's X11 window, with its title, its clipboard and its file drops mended."""

import ctypes
import time
from typing import Any

from pyglet.libs.x11 import xlib
from pyglet.window.xlib import XlibWindow

_PATIENCE_SECONDS = 2
_ANY_TYPE = 0


class X11Window(XlibWindow):
    def _set_text_property(self, name: str, value: str, allow_utf8: bool = True) -> None:
        """Set a property without leaking its text.

        pyglet never frees its copy of the text, and a running pattern changes the title on every frame.
        """
        display = self._x_display
        encoding, kind_name = ("utf-8", b"UTF8_STRING") if allow_utf8 else ("ascii", b"STRING")
        atom, kind = (xlib.XInternAtom(display, each, False) for each in (name.encode(), kind_name))
        text = value.encode(encoding, "ignore")
        data = (ctypes.c_ubyte * len(text)).from_buffer_copy(text)
        xlib.XChangeProperty(display, self._window, atom, kind, 8, xlib.PropModeReplace, data, len(text))

    def _event_drag_enter(self, ev: Any) -> None:
        """Note a drag that enters the window.

        pyglet raises TypeError for a drag that has few enough types to list them in the event.
        """
        source, flags, *types = ev.xclient.data.l
        if flags & 1:
            super()._event_drag_enter(ev)
        else:
            files = self._xdnd_atoms["text/uri-list"]
            self._xdnd_source, self._xdnd_version = source, flags >> 24
            self._xdnd_format = files if files in types else None

    def get_clipboard_text(self) -> str:
        """The clipboard's text.

        pyglet waits for ever on an owner that hangs, and drops a long text, which comes in pieces.
        """
        if self._clipboard_str is not None:
            return self._clipboard_str
        # On a connection of its own, the transfer's events cannot mix with the window's.
        display = xlib.XOpenDisplay(None)
        if not display:
            raise OSError("the clipboard cannot be reached")
        try:
            return _read_clipboard(display).decode(errors="replace")
        finally:
            xlib.XCloseDisplay(display)


def _read_clipboard(display: Any) -> bytes:
    clipboard, utf8, in_pieces = (
        xlib.XInternAtom(display, name, False) for name in (b"CLIPBOARD", b"UTF8_STRING", b"INCR")
    )
    window = xlib.XCreateSimpleWindow(display, xlib.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)
    xlib.XSelectInput(display, window, xlib.PropertyChangeMask)
    xlib.XConvertSelection(display, clipboard, utf8, clipboard, window, xlib.CurrentTime)
    while (event := _next_event(display)).type != xlib.SelectionNotify:
        pass
    if not event.xselection.property:
        return b""
    kind, data = _take_property(display, window, clipboard)
    if kind != in_pieces:
        return data
    pieces = []
    while True:
        event = _next_event(display)
        if event.type == xlib.PropertyNotify and event.xproperty.state == xlib.PropertyNewValue:
            pieces.append(_take_property(display, window, clipboard)[1])
            if not pieces[-1]:
                return b"".join(pieces)


def _next_event(display: Any) -> Any:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not xlib.XPending(display):
        if time.monotonic() > deadline:
            raise TimeoutError("the program that holds the clipboard does not answer")
        time.sleep(0.001)
    event = xlib.XEvent()
    xlib.XNextEvent(display, ctypes.byref(event))
    return event


def _take_property(display: Any, window: int, name: int) -> tuple[int, bytes]:
    """A property's type and bytes. Deleting it asks the owner for the next piece."""
    kind, bits, count, left = xlib.Atom(), ctypes.c_int(), ctypes.c_ulong(), ctypes.c_ulong()
    data = ctypes.POINTER(ctypes.c_ubyte)()
    results = map(ctypes.byref, (kind, bits, count, left, data))
    xlib.XGetWindowProperty(display, window, name, 0, 2**29 - 1, True, _ANY_TYPE, *results)
    try:
        return kind.value, ctypes.string_at(data, count.value) if data else b""
    finally:
        xlib.XFree(data)
