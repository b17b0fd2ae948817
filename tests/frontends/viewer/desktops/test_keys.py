"""Keys under real layouts, pressed by their codes, which say where they are on the keyboard."""

import ctypes

import numpy as np
import pytest
from frontends.viewer.screen import cells, showing
from life_facts import GLIDER

import hashlife

ROWS = {10: "1234567890", 24: "qwertyuiop[]", 38: "asdfghjkl", 52: "zxcvbnm,./"}
CODES = {name: first + index for first, row in ROWS.items() for index, name in enumerate(row)}
CODES |= {"ctrl": 37, "shift": 50, "caps": 66, "enter": 36, "tab": 23, "menu": 135, "`": 49, "space": 65}


def press(window, chords):
    """Press the keys that are where a US keyboard has these. xdotool would switch to the first layout."""
    from pyglet.libs.x11 import xlib

    fake_key = ctypes.CDLL("libXtst.so.6").XTestFakeKeyEvent
    display = xlib.XOpenDisplay(window.desktop.display.encode())
    for chord in chords.split():
        codes = [CODES[name] for name in chord.split("+")]
        for code, is_down in [*((code, True) for code in codes), *((code, False) for code in codes[::-1])]:
            fake_key(display, code, is_down, ctypes.c_ulong(0))
    xlib.XCloseDisplay(display)


@pytest.fixture
def open_glider(open_window, own_desktop, need_program):
    def start(layout, **variables):
        # The layout comes first, so that it cannot change while the window is reading it.
        desktop = own_desktop()
        desktop.run("xdotool", "key", "shift")  # X sets up the keyboard that xdotool uses at its first key.
        desktop.run(need_program("setxkbmap"), *layout.split())
        window = open_window("glider", desktop=desktop, **({"LC_ALL": "C.UTF-8"} | variables))
        window.expect_pixels(showing(GLIDER))
        return window

    return start


@pytest.mark.parametrize("layout", ["ru", "us,ru -option grp:menu_toggle", "gr", "il"])
def test_commands_work_in_another_script_and_boxes_take_its_letters(open_glider, tmp_path, layout):
    window = open_glider(layout)
    press(window, "menu x")
    window.expect_pixels(showing(np.fliplr(GLIDER)))
    press(window, "ctrl+a ctrl+x")
    window.expect_pixels(lambda pixels: not cells(pixels).size)
    press(window, "ctrl+v enter k")
    window.expect_pixels(showing(np.fliplr(GLIDER)))
    press(window, "ctrl+s a enter")
    (path,) = window.expect(lambda: list(tmp_path.glob("[фαש]*")), bool)
    assert np.array_equal(hashlife.load(path).to_array(), np.fliplr(GLIDER))
    press(window, "ctrl+q")
    assert window.process.wait(30) == 0


@pytest.mark.parametrize(
    ("layout", "sign", "z"), [("fr", "m", "w"), ("de", "/", "y"), ("us dvorak", "q", "/")]
)
def test_a_latin_layout_has_its_own_letters_and_digits_by_place(open_glider, layout, sign, z):
    window = open_glider(layout)
    press(window, f"ctrl+{sign}")  # which is no command
    press(window, "ctrl+5")
    window.expect_pixels(lambda pixels: cells(pixels).sum() > 50)
    press(window, f"ctrl+{z}")
    window.expect_pixels(lambda pixels: cells(pixels).sum() == 5)


@pytest.mark.parametrize("layout", ["us", "ru"])
def test_shift_tells_undo_from_redo_under_caps_lock(open_glider, layout):
    window = open_glider(layout)
    for chords, shape in [("caps x", np.fliplr(GLIDER)), ("z", GLIDER), ("shift+z", np.fliplr(GLIDER))]:
        press(window, chords)
        window.expect_pixels(showing(shape))


def test_a_letter_beyond_ascii_does_no_harm_in_the_c_locale(open_glider):
    window = open_glider("fr", LC_ALL="C")
    press(window, "2 x")
    window.expect_pixels(showing(np.fliplr(GLIDER)))


def test_a_key_released_elsewhere_or_under_shift_counts_the_next_time(open_window, own_desktop):
    desktop = own_desktop()
    other = open_window("block", desktop=desktop)
    other.xdotool(f"set_window --name other {other.handle}")
    window = open_window("glider", desktop=desktop)
    window.xdotool("key space")
    window.expect_title("generation 1")
    window.xdotool(f"keydown ctrl+r windowfocus --sync {other.handle} keyup ctrl+r")
    window.expect_title("generation 0")
    window.focus()
    for keys in ["key ctrl+r", "keydown 23 keydown 50 keyup 23 keyup 50 key ctrl+r"]:
        window.xdotool("key space")
        window.expect_title("generation 1")
        window.xdotool(keys)
        window.expect_title("generation 0")
    press(window, "tab")
    window.expect(window.title, lambda title: not title.endswith("generation 0"))


# The window then writes each key in a file, and does nothing else with it.
LISTING_KEYS = """
from hashlife.player import Player
Player.press = lambda player, key: print(key, file=open("keys", "a"), flush=True)
"""


def test_each_key_arrives_once_by_its_name_and_some_repeat(open_glider, need_program, tmp_path):
    def listed():
        return (tmp_path / "keys").read_text().split()

    def expect_since(count, expected):
        assert window.expect(lambda: listed()[count:], lambda keys: keys[-1:] == expected[-1:]) == expected

    (tmp_path / "keys").touch()
    window = open_glider("us", prelude=LISTING_KEYS)
    named = ["Left", "Right", "Up", "Down", "Home", "End", "Prior", "Next", "Delete", "BackSpace"]
    named += ["Tab", "Insert", "Return", "space"]
    chords = [held + name for held in ("shift+", "ctrl+", "ctrl+shift+") for name in named] + named[:-1]
    names = " ".join(chords).lower().replace("prior", "pageup").replace("next", "pagedown")
    window.xdotool(f"key --delay 2 {' '.join(chords)} asciicircum")
    expect_since(0, [*names.replace("return", "enter").split(), "^"])

    window.xdotool("keydown ctrl+space")
    window.expect(listed, lambda keys: keys[-3:] == ["ctrl+space"] * 3)
    window.xdotool("keyup space keyup ctrl key F1")
    count = len(window.expect(listed, lambda keys: keys[-1] == "f1"))

    window.desktop.run(need_program("setxkbmap"), "de")
    press(window, "` space ` 4 0")
    expect_since(count, ["^", "^", "4", "0"])
