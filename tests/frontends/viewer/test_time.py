"""The step, the speed, huge generations and the end of a run, in the real window."""

import re
import time

import numpy as np
from frontends.viewer.screen import THEME, disabled, where

# The time bar is laid out from the left, and lies at this height above the foot of the window.
ABOVE_THE_FOOT = 56
BACK, BOX, FORWARD, FASTEST, MAX = 54, 130, 214, 394, 513
SLOW_FRAMES = """
import time
from hashlife_viewer._scene import Scene
draw = Scene.draw
Scene.draw = lambda *arguments, **options: (draw(*arguments, **options), time.sleep(0.1))
"""


def generation(window):
    return int(re.search(r"generation ([\d,]+)$", window.title())[1].replace(",", ""))


def generations_seen(window, *, until):
    seen = set()
    window.expect(lambda: seen.add(generation(window)), lambda _: until in seen)
    return seen


def answer(window, key, text):
    window.xdotool(f"type {key}{text}")
    window.xdotool("key Return")


def test_the_step_is_typed_scrolled_and_dragged_and_goes_both_ways(open_window):
    window = open_window("glider")
    y = 800 - ABOVE_THE_FOOT
    answer(window, "^", "40")
    window.xdotool("key Tab Tab shift+Tab")
    window.expect_title(f"generation {2**40:,}")
    window.xdotool(f"mousemove {BOX} {y} click 4 click 4 click 5")
    window.click((FORWARD, y))
    window.expect_title(f"generation {2**40 + 2**41:,}")
    window.drag((BOX, y), (BOX - 20, y), (BOX - 60, y))  # 6 points for each power
    window.click((BACK, y))
    window.expect_title(f"generation {2**40 + 2**41 - 2**31:,}")
    window.click((BOX, y))
    answer(window, "", "2^50")
    window.xdotool("key shift+Tab")
    window.expect_title("generation 0")

    window.xdotool(f"windowsize --sync {window.handle} 640 480")
    window.expect_pixels(lambda pixels: where(pixels[412:436, 72:148], THEME.background).mean() > 0.6)
    window.click((166, 480 - ABOVE_THE_FOOT))
    window.expect_title(f"generation {2**50:,}")


def test_a_huge_generation_is_shown_copied_and_recalled(open_window):
    window = open_window("glider")
    answer(window, "g", "2^200")
    window.xdotool("key space")
    window.expect_title("generation 2^200 + 1")

    def status_line(pixels):
        return pixels[776:794, :700]

    short = status_line(window.screenshot())
    window.xdotool("key e")
    # All 61 digits and their commas leave no gap as wide as that between two columns.
    window.expect_pixels(lambda pixels: widest_gap(status_line(pixels)[:, 12:660]) < 14)
    assert widest_gap(short[:, 12:660]) > 14

    for copy, shown in [("mousemove 40 784 click 1", "2^200 + 1"), ("key ctrl+shift+c", "2^200 + 2")]:
        window.xdotool(f"{copy} key ctrl+r")
        window.expect_title("generation 0")
        window.xdotool("key g ctrl+v Return")
        window.expect_title(f"generation {shown}")
        window.xdotool("key space")
        window.expect(window.title, lambda title, shown=shown: not title.endswith(shown))
    window.xdotool("key g Up Up Up Return")
    window.expect_title("generation 2^200")
    # A narrow window still has room for the 61 digits, with no commas.
    window.xdotool(f"windowsize --sync {window.handle} 640 480")
    window.expect_pixels(lambda pixels: len(pixels) == 480 and widest_gap(pixels[456:474, 12:496]) < 7)


def widest_gap(pixels):
    inked = np.flatnonzero(~where(pixels, THEME.panel).all(axis=0))
    return np.diff([0, *inked, pixels.shape[1]]).max()


def test_a_run_starts_slowly_outpaces_its_frames_and_stops_when_every_cell_has_died(open_window, tmp_path):
    # The diehard vanishes at generation 130.
    (tmp_path / "diehard.rle").write_text("x = 8, y = 3\n6bo$2o$bo3b3o!")
    window = open_window("diehard.rle", prelude=SLOW_FRAMES)
    began = time.monotonic()
    window.xdotool("key Return")
    reached = window.expect(lambda: generation(window), lambda reached: reached >= 3)
    assert reached <= 1 + 10 * (time.monotonic() - began)

    for control in ([FASTEST], [FASTEST - 96, MAX]):
        window.xdotool("key ctrl+r")
        window.expect_title("generation 0")
        for x in control:
            window.click((x, 800 - ABOVE_THE_FOOT))
        window.xdotool("key Return")
        # At one step for each frame, most generations would be seen on the way.
        assert len(generations_seen(window, until=130)) < 20
    stopped = window.expect_pixels(lambda pixels: "Stop" in disabled(pixels))
    assert where(stopped[680:714, 400:900], THEME.text).sum() > 100  # the message
    window.xdotool("key space")
    window.expect_title("generation 131")
