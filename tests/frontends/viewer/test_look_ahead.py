"""Aiming the bundled eater at the Gosper gun's stream. What is drawn is held to the dense stepper."""

import itertools

import numpy as np
from frontends.viewer.screen import TOP, corners, showing
from life_facts import GOSPER_GUN, drawn, live_cells

from hashlife.dense import DenseLife

GUN = live_cells(GOSPER_GUN)
EATER = drawn("oo.. o.o. ..o. ..oo")
HIT, MISS = (29, 15), (39, 12)  # of the eater's top left
IN_SIGHT = set(itertools.product(range(46), range(19)))


def generations(corner, count):
    """The cells in sight in each generation, with the eater at a corner or with none."""
    start = np.zeros((30, 50), np.uint8)
    for x, y in GUN | (live_cells(EATER, *corner) if corner else set()):
        start[y, x] = 1
    life, seen = DenseLife(start, "B3/S23"), []
    for _ in range(count + 1):
        seen.append(set(life.cells()) & IN_SIGHT)
        life.advance(1)
    return seen


def greenness(pixels):
    red, green, blue = np.moveaxis(pixels.astype(int), -1, 0)
    return green - np.maximum(red, blue)


def test_an_eater_is_aimed_by_the_look_ahead(open_window):
    window = open_window("gosper")
    (left, top), _ = corners(window.expect_pixels(showing(GOSPER_GUN)))

    def green_cells(pixels, inset, least):
        """The cells whose pixel so far in from the left is green."""
        return live_cells(greenness(pixels[top + 7 :: 16, left + inset :: 16]) > least) & IN_SIGHT

    def expect_future(cells):
        return window.expect_pixels(lambda pixels: green_cells(pixels, 0, 35) == cells)

    def expect_envelope(corner, count):
        seen = generations(corner, count)
        window.expect_pixels(
            lambda pixels: green_cells(pixels, 7, 4) - seen[0] == set().union(*seen) - seen[0]
        )

    def aim(corner):
        window.xdotool(f"mousemove {left + 16 * (corner[0] + 2) + 8} {top + 16 * (corner[1] + 2) + 8}")

    window.xdotool("key p n shift+o")
    window.xdotool("type eater")
    window.xdotool("key Return")
    aim(MISS)
    assert not green_cells(expect_future(generations(MISS, 240)[-1]), 7, 4)  # The squares are hollow.
    aim(HIT)
    hit = generations(HIT, 240)[-1]
    assert live_cells(EATER, *HIT) <= hit
    expect_future(hit)

    window.xdotool("key shift+g")
    window.xdotool("type 2^5")
    window.xdotool("key Return")
    pixels = expect_future(generations(HIT, 32)[-1])
    rows, columns = np.nonzero(greenness(pixels[TOP : top - 16]) > 35)  # the sample on the strip's switch
    switch = columns.min() + 20, TOP + rows.min() + 5
    window.xdotool(f"mousemove {switch[0]} {switch[1]} click 4")
    aim(HIT)
    expect_future(generations(HIT, 64)[-1])

    window.xdotool("key shift+n")
    expect_envelope(HIT, 64)
    window.click(switch)
    aim(MISS)
    expect_future(set())
    expect_envelope(MISS, 64)
    window.xdotool("key Escape")
    expect_envelope(None, 64)
    window.xdotool("key shift+n")
    window.expect_pixels(lambda pixels: (greenness(pixels[TOP : top + 16 * 19]) <= 4).all())
    window.quit()
