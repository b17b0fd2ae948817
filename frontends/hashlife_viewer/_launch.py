"""Opening the window, or saying why it cannot open."""

import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from hashlife.player import Player
from hashlife.plugins import NoDisplayError


def run(player: Player) -> None:
    """Show `player` in a window until the user closes it."""
    import pyglet

    # Both must be set before pyglet.gl is imported. With a shadow window, that import needs a display.
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    uses_x11 = sys.platform not in ("darwin", "win32") and not pyglet.options.headless
    if uses_x11 and not os.environ.get("DISPLAY"):
        raise NoDisplayError("there is no display to open a window on")
    try:
        pyglet.display.get_display()
    except Exception as error:  # Each platform has its own exception, with no base in common.
        name = f" {os.environ['DISPLAY']!r}" if uses_x11 else ""
        raise NoDisplayError(f"the display{name} cannot be opened") from error

    from hashlife_viewer._window import Viewer

    with _unwinding_on_signals():
        Viewer(player).run()


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Logging out or closing the shell must close the player, which then keeps the very last edits."""

    def leave(number: int, frame: object) -> None:
        raise SystemExit(128 + number)

    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    if threading.current_thread() is not threading.main_thread():
        numbers = []
    # A program that embeds the viewer keeps its own handlers, and so does nohup.
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, leave)
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
