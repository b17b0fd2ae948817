"""The prompt and the picker, used with real keys and the real mouse."""

import json

import numpy as np
import pytest
from frontends.viewer.screen import THEME, where

import hashlife

# After each frame, the window writes what its box holds.
REPORTING = """
import json, os
from hashlife_viewer._scene import Scene

def draw(scene, *arguments, draw=Scene.draw, **options):
    draw(scene, *arguments, **options)
    player = scene._player
    box, seen = player.prompt or player.picker, {"rule": str(player.pattern.rule), "text": None}
    if box:
        text = box.text if player.prompt else box.filter
        seen |= {"text": text, "selected": text[min(box.anchor, box.cursor) : max(box.anchor, box.cursor)]}
        seen |= {"cursor": box.cursor, "names": [choice.text for choice in getattr(box, "choices", ())]}
    with open("box.new", "w") as file:
        json.dump(seen, file)
    os.replace("box.new", "box.json")

Scene.draw = draw
"""


@pytest.fixture
def window(open_window, tmp_path):
    def expect_box(**wanted):
        return window.expect(
            lambda: json.loads((tmp_path / "box.json").read_text()),
            lambda seen: wanted.items() <= seen.items(),
        )

    window = open_window("glider", prelude=REPORTING, LC_ALL="C.UTF-8")
    window.expect_box = expect_box
    return window


def field(window):
    """The left, top, right and bottom of the field that has the keys, by the long lines of its outline."""

    def lines(pixels):
        return np.flatnonzero(where(pixels, THEME.accent).sum(axis=1) > 300)

    pixels = window.expect_pixels(lambda pixels: len(lines(pixels)) == 2)
    top, bottom = lines(pixels)
    columns = np.flatnonzero(where(pixels, THEME.accent)[top + 10])
    return columns[0], top, columns[-1], bottom


def test_a_prompt_and_the_picker_are_edited_by_keys_and_by_mouse(window):
    window.xdotool("key r")
    window.expect_box(text="B3/S23", selected="B3/S23")
    window.xdotool("key Home ctrl+Right 6 shift+End ctrl+x")
    window.expect_box(text="B36")
    window.xdotool("key ctrl+v shift+space shift+BackSpace ctrl+shift+Left")
    window.expect_box(text="B36/S23", selected="S23")
    window.xdotool("key Delete ctrl+z Return")
    window.expect_box(text=None, rule="B36/S23")

    window.xdotool("key r")
    left, top, right, bottom = field(window)
    y = (top + bottom) // 2
    window.xdotool(f"mousemove {left + 20} {y} click --repeat 2 --delay 1 1")
    window.expect_box(selected="B36")
    window.click((left + 200, y))
    window.expect_box(selected="", cursor=7)
    window.xdotool(f"keydown shift mousemove {left + 5} {y} click 1 keyup shift")
    window.expect_box(selected="B36/S23", cursor=0)

    # In a text far longer than the field, the cursor is in view at either end.
    def cursor_at(pixels):
        return np.flatnonzero(where(pixels, THEME.accent)[y, left + 3 : right - 3]).tolist()

    window.xdotool("key ctrl+c End" + " ctrl+v" * 20)
    window.expect_box(cursor=147)
    window.expect_pixels(lambda pixels: min(cursor_at(pixels), default=0) > right - left - 40)
    window.xdotool("key Home")
    window.expect_pixels(lambda pixels: max(cursor_at(pixels), default=99) < 12)

    window.xdotool("key Escape ctrl+o g u n Left Left Delete")
    window.expect_box(text="gn", cursor=1)
    left, top, _, _ = window.expect(lambda: field(window), lambda edges: edges[2] - edges[0] > 900)
    window.drag((left + 300, top + 15), (left + 2, top + 15))
    window.expect_box(selected="gn", cursor=0)


