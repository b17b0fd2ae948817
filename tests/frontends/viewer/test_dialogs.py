"""The boxes that take over the window, used with the mouse."""

import numpy as np
from frontends.viewer.screen import THEME, where

import hashlife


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
