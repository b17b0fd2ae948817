import numpy as np
from frontends.viewer.screen import (
    LEFT,
    PICTURE,
    THEME,
    TOP,
    button,
    cells,
    corners,
    disabled,
    showing,
    where,
)
from life_facts import GLIDER, GOSPER_GUN
from PIL import Image

from hashlife.picture import Theme


def shows_stream(pixels):
    lit = pixels[PICTURE][:, :, 2] > 150
    return lit.any(axis=1).sum() > 300 and lit.sum() < 5000 and not where(pixels, THEME.cell).any()


def test_the_gun_is_drawn_cell_for_cell_with_a_grid(open_window):
    window = open_window("gosper")
    pixels = window.expect_pixels(showing(GOSPER_GUN))
    assert where(pixels[PICTURE], THEME.cell).sum() == 36 * 15 * 15
    assert where(pixels[PICTURE], THEME.grid).any()
    window.xdotool("key l")
    pixels = window.expect_pixels(lambda pixels: not where(pixels[PICTURE], THEME.grid).any())
    assert where(pixels[PICTURE], THEME.cell).sum() == 36 * 16 * 16
    window.quit()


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
        lambda pixels: (
            showing(GOSPER_GUN)(pixels) and corners(pixels)[0][0] == LEFT + (1003 - LEFT) // 2 - 18 * 16 + 1
        )
    )


def test_keys_in_quick_succession_all_count(open_window):
    window = open_window("glider")
    window.xdotool("key --delay 0 " + "space " * 32)
    window.expect_title("generation 32")
    window.expect_pixels(showing(GLIDER))


def test_the_title_keeps_letters_beyond_ascii(open_window, tmp_path):
    path = tmp_path / "named.rle"
    path.write_text("#N Planeur à 生命\nx = 3, y = 3\nbo$2bo$3o!\n", encoding="utf-8")
    window = open_window(str(path))
    window.xdotool("key space")
    window.expect_title("Planeur à 生命 - generation 1")


def test_from_the_whole_stream_to_the_gun_and_the_leading_glider(open_window):
    window = open_window("gosper")
    # A multiple of 60 has the gun, and the first glider that it made, in a known phase.
    window.xdotool("type npg6e30")
    window.xdotool("key Return")
    window.expect_title("generation 6.000e+30")
    (left, top), (right, bottom) = corners(window.expect_pixels(shows_stream))
    window.xdotool(f"mousemove {left + 8} {top + 3} click --repeat 2 --delay 50 1")
    window.expect_pixels(lambda pixels: np.array_equal(cells(pixels)[:9, :36], GOSPER_GUN))
    window.xdotool("key f")
    window.expect_pixels(shows_stream)
    # Up from the picture's edge, so that the whole glider will be in view.
    window.drag((600, 600), (600, 500))
    bottom -= 100
    window.xdotool(f"mousemove {right - 8} {bottom - 3} click --repeat 250 --delay 5 4")
    pixels = window.expect_pixels(lambda pixels: cells(pixels, 64)[-3:, -3:].sum() == 5)
    assert np.abs(np.subtract(corners(pixels)[1], (right, bottom))).max() < 3 * 64


def test_a_long_jump_shows_progress_pans_and_is_cancelled(open_window):
    def has_progress_bar(pixels):
        return where(pixels[TOP : TOP + 60, LEFT:], THEME.panel).sum() > 5000

    def first_column(pixels):
        return where(pixels, THEME.cell).any(axis=0).argmax()

    window = open_window("gosper", "--rule", "B2/S", "-g", "2^40")
    pixels = window.expect_pixels(lambda pixels: showing(GOSPER_GUN)(pixels) and has_progress_bar(pixels))
    left = first_column(pixels)
    window.xdotool("key Left")
    window.expect_pixels(lambda pixels: first_column(pixels) > left and has_progress_bar(pixels))
    window.xdotool("key Escape")
    window.expect_pixels(lambda pixels: not has_progress_bar(pixels))
    window.xdotool("key space")
    window.expect_title("generation 1")


def test_the_help_and_the_go_to_box_come_and_go(open_window):
    window = open_window("gosper")
    plain = window.expect_pixels(showing(GOSPER_GUN))
    for key in ("question", "g"):
        window.xdotool(f"key {key}")
        window.expect_pixels(lambda pixels: where(pixels[PICTURE], THEME.panel).sum() > 40_000)
        window.xdotool("key Escape")
        window.expect_pixels(lambda pixels: np.array_equal(pixels[PICTURE], plain[PICTURE]))


def test_buttons_work_and_look_disabled_when_they_do_not(open_window):
    window = open_window("glider")
    window.expect_pixels(lambda pixels: disabled(pixels) == {"Stop", "Back", "Reset"})
    for name in ("Back", "Stop", "Step", "Step", "Step", "Back"):
        window.click(button(name))
    window.expect_title("generation 2")
    window.expect_pixels(lambda pixels: disabled(pixels) == {"Stop"})
    window.click(button("Run"))
    window.expect_pixels(lambda pixels: disabled(pixels) == {"Run", "Step"})
    window.click(button("Stop"))
    window.click(button("Reset"))
    window.expect_pixels(lambda pixels: disabled(pixels) == {"Stop", "Back", "Reset"})
    # Neither the right button, nor a press that is released elsewhere, is a click.
    window.drag(button("Step"), button("Step"), button=3)
    window.drag(button("Step"), button("Fit"))
    window.click(button("Clear"))
    window.expect_pixels(lambda pixels: not cells(pixels).size)
    window.xdotool("key z")
    window.expect_pixels(showing(GLIDER))
    window.expect_title("generation 0")


