"""Tabs, saving and inserting, in the real window."""

import numpy as np
from frontends.viewer.screen import LEFT, THEME, TOP, showing, where
from life_facts import GLIDER

import hashlife

BLOCK = [[1, 1], [1, 1]]
ROW = TOP - 15
TAB_WIDTH = 190


def shown_tab(pixels):
    """The left and the right of the line over the tab on show."""
    (columns,) = np.nonzero(where(pixels[TOP - 30 : TOP - 29], THEME.accent)[0])
    return (columns.min(), columns.max()) if columns.size else None


def expect_tab(window, index):
    window.expect_pixels(lambda pixels: (shown_tab(pixels) or [0])[0] == LEFT + index * TAB_WIDTH)


def test_tabs_by_key_and_by_mouse_and_their_edits_after_a_signal(open_window, tmp_path):
    window = open_window("glider")
    window.xdotool("key a ctrl+c k")
    window.click((LEFT + TAB_WIDTH + 15, ROW))  # the + button
    expect_tab(window, 1)
    window.xdotool("mousemove 600 400 key ctrl+v Return k x")
    window.expect_title("Untitled* - generation 0")
    window.xdotool("key ctrl+shift+t b l o c k Return")
    window.expect_pixels(showing(BLOCK))
    window.xdotool("key ctrl+Tab y")
    window.expect_title("Glider* - generation 0")
    window.click((LEFT + TAB_WIDTH + 40, ROW))
    window.expect_pixels(showing(np.fliplr(GLIDER)))
    window.click((LEFT + 3 * TAB_WIDTH - 14, ROW))  # the third tab's close button
    window.xdotool("key ctrl+Next")
    expect_tab(window, 0)

    window.xdotool("key " + "ctrl+t " * 20 + "space")
    window.expect_title("Untitled - generation 1")
    window.expect_pixels(lambda pixels: 900 < (shown_tab(pixels) or [0])[0] < 1100)
    window.xdotool("key ctrl+w ctrl+Tab")
    window.expect_title("Glider* - generation 0")
    window.process.terminate()
    window.process.wait(30)

    window = open_window("block")
    window.xdotool("key ctrl+e ctrl+e")
    expect_tab(window, 1)
    window.expect_title("* - generation 0")
    first = window.title()
    window.xdotool("key ctrl+shift+Tab")
    second = window.expect(window.title, lambda title: title != first)
    assert {first.split()[0], second.split()[0]} == {"Glider*", "Untitled*"}


def test_a_part_is_inserted_and_saved_at_once_and_then_in_another_folder(open_window, tmp_path):
    (tmp_path / "parts").mkdir()
    (tmp_path / "mine.rle").write_text("3o!")
    window = open_window("mine.rle")
    before = window.screenshot()
    window.xdotool("mousemove 500 300 key O e a t e r Return")
    near = np.s_[260:340, 460:540]
    window.expect_pixels(lambda pixels: where(pixels[near], THEME.accent).any())
    assert not where(before[near], THEME.accent).any()
    window.click((500, 300))
    window.expect_title("mine.rle* - generation 0")
    window.xdotool("key ctrl+s")
    window.expect_title("mine.rle - generation 0")
    assert hashlife.load(tmp_path / "mine.rle").population == 3 + 7

    window.xdotool("key ctrl+shift+s p a r Tab o l d Return")
    window.expect_title("old.rle - generation 0")
    window.xdotool("key ctrl+shift+s n e w Return")  # it starts where the last one went
    window.expect_title("new.rle - generation 0")
    assert hashlife.load(tmp_path / "parts" / "new.rle") == hashlife.load(tmp_path / "mine.rle")
