"""pyglet's window, with what each desktop needs mended: X11, macOS and Windows."""

import contextlib

import pyglet

from hashlife_viewer.desktops._window import Window

__all__ = ["Window", "window_class"]


def window_class() -> type[Window]:
    """The kind of window for this desktop."""
    if pyglet.options.headless:
        return Window
    if pyglet.compat_platform == "darwin":
        from hashlife_viewer.desktops._cocoa import CocoaWindow

        return CocoaWindow
    if pyglet.compat_platform in ("win32", "cygwin"):
        from hashlife_viewer.desktops._win32 import Win32Window

        return Win32Window
    with contextlib.suppress(ImportError):  # A later pyglet may keep its binding of Xlib elsewhere.
        from hashlife_viewer.desktops._x11 import X11Window

        return X11Window
    return Window