def test_a_tooltip_appears_under_a_button(open_window):
    window = open_window("glider")
    window.expect_pixels(showing(GLIDER))
    window.xdotool("mousemove {} {}".format(*button("Jump")))
    window.expect_pixels(lambda pixels: where(pixels[54:100], THEME.text).sum() > 2000)
    window.xdotool("mousemove 600 600")
    window.expect_pixels(lambda pixels: where(pixels[54:100], THEME.text).sum() < 500)


def test_the_timeline_scrubs_both_ways(open_window):
    window = open_window("gosper", "-g", "3000")
    window.expect_title("generation 3,000")
    window.drag((800, 744), (500, 744), (10, 500))
    window.expect_title("generation 0")
    window.expect_pixels(showing(GOSPER_GUN))
    window.drag((800, 744), (1279, 744))
    window.expect_title("generation 3,000")


def test_the_minimap_leads_back_to_a_lost_pattern(open_window):
    window = open_window("gosper")
    window.expect_pixels(showing(GOSPER_GUN))
    window.drag((1200, 300), (100, 300))
    window.expect_pixels(lambda pixels: where(pixels[PICTURE], THEME.panel).sum() > 1000)
    window.click((1170, 649))
    window.xdotool("mousemove 30 700")
    window.expect_pixels(showing(GOSPER_GUN))


def test_the_picker_previews_filters_and_opens(open_window):
    window = open_window()
    window.expect_pixels(lambda pixels: where(pixels[130:600, 680:1150], THEME.cell).any())
    window.xdotool("type gosper")
    window.xdotool("key space g u n")
    window.expect_pixels(lambda pixels: not where(pixels[400:700, 130:640], THEME.cell).any())
    window.click((400, 184))
    window.expect_pixels(showing(GOSPER_GUN))


def test_a_wrapped_grid_shows_its_border_and_stops(open_window):
    window = open_window("50", "5", "L")
    window.expect_title("generation 5")
    window.expect_pixels(lambda pixels: "Stop" in disabled(pixels))
    assert window.title().endswith("generation 5")

    def border_lines():
        border = where(window.screenshot()[PICTURE], THEME.accent)
        return [np.nonzero(border.sum(axis=axis) > 400)[0] for axis in (0, 1)]

    window.xdotool("key p")  # Any key takes the message off the border.
    columns, rows = window.expect(border_lines, lambda lines: list(map(len, lines)) == [4, 4])
    assert columns[2] - columns[1] == rows[2] - rows[1]
    cell_pixels, rest = divmod(rows[2] - rows[1] - 2, 50)
    assert cell_pixels >= 8
    assert rest == 0


def test_a_glider_crosses_the_edges_of_a_wrapped_grid(open_window, tmp_path):
    (tmp_path / "torus.rle").write_text("#CXRLE Pos=1,1\nx = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!")
    window = open_window("torus.rle")
    window.xdotool("key p space space space space")
    window.expect_title("generation 4")
    # It began in the bottom right corner, and has moved one cell right and one down.
    grid = np.roll(np.pad(GLIDER, (5, 0)), (1, 1), axis=(0, 1))

    def shows_grid(pixels):
        rows, columns = np.nonzero(where(pixels[PICTURE], THEME.accent))
        if not len(rows):
            return False
        side = (rows.max() - rows.min()) // 8
        middles = np.arange(8) * side + side // 2
        lit = where(pixels[PICTURE], THEME.cell)
        return np.array_equal(lit[np.ix_(rows.min() + middles, columns.min() + middles)], grid)

    window.expect_pixels(shows_grid)


def test_the_light_theme_and_generations_states(open_window, tmp_path):
    (tmp_path / "brain.rle").write_text("x = 3, y = 1, rule = B2/S/C3\nA2B!")
    window = open_window("brain.rle")
    for theme in (Theme.dark(), Theme.light()):
        window.expect_pixels(
            lambda pixels, theme=theme: (
                [where(pixels[PICTURE], color).sum() for color in (theme.cell, theme.dying)] == [225, 450]
            )
        )
        window.xdotool("key b")


def test_a_screenshot_is_what_the_window_shows(open_window, tmp_path):
    window = open_window("gosper")
    shown = window.expect_pixels(showing(GOSPER_GUN))
    window.xdotool("key F12 Return")
    (path,) = window.expect(lambda: list(tmp_path.glob("[!.]*.png")), bool)
    with Image.open(path) as image:
        assert np.array_equal(np.asarray(image)[:600], shown[:600])


def test_the_last_picture_follows_the_camera_while_the_engine_is_busy(open_window):
    # A real collection is over too soon to be looked at, so the grid's key stands in for its start and end.
    prelude = (
        "from hashlife.player import Player; Player.is_busy = property(lambda self: not self.shows_grid)"
    )
    window = open_window("glider", prelude=prelude)
    (left, top), _ = corners(window.expect_pixels(showing(GLIDER)))
    window.xdotool("key p l space")
    window.expect_title("generation 1")
    window.drag((600, 200), (700, 250))
    window.expect_pixels(
        lambda pixels: showing(GLIDER)(pixels) and corners(pixels)[0] == (left + 99, top + 49)
    )
    window.xdotool("key l")
    window.expect_pixels(showing([[1, 0, 1], [0, 1, 1], [0, 1, 0]]))
