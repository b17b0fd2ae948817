"""A later pyglet, in which an undocumented part has changed, costs a mend and not the window."""

import pytest
from frontends.viewer.screen import showing
from life_facts import GLIDER

# This loads pyglet's own X11 window from its source, with some text replaced.
REWRITING = """
import importlib.machinery, re

get_code = importlib.machinery.SourceFileLoader.get_code

def rewritten(loader, name):
    if name != "pyglet.window.xlib":
        return get_code(loader, name)
    source = loader.get_source(name)
    for old, new in {changes!r}:
        source, count = re.subn(old, new, source)
        assert count, old
    return compile(source, loader.path, "exec")

importlib.machinery.SourceFileLoader.get_code = rewritten
"""


def renaming(*names):
    return [(rf"\b{name}\b", f"{name}_2") for name in names]


def with_another_argument(*names):
    calls = [(rf"self\.{name}\(", f"self.{name}(None, ") for name in names]
    return calls + [(rf"def {name}\(self, ", f"def {name}(self, extra, ") for name in names]


CHANGES = {
    "attributes": renaming("_x_display", "_window", "pressed_keys", "_clipboard_str", "_xdnd_atoms"),
    "methods": renaming(
        "_set_text_property", "_event_text_symbol", "dispatch_platform_event", "dispatch_platform_event_view"
    ),
    "arguments": [
        *with_another_argument("_set_text_property", "_event_text_symbol"),
        (r"= self\.(dispatch_platform_event(?:_view)?)\b", r"= lambda e: self.\1(None, e)"),
        (r"def (dispatch_platform_event(?:_view)?)\(self, ", r"def \1(self, extra, "),
    ],
}


@pytest.mark.parametrize("kind", CHANGES)
def test_the_title_keys_clipboard_and_full_screen_still_work(open_window, kind):
    window = open_window("glider", prelude=REWRITING.format(changes=CHANGES[kind]))
    window.xdotool("key a ctrl+c k ctrl+n ctrl+shift+o")
    window.expect(window.title, lambda title: "Glider" not in title)
    window.expect_pixels(showing(GLIDER))
    window.xdotool("key space")
    window.expect_title("generation 1")
    window.xdotool("key F11")
    window.expect(lambda: (window.whole_screen()[-1, -1] > 0).all(), bool)
    window.quit()


def test_the_window_opens_without_the_binding_of_xlib(open_window):
    prelude = """
import sys, pyglet
pyglet.options.shadow_window = False
pyglet.display.get_display()
import pyglet.window, pyglet.libs.x11
del pyglet.libs.x11.xlib
sys.modules["pyglet.libs.x11.xlib"] = None
"""
    window = open_window("glider", prelude=prelude)
    window.xdotool("key space")
    window.expect_title("generation 1")
