"""Reading X11's clipboard from another program.

pyglet waits for ever on an owner that hangs, and drops a long text, which comes in pieces.
"""

import ctypes
import time
from typing import Any

from pyglet.libs.x11 import xlib

from hashlife_viewer.desktops._xlib import atom, connection, take_property

_PATIENCE_SECONDS = 2


def read_clipboard() -> str:
    # On a connection of its own, the transfer's events cannot mix with the window's.
    with connection() as display:
        return _transfer(display).decode(errors="replace")


def _transfer(display: Any) -> bytes:
    clipboard, utf8, in_pieces = (atom(display, name) for name in ("CLIPBOARD", "UTF8_STRING", "INCR"))
    window = xlib.XCreateSimpleWindow(display, xlib.XDefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)
    xlib.XSelectInput(display, window, xlib.PropertyChangeMask)
    xlib.XConvertSelection(display, clipboard, utf8, clipboard, window, xlib.CurrentTime)
    while (event := _next_event(display)).type != xlib.SelectionNotify:
        pass
    if not event.xselection.property:
        return b""
    kind, data = take_property(display, window, clipboard)
    if kind != in_pieces:
        return data
    pieces = []
    while True:
        event = _next_event(display)
        if event.type == xlib.PropertyNotify and event.xproperty.state == xlib.PropertyNewValue:
            pieces.append(take_property(display, window, clipboard)[1])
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
