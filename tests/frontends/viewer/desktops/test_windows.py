"""What only the real Windows window does."""

import subprocess
import sys

import pytest

import hashlife
from hashlife.player import Player

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")

LOGGING_OFF = """
import ctypes, os, pyglet, hashlife, hashlife_viewer
from hashlife.player import Player

player = Player(hashlife.Pattern())

def edit_and_log_off(seconds):
    (window,) = pyglet.app.windows
    player.paste("3o!")
    player.press("enter")
    ctypes.WinDLL("user32").SendMessageW(ctypes.c_void_p(window._hwnd), 0x16, 1, 0)  # WM_ENDSESSION
    os._exit(0)

pyglet.clock.schedule_once(edit_and_log_off, 0.5)
hashlife_viewer.run(player)
"""


def test_logging_off_keeps_the_last_edit():
    subprocess.run([sys.executable, "-c", LOGGING_OFF], input="", timeout=240, check=True)
    player = Player(hashlife.Pattern())
    player.wait()
    player.press("ctrl+e")
    player.wait()
    player.close()
    assert player.pattern.population == 3
