import numpy as np
import pytest
from frontends.viewer.screen import LEFT, PICTURE, TOP, button, where

GREY, RED, GREEN, WHITE = (48, 48, 48), (255, 0, 0), (0, 255, 0), (255, 255, 255)
RIGHT_PART = np.s_[TOP:600, 600:]  # clear of the palette and the messages


@pytest.mark.parametrize("states", [4, 256])
def test_a_state_is_clicked_in_the_palette_and_drawn_in_its_colour(open_window, tmp_path, states):
    settings = f"n_states:{states}\nneighborhood:oneDimensional\nsymmetries:none"
    colors = f"0 0 255 0 0 255\n0 48 48 48\n1 255 0 0\n{states - 1} 0 255 0"
    rule = f"@RULE Named\n@TABLE\n{settings}\n@COLORS\n{colors}\n@NAMES\n1 red\n"
    (tmp_path / "one.rle").write_text(f"x = 1, y = 1, rule = Named\nA!\n{rule}")
    window = open_window("one.rle")
    pixels = window.expect_pixels(lambda pixels: where(pixels[RIGHT_PART], RED).sum() == 15 * 15)
    assert where(pixels[RIGHT_PART], GREY).mean() > 0.8
    window.click(button("Draw"))
    rows, columns = np.nonzero(
        where(window.expect_pixels(lambda seen: where(seen, GREEN).any())[PICTURE], GREEN)
    )
    window.click((LEFT + int(columns.mean()), TOP + int(rows.mean())))
    window.click((900, 200))
    window.expect_pixels(lambda pixels: where(pixels[RIGHT_PART], GREEN).sum() > 13 * 13)
    window.xdotool("key b")
    window.expect_pixels(lambda pixels: where(pixels[RIGHT_PART], WHITE).mean() > 0.8)
