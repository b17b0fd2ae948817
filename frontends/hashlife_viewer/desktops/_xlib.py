"""The calls to Xlib that the mends share. `display` is a connection, and windows and atoms are numbers."""

import contextlib
import ctypes
from collections.abc import Iterator
from typing import Any

from pyglet.libs.x11 import xlib

_ANY_TYPE = 0


@contextlib.contextmanager
def connection() -> Iterator[Any]:
    """A new connection to the X server."""
    display = xlib.XOpenDisplay(None)
    if not display:
        raise OSError("the display cannot be reached")
    try:
        yield display
    finally:
        xlib.XCloseDisplay(display)


def atom(display: Any, name: str) -> int:
    return int(xlib.XInternAtom(display, name.encode(), False))


def send_message(display: Any, window: int, name: str, *words: int, to_manager: bool = False) -> None:
    """Send a message to a window, or about it to the window manager."""
    event = xlib.XEvent(type=xlib.ClientMessage)
    event.xclient.window, event.xclient.message_type = window, atom(display, name)
    event.xclient.format, event.xclient.data.l[: len(words)] = 32, words
    receiver = xlib.XDefaultRootWindow(display) if to_manager else window
    mask = xlib.SubstructureRedirectMask | xlib.SubstructureNotifyMask if to_manager else xlib.NoEventMask
    xlib.XSendEvent(display, receiver, False, mask, ctypes.byref(event))
    xlib.XFlush(display)


def take_property(display: Any, window: int, name: int) -> tuple[int, bytes]:
    """A property's type and bytes. It is deleted, which asks a selection's owner for the next piece."""
    with _property(display, window, name, deletes=True) as (kind, _, count, data):
        return kind, ctypes.string_at(data, count) if data else b""


def listed_atoms(display: Any, window: int, name: str) -> list[int]:
    """The atoms in a property, or none if it is missing."""
    with _property(display, window, atom(display, name), deletes=False) as (_, bits, count, data):
        return list(ctypes.cast(data, ctypes.POINTER(ctypes.c_ulong))[:count]) if bits == 32 else []


@contextlib.contextmanager
def _property(display: Any, window: int, name: int, *, deletes: bool) -> Iterator[tuple[int, int, int, Any]]:
    """A property's type, the bits in an item, the number of items and a pointer to them."""
    kind, bits, count, left = xlib.Atom(), ctypes.c_int(), ctypes.c_ulong(), ctypes.c_ulong()
    data = ctypes.POINTER(ctypes.c_ubyte)()
    results = map(ctypes.byref, (kind, bits, count, left, data))
    xlib.XGetWindowProperty(display, window, name, 0, 2**29 - 1, deletes, _ANY_TYPE, *results)
    try:
        yield kind.value, bits.value, count.value, data
    finally:
        xlib.XFree(data)
