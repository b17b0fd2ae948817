"""Opening the window, or saying why it cannot open."""

import contextlib
import os
import signal
import sys
from collections.abc import Iterator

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
        with _keeping_signal_handlers():
            pyglet.display.get_display()
            _ = pyglet.app.event_loop  # The first use of `pyglet.app` makes the loops.
    except Exception as error:  # Each platform has its own exception, with no base in common.
        name = f" {os.environ['DISPLAY']!r}" if uses_x11 else ""
        raise NoDisplayError(f"the display{name} cannot be opened") from error

    from hashlife_viewer._window import Viewer

    Viewer(player).run()


@contextlib.contextmanager
def _keeping_signal_handlers() -> Iterator[None]:
    """A context after which SIGINT and SIGTERM are handled as they were before.

    On macOS, making pyglet's loops has them end the process at once, without the player being closed.
    """
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            if handler is not None and signal.getsignal(number) != handler:
                signal.signal(number, handler)
