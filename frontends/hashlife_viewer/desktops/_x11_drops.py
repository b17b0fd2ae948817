"""Receiving what is dragged onto the window, by the XDND protocol.

pyglet raises for a drag of few types or of no files, takes the path of any URL for a file's, and never tells
the source that a drop is over.
"""

import os
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote_to_bytes

from pyglet.libs.x11 import xlib

from hashlife_viewer.desktops._xlib import atom, listed_atoms, send_message, take_property


class Drops:
    """The window's side of each drag. `deliver` is given the paths of a drop's files, which may be none."""

    def __init__(self, deliver: Callable[[list[str]], object]) -> None:
        self._deliver = deliver
        self._source = 0
        self._has_uris = False

    def take(self, event: Any) -> bool:
        """Whether the event is part of a drag, in which case it is dealt with."""
        display, window = event.xany.display, event.xany.window
        if event.type == xlib.SelectionNotify and event.xselection.selection == atom(
            display, "XdndSelection"
        ):
            name = event.xselection.property
            self._finish(display, window, take_property(display, window, name)[1] if name else b"")
            return True
        if event.type != xlib.ClientMessage:
            return False
        kind, (source, flags, *words) = event.xclient.message_type, event.xclient.data.l
        uris = atom(display, "text/uri-list")
        if kind == atom(display, "XdndEnter"):
            types = listed_atoms(display, source, "XdndTypeList") if flags & 1 else words
            self._source, self._has_uris = source, uris in types
        elif kind == atom(display, "XdndPosition"):
            action = atom(display, "XdndActionCopy") if self._has_uris else 0
            send_message(display, source, "XdndStatus", window, self._has_uris, 0, 0, action)
        elif kind != atom(display, "XdndDrop"):
            return False
        elif self._has_uris and source == self._source:
            selection, time = atom(display, "XdndSelection"), words[0]
            xlib.XConvertSelection(display, selection, uris, selection, window, time)
            xlib.XFlush(display)
        else:
            self._source = source
            self._finish(display, window, b"")
        return True

    def _finish(self, display: Any, window: int, uri_list: bytes) -> None:
        paths = [_path_of(uri) for uri in uri_list.rstrip(b"\0").splitlines() if uri.startswith(b"file:")]
        action = atom(display, "XdndActionCopy") if paths else 0
        send_message(display, self._source, "XdndFinished", window, bool(paths), action)
        self._has_uris = False
        self._deliver(paths)


def _path_of(uri: bytes) -> str:
    path = uri.removeprefix(b"file:")
    if path.startswith(b"//"):  # The name of a host, or nothing, comes next.
        path = b"/" + path[2:].partition(b"/")[2]
    return os.fsdecode(unquote_to_bytes(path))
