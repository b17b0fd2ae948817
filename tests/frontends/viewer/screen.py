"""Where things are in a window of 1280 by 800, and how to read cells off a screenshot of it."""

import numpy as np

from hashlife.picture import Theme

THEME = Theme.dark()
LEFT, TOP, BOTTOM = 58, 84, 726
PICTURE = np.s_[TOP:BOTTOM, LEFT:]

_TOOLBAR = ["Run", "Stop", "Step", "Jump", "Back", "Reset", "Clear", "Fit", "Patterns", "Help"]
_EXTRAS = ["Insert", "Identify", "Save", "Rule", "Notes", "Graph", "Map", "Grid", "Theme"]
_TOOLS = ["Move", "Draw", "Line", "Erase", "Select", "Undo", "Redo"]


def button(label):
    if label in _TOOLBAR:
        return 34 + 62 * _TOOLBAR.index(label), 27
    if label in _EXTRAS:
        return 1246 - 62 * _EXTRAS[::-1].index(label), 27
    return 28, 86 + 48 * _TOOLS.index(label)


def disabled(pixels):
    """The toolbar's buttons whose icons are dim."""
    return {name for name in _TOOLBAR if pixels[8:32, button(name)[0] - 12 :][:, :24].max() < 150}


def where(pixels, color):
    red, green, blue = (pixels[:, :, channel] == color[channel] for channel in range(3))
    return red & green & blue


def cells(pixels, cell_pixels=16):
    """The live cells on the screen, cropped, read from the middle of each."""
    lit = where(pixels[PICTURE], THEME.cell)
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
    """The (x, y) of the top left and the bottom right of all that is bright in the picture."""
    rows, columns = np.nonzero(pixels[PICTURE][:, :, 2] > 150)
    return (LEFT + columns.min(), TOP + rows.min()), (LEFT + columns.max(), TOP + rows.max())


def has_message(pixels):
    """Whether an error is on show."""
    return where(pixels[PICTURE][-100:], THEME.warning).sum() > 200
