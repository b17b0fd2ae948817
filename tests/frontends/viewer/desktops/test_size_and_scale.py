"""The frame fits the window, whatever size and scale the desktop gives that."""

import signal

import numpy as np
import pytest
from frontends.viewer.screen import PICTURE, THEME, showing, where
from life_facts import GOSPER_GUN

# A stray redraw would mend a misplaced frame before it was seen.
IGNORING_EXPOSURE = """
import pyglet; pyglet.options.shadow_window = False
from hashlife_viewer._window import Mouse, Viewer; Viewer.on_expose = Mouse.on_mouse_enter = lambda *_: None
"""


def settled(window):
    """A screenshot of the gun, once two in a row are alike."""
    before = [None]

    def is_settled(pixels):
        before.append(pixels)
        return showing(GOSPER_GUN)(pixels) and np.array_equal(before.pop(0), pixels)

    return window.expect_pixels(is_settled)


def redrawn(window):
    window.focus()
    for has_grid in (False, True):
        window.xdotool("key l")
        window.expect_pixels(
            lambda pixels, wanted=has_grid: where(pixels[PICTURE], THEME.grid).any() == wanted
        )
    return settled(window)


def fills_screen(pixels):
    return tuple(pixels[-1, -1]) == THEME.panel


def test_the_first_frame_is_the_same_as_a_redrawn_one(open_window, own_desktop):
    desktop = own_desktop("1280x800")  # The window manager must shrink the window to frame it.
    desktop.run("xdotool", "mousemove", "0", "0")
    window = open_window("gosper", desktop=desktop, prelude=IGNORING_EXPOSURE, is_touched=False)
    first = settled(window)
    assert len(first) < 800
    assert np.array_equal(first, redrawn(window))


def test_the_frame_after_a_resize_is_the_same_as_a_redrawn_one(open_window):
    window = open_window("gosper")
    settled(window)
    for width, height in [(1000, 760), (1300, 820)]:
        window.xdotool(f"windowsize --sync {window.handle} {width} {height}")
        resized = redrawn(window)
        window.xdotool(f"windowsize --sync {window.handle} 1100 780")
        redrawn(window)
        window.xdotool(f"windowsize --sync {window.handle} {width} {height}")
        window.expect_pixels(lambda pixels, wanted=resized: np.array_equal(pixels, wanted))


@pytest.mark.parametrize("is_managed", [True, False])
def test_full_screen_and_back(open_window, own_desktop, is_managed):
    window = open_window("glider", desktop=own_desktop(is_managed=is_managed))
    window.xdotool(f"windowsize --sync {window.handle} 640 480")
    area = window.area()
    for is_full in (True, False, True, False):
        window.xdotool("key F11")
        window.expect(window.whole_screen, lambda pixels, wanted=is_full: fills_screen(pixels) == wanted)
        window.find()
        window.expect(window.area, ((0, 0, 1400, 900) if is_full else area).__eq__)
        window.expect_frame()


def test_full_screen_straight_after_a_resize_fills_the_screen(open_window, own_desktop):
    window = open_window("glider", desktop=own_desktop(is_managed=False))
    window.process.send_signal(signal.SIGSTOP)  # so that the window hears of both at once
    window.xdotool(f"windowsize --sync {window.handle} 640 480")
    window.xdotool("key F11")
    window.process.send_signal(signal.SIGCONT)
    window.expect(window.whole_screen, fills_screen)


@pytest.mark.parametrize(
    ("dpi", "scale"),
    [("96.0", 1), ("143.9", 1.5), ("192", 2), ("0", 1), ("nan", 1), ("auto", 1), ("1e9", 2.25)],
)
def test_the_bars_follow_any_xft_dpi(open_window, own_desktop, dpi, scale):
    desktop = own_desktop(is_managed=False)
    desktop.run(
        "xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", f"Xft.dpi:\t{dpi}\n"
    )
    window = open_window("glider", desktop=desktop)
    pixels = window.expect_pixels(lambda pixels: where(pixels, THEME.cell).any())
    picture = where(pixels, THEME.background) | where(pixels, THEME.grid)
    # The tab on show has the picture's colour too, but is far narrower.
    assert (picture.mean(axis=1) > 0.75).argmax() == pytest.approx(84 * scale, abs=1)
