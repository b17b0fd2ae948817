"""Placing parts in a real window. What it shows is read off the screen, where a cell is 16 pixels."""

import numpy as np
from frontends.viewer.screen import LEFT, corners, showing
from life_facts import GLIDER, live_cells

SHIP = set(live_cells(GLIDER))
BLOCK = {(0, 0), (1, 0), (0, 1), (1, 1)}


def moved(shape, right, down):
    return {(x + right, y + down) for x, y in shape}


class Plane:
    """A window whose cells are counted from the top left of the pattern that it opened with."""

    def __init__(self, window, array):
        self.window = window
        (self.left, self.top), _ = corners(window.expect_pixels(showing(array)))
        window.xdotool("key shift+a")  # The look-ahead would draw over the cells.

    def at(self, x, y):
        return self.left + 16 * x + 8, self.top + 16 * y + 8

    def to(self, x, y):
        return "mousemove {} {}".format(*self.at(x, y))

    def read(self):
        """The cells near the middle that are lit, whether or not they are selected or floating."""
        pixels = self.window.screenshot()
        near = ((x, y) for x in range(-20, 30) for y in range(-9, 14))
        return {(x, y) for x, y in near if pixels[self.at(x, y)[::-1]].max() > 150}

    def expect(self, actions, shape):
        self.window.xdotool(actions)
        self.window.expect(self.read, shape.__eq__)


def test_a_part_is_dragged_nudged_advanced_and_pasted(open_window):
    plane = Plane(open_window("glider"), GLIDER)
    expect, to = plane.expect, plane.to
    expect(f"key F4 {to(1, 2)} click 1 mousedown 1 {to(6, 2)}", moved(SHIP, 5, 0))
    expect("key Escape mouseup 1", SHIP)
    expect(f"key F5 {to(1, 2)} mousedown 1 {to(4, 3)} mouseup 1", moved(SHIP, 3, 1))
    expect("key Left shift+Left Down", moved(SHIP, -8, 2))
    expect("key z", moved(SHIP, 3, 1))
    expect("key " + "ctrl+space " * 4, moved(SHIP, 4, 2))
    expect("key " + "ctrl+BackSpace " * 8, moved(SHIP, 2, 0))
    expect("key ctrl+g key minus 8 Return", first := moved(SHIP, 0, -2))

    mirrored = {(2 - x, y) for x, y in SHIP}
    expect(f"{to(11, 6)} key ctrl+c v x", first | moved(mirrored, 10, 5))
    expect("key Right Return", first | moved(mirrored, 11, 5))
    plane.window.xdotool("key space")
    plane.window.expect_title("generation 1")
    expect("key z Down", first | moved(mirrored, 11, 6))
    expect("key " + "shift+space " * 4, (first := moved(first, 1, 1)) | moved(mirrored, 11, 6))
    expect("key v shift+l", first | moved(mirrored, 11, 6))  # held by its corner, it covers the last
    expect("key shift+m shift+m click 1", first)
    plane.window.expect_title("generation 0")


def test_selecting_and_drawing_lines(open_window):
    window = open_window("block")
    plane = Plane(window, np.ones((2, 2)))
    expect, to = plane.expect, plane.to
    diagonal, row = {(4 + n, n) for n in range(4)}, {(x, 6) for x in range(3)}
    expect(f"key F6 {to(4, 0)} mousedown 1 {to(9, 0)}", BLOCK | {(x, 0) for x in range(4, 10)})
    expect(f"{to(7, 3)} mouseup 1", BLOCK | diagonal)
    straight = f"keydown shift mousedown 1 {to(1, 9)} {to(2, 6)} mouseup 1 keyup shift"
    expect(f"key F2 {to(0, 6)} {straight}", BLOCK | diagonal | row)

    window.xdotool(f"key F4 {to(-4, -4)} mousedown 1 {to(2, 2)} mouseup 1")
    expect(f"{to(5, 4)} keydown shift click 1 keyup shift key shift+Delete", BLOCK | {(4, 0), (5, 1)})
    # Shrunk, it turns about its cells.
    expect("key s x", moved(BLOCK, 4, 0) | {(1, 0), (0, 1)})

    window.xdotool(f"key k {to(-9, -5)} mousedown 1 mousemove 1279 {plane.at(0, 5)[1]}")
    window.expect(plane.read, lambda lit: (5, 1) not in lit)  # The view scrolls.
    window.xdotool("mouseup 1 key s shift+f k")
    pixels = window.expect_pixels(showing([[0, 1, 0, 0, 1, 1], [1, 0, 0, 0, 1, 1]]))
    (left, _), (right, _) = corners(pixels)
    assert abs((left + right) / 2 - (LEFT + 1280) / 2) < 4
