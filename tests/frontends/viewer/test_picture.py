"""The window's pixels, one by one: sharp scales, the glow and the grid."""

import numpy as np
from frontends.viewer.screen import PICTURE, THEME, where

from hashlife.picture import Theme

FAR = 10**30
COLUMNS, ROWS, SPACING = 12, 6, 32
BLOCKS = [
    (SPACING * column + right, SPACING * row + 1 + down)
    for column in range(COLUMNS)
    for row in range(ROWS)
    for right in (0, 1)
    for down in (0, 1)
]


def write_cells(path, cells):
    (left, top), (right, bottom) = map(min, zip(*cells, strict=True)), map(max, zip(*cells, strict=True))
    rows = (
        "".join("o" if (x, y) in cells else "b" for x in range(left, right + 1))
        for y in range(top, bottom + 1)
    )
    size = f"x = {right - left + 1}, y = {bottom - top + 1}"
    path.write_text(f"#CXRLE Pos={left},{top}\n{size}\n{'$'.join(rows)}!")
    return str(path)


def middle(pixels):
    """The picture, without the corners where cards may be."""
    return pixels[PICTURE][20:-20, 20:-20]


def lit(pixels):
    """Which pixels are not the background, cropped."""
    is_lit = ~where(middle(pixels), THEME.background)
    rows, columns = np.nonzero(is_lit)
    return is_lit[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1] if rows.size else is_lit


def showing_blocks(*, cell_pixels=1, pixel_cells=1):
    """Whether exactly those pixels are lit that hold a cell of `BLOCKS`."""
    columns, rows = (np.array(BLOCKS) - (0, 1)).T // pixel_cells
    expected = np.zeros((rows.max() + 1, columns.max() + 1), bool)
    expected[rows, columns] = True
    expected = expected.repeat(cell_pixels, axis=0).repeat(cell_pixels, axis=1)
    return lambda pixels: np.array_equal(lit(pixels), expected)


def test_every_notch_and_scale_key_draws_equal_blocks_alike_and_fills_no_gap(open_window, tmp_path):
    window = open_window(write_cells(tmp_path / "blocks.rle", set(BLOCKS)))
    window.xdotool("key n")
    window.expect_pixels(showing_blocks(cell_pixels=3))
    for scale in ({"cell_pixels": 2}, {}, *({"pixel_cells": cells} for cells in (2, 4, 8, 16))):
        # A notch the other way keeps the wheel from gathering speed.
        window.xdotool("mousemove 660 400 click --delay 1 4 click --repeat 2 --delay 1 5")
        window.expect_pixels(showing_blocks(**scale))
    window.xdotool("key f 1")
    window.expect_pixels(showing_blocks())
    window.xdotool("key 2")
    window.expect_pixels(showing_blocks(cell_pixels=2))


def test_between_sharp_scales_equal_blocks_give_equal_light(open_window, tmp_path):
    prelude = """
import attrs
from hashlife.player import Player
Player.camera = property(lambda self, get=Player.camera.fget: attrs.evolve(get(self), scale_log2=-0.5))
"""
    window = open_window(write_cells(tmp_path / "blocks.rle", set(BLOCKS)), prelude=prelude)
    pixels = middle(window.expect_pixels(lambda pixels: 490 < lit(pixels).shape[1] < 510))
    light = (pixels[..., 0] - float(THEME.background[0])) / (THEME.cell[0] - THEME.background[0])
    top, left = np.argwhere(light).min(axis=0)
    for x, y in BLOCKS[::4]:
        around = light[top + round((y - 1) * 2**0.5) - 3 :, left + round(x * 2**0.5) - 3 :][:10, :10]
        assert abs(around.sum() - 4 * 2) < 0.1  # four cells, each of two pixels' area


def test_the_tenth_lines_and_a_lone_cell_far_from_the_origin(open_window, tmp_path):
    def is_ruled(theme, side):
        def check(pixels):
            pixels = middle(pixels)
            rows, columns = np.nonzero(where(pixels, theme.cell))
            if len(rows) != (side - 1) ** 2:
                return False
            # The cell is three to the right of one bold line, and seven below another.
            for line, first, cells in ((pixels[rows[0]], columns[0], 3), (pixels[:, columns[0]], rows[0], 7)):
                contrast = np.abs(line.astype(int) - theme.background).sum(axis=1)
                contrast[first : first + side - 1] = 0
                offsets = np.arange(len(line)) - (first - 1 - cells * side)
                is_bold = contrast > 0.7 * contrast.max()
                if ((contrast > 0) != (offsets % side == 0)).any():
                    return False
                if (is_bold != (offsets % (10 * side) == 0)).any():
                    return False
            return True

        return check

    window = open_window(write_cells(tmp_path / "lone.rle", {(FAR + 3, 7 - FAR)}))
    window.expect_pixels(is_ruled(THEME, 16))
    for key, side in (("3", 32), ("4", 4), ("8", 8)):
        window.xdotool(f"key {key}")
        window.expect_pixels(is_ruled(THEME, side))
    window.xdotool("key b 6")
    window.expect_pixels(is_ruled(Theme.light(), 16))
    window.xdotool("key b 1" + " bracketleft" * 12)
    window.expect_pixels(lambda pixels: lit(pixels).shape == (3, 3) and where(pixels, THEME.sparse).any())