def test_the_rule_is_chosen_from_a_list_and_the_notes_are_edited_and_saved(window, tmp_path):
    window.xdotool("key r")
    names = window.expect_box(text="B3/S23")["names"]
    edges = left, _, _, bottom = field(window)
    window.xdotool("key s e e Tab")
    window.expect_box(text="Seeds")
    assert field(window) == edges
    window.xdotool("key ctrl+a Delete")
    window.expect_box(names=names)

    # A notch of the wheel is three rows.
    before = window.expect_pixels(lambda pixels: where(pixels, THEME.text)[bottom + 250 :][:40].any())
    window.xdotool(f"mousemove {left + 50} {bottom + 20} click 5")
    rows = np.s_[bottom + 40 : bottom + 200, left : left + 150]
    window.expect_pixels(lambda pixels: np.array_equal(pixels[rows], before[3 * 26 :][rows]))
    window.click((left + 50, bottom + 20))
    window.expect_box(text=None, rule=str(hashlife.Rule.parse(names[3])))

    window.xdotool("key I")
    window.expect_box(selected="Glider")
    left, top, _, _ = window.expect(lambda: field(window), lambda seen: seen != edges)
    window.xdotool("key A Tab ctrl+a B")
    window.click((left + 50, top + 200))
    # One line of 200 letters takes three rows, and the arrows go by those.
    window.xdotool("key ctrl+a" + " c" * 10 + " ctrl+a ctrl+c" + " ctrl+v" * 20 + " ctrl+Home Down")
    columns = window.expect(lambda: window.expect_box(text="c" * 200)["cursor"], lambda at: 70 < at < 100)
    window.xdotool("key shift+Down")
    window.expect_box(selected="c" * columns)
    window.xdotool("key ctrl+a c Return d Up e ctrl+Return")
    window.expect_title("A* - generation 0")
    window.xdotool("key ctrl+shift+s n Return")
    window.expect_title("n.rle - generation 0")
    saved = hashlife.load(tmp_path / "n.rle")
    assert (saved.name, saved.author, saved.comments) == ("A", "B", ("ce", "d"))

    # The card of the notes scrolls to a line that is far below its foot.
    window.xdotool("key --delay 2 I shift+Tab" + " Return" * 40 + " z ctrl+s")
    window.expect_title("n.rle* - generation 0")
    lower_half = np.s_[400:700, 80:200]
    window.expect_pixels(lambda pixels: where(pixels[lower_half], THEME.panel).all())
    window.xdotool("mousemove 150 300 click --repeat 30 --delay 1 5")
    window.expect_pixels(lambda pixels: not where(pixels[lower_half], THEME.panel).all())


def test_ok_replaces_a_file(open_window, tmp_path):
    def accented(pixels):
        return where(pixels[100:500, 300:1000], THEME.accent)

    (tmp_path / "row.rle").write_text("3o!")
    window = open_window("row.rle")
    window.xdotool("key greater ctrl+shift+s Return")
    window.expect_title("row.rle* - generation 0")

    # With no field to type in, the button is all that has this colour.
    pixels = window.expect_pixels(lambda pixels: 0 < accented(pixels).any(axis=0).sum() <= 80)
    rows, columns = np.nonzero(accented(pixels))
    window.click((300 + int(columns.mean()), 100 + int(rows.mean())))
    window.expect_title("row.rle - generation 0")
    assert hashlife.load(tmp_path / "row.rle").bbox.height == 3


def test_the_picker_shows_the_offer_to_restore(open_window, tmp_path):
    def amber(pixels):
        return np.abs(pixels.astype(int) - THEME.warning).max(axis=2) < 40

    crashed = open_window("glider")
    crashed.xdotool("key x")
    crashed.expect(lambda: list(tmp_path.glob("recovery/*.draft")), bool)
    crashed.process.kill()
    crashed.process.wait()

    window = open_window()
    rows, columns = np.nonzero(amber(window.expect_pixels(lambda pixels: amber(pixels).any())))
    window.click((columns.max() + 40, int(rows.mean())))  # Restore follows the words
    window.expect_title("Glider* - generation 0")
