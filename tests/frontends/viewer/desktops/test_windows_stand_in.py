"""The window for Windows, on X11, given what pyglet gives it there."""

import signal

from frontends.viewer.screen import showing
from life_facts import GLIDER

# On the Russian layout, the US keyboard's [ comes as its virtual-key code, and then as a letter.
PRELUDE = """
import pyglet; pyglet.options.shadow_window = False
from hashlife_viewer import desktops
from hashlife_viewer.desktops._win32 import Win32Window
desktops.window_class = lambda: Win32Window

def press(seconds):
    (window,) = pyglet.app.windows
    window.dispatch_event("on_key_press", pyglet.window.key.user_key(0xDB), 0)
    window.dispatch_event("on_text", "\\u0445")

pyglet.clock.schedule_once(press, 0)
"""


def test_a_sign_under_a_russian_letter_zooms_and_a_signal_ends_the_loop(open_window):
    window = open_window("glider", prelude=PRELUDE)
    window.expect_pixels(showing(GLIDER, 8))
    window.process.terminate()
    assert window.process.wait(30) == 128 + signal.SIGTERM
