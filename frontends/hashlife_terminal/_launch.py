"""Choosing between the full screen and one printed frame."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator

from hashlife import FrontendError
from hashlife.picture import text_picture
from hashlife.player import Player

_STANDARD_INPUT = 0


def run(player: Player) -> None:
    """Show `player` until the user quits. With no terminal to take over, print one frame instead."""
    if sys.stdout is None:
        raise FrontendError("standard output is closed")
    if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        with _keyboard() as has_keyboard:
            if has_keyboard:
                # blessed reads this on import. Its own default stalls 10 s on a terminal that never answers.
                os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.5")
                from hashlife_terminal._full_screen import FullScreen

                FullScreen(player).run()
                return
    _print_frame(player)


@contextlib.contextmanager
def _keyboard() -> Iterator[bool]:
    """Whether there is a keyboard.

    If so it is put on standard input, where a pipe may have brought the pattern.
    """
    if os.isatty(_STANDARD_INPUT):
        yield True
        return
    with contextlib.ExitStack() as stack:
        try:
            keyboard = os.open("/dev/tty", os.O_RDWR)
            stack.callback(os.close, keyboard)
            original = os.dup(_STANDARD_INPUT)
            stack.callback(os.close, original)
            os.dup2(keyboard, _STANDARD_INPUT)
            stack.callback(os.dup2, original, _STANDARD_INPUT)
        except OSError:
            pass
        yield os.isatty(_STANDARD_INPUT)


def _print_frame(player: Player) -> None:
    if player.picker is not None:
        example = "gosper" if player.picker.shows_bundled else repr(player.picker.entries[0].source)
        raise FrontendError(f"there is no terminal to choose a pattern in: name one, such as {example}")
    player.wait()
    columns, rows = shutil.get_terminal_size(fallback=(80, 40))
    if picture := text_picture(player.pattern, columns=max(2, columns - 1), rows=max(2, rows - 4)):
        print(picture)
    summary = f"{player.title}, population {player.status()['Population']}"
    # A name may hold characters that the output's encoding lacks.
    encoding = sys.stdout.encoding or "utf-8"
    print(summary.encode(encoding, "replace").decode(encoding), flush=True)
