"""Opening the window, or saying why it cannot open."""

import os
import sys

from hashlife.player import Player
from hashlife.plugins import NoDisplayError, trapping_signals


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

    # Logging out or closing the shell must close the player, which then keeps the very last edits.
    with trapping_signals("SIGTERM", "SIGHUP"):
        Viewer(player).run()
