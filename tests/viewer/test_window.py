import numpy as np
from life_facts import GLIDER, GOSPER_GUN

from hashlife.picture import Theme

THEME = Theme()
CANVAS_ROWS = 752


def where(pixels, color):
    return (pixels == color).all(axis=2)


def cells(pixels, cell_pixels=16):
    """The live cells on the screen, cropped, read from the middle of each."""
    lit = where(pixels[:CANVAS_ROWS], THEME.cell)
    if not lit.any():
        return np.zeros((0, 0), bool)
    rows, columns = np.nonzero(lit)
    middle = cell_pixels // 2
    return lit[
        rows.min() + middle : rows.max() : cell_pixels, columns.min() + middle : columns.max() : cell_pixels
    ]


def showing(array, cell_pixels=16):
    return lambda pixels: np.array_equal(cells(pixels, cell_pixels), array)


def corners(pixels):
    """The (x, y) of the top left and the bottom right of all that is drawn on the canvas."""
    rows, columns = np.nonzero(pixels[:CANVAS_ROWS, :, 2] > 150)
    return (columns.min(), rows.min()), (columns.max(), rows.max())


def shows_stream(pixels):
    lit = pixels[:CANVAS_ROWS, :, 2] > 150
    return lit.any(axis=1).sum() > 500 and lit.sum() < 5000 and not where(pixels, THEME.cell).any()


def test_the_gun_is_drawn_cell_for_cell_with_a_grid(open_window):
    window = open_window("gosper")
    pixels = window.expect_pixels(showing(GOSPER_GUN))
    assert where(pixels[:CANVAS_ROWS], THEME.grid).all(axis=0).sum() == 1280 // 16
    window.xdotool("key l")
    pixels = window.expect_pixels(lambda pixels: not where(pixels[:CANVAS_ROWS], THEME.grid).any())
    assert where(pixels[:CANVAS_ROWS], THEME.cell).sum() == 36 * 16 * 16
    window.xdotool("key ctrl+q")
    assert window.process.wait(30) == 0


def test_dragging_the_wheel_and_resizing(open_window):
    window = open_window("gosper")
    (left, top), _ = corners(window.expect_pixels(showing(GOSPER_GUN)))
    window.xdotool("mousemove 600 300 mousedown 1 mousemove 560 330 mousemove 500 350 mouseup 1")
    window.expect_pixels(lambda pixels: corners(pixels)[0] == (left - 100, top + 50))
    window.xdotool(f"mousemove {left - 101} {top + 49} click 5 click 5")
    window.expect_pixels(
        lambda pixels: showing(GOSPER_GUN, 8)(pixels) and corners(pixels)[0] == (left - 100, top + 50)
    )
    window.xdotool(f"windowsize {window.handle} 1003 800 key f")
    window.expect_pixels(
        lambda pixels: showing(GOSPER_GUN)(pixels) and corners(pixels)[0][0] == 501 - 18 * 16 + 1
    )


def test_keys_in_quick_succession_all_count(open_window):
    window = open_window("glider")
    window.xdotool("key --delay 0 " + "space " * 24 + "plus plus Tab Tab")
    window.expect_title("generation 32")
    window.expect_pixels(showing(GLIDER))


def test_from_the_whole_stream_to_the_gun_and_the_leading_glider(open_window):
    window = open_window("gosper")
    # A multiple of 60 has the gun, and the first glider that it made, in a known phase.
    window.xdotool("type g6e30")
    window.xdotool("key Return")
    window.expect_title("generation 6.000e+30")
    (left, top), (right, bottom) = corners(window.expect_pixels(shows_stream))
    window.xdotool(f"mousemove {left + 8} {top + 3} click --repeat 2 --delay 50 1")
    window.expect_pixels(lambda pixels: np.array_equal(cells(pixels)[:9, :36], GOSPER_GUN))
    window.xdotool("key f")
    window.expect_pixels(shows_stream)
    window.xdotool(f"mousemove {right - 8} {bottom - 3} click --repeat 250 --delay 5 4")
    pixels = window.expect_pixels(lambda pixels: cells(pixels, 64)[-3:, -3:].sum() == 5)
    assert np.abs(np.subtract(corners(pixels)[1], (right, bottom))).max() < 3 * 64


def test_a_long_jump_shows_progress_pans_and_is_cancelled(open_window):
    def has_progress_bar(pixels):
        return (pixels[CANVAS_ROWS + 2, -1] != THEME.panel).any()

    window = open_window("gosper", "--rule", "B2/S", "-g", "2^40")
    pixels = window.expect_pixels(lambda pixels: showing(GOSPER_GUN)(pixels) and has_progress_bar(pixels))
    (left, _), _ = corners(pixels)
    window.xdotool("key Left")
    window.expect_pixels(lambda pixels: corners(pixels)[0][0] > left and has_progress_bar(pixels))
    window.xdotool("key Escape")
    window.expect_pixels(lambda pixels: not has_progress_bar(pixels))
    window.xdotool("key space")
    window.expect_title("generation 1")


def test_the_help_and_the_go_to_box_come_and_go(open_window):
    window = open_window("gosper")
    plain = window.expect_pixels(showing(GOSPER_GUN))
    for key in ("question", "g"):
        window.xdotool(f"key {key}")
        window.expect_pixels(lambda pixels: where(pixels[:CANVAS_ROWS], THEME.panel).sum() > 20_000)
        window.xdotool("key Escape")
        window.expect_pixels(lambda pixels: np.array_equal(pixels, plain))
