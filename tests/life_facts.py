"""Patterns drawn as text, and what is published about them. Both steppers are held to these."""

import numpy as np
from hypothesis import strategies as st

from hashlife.rules import Rule


def drawn(picture):
    """The array for rows such as ".o. ..o ooo"."""
    return np.array([[character == "o" for character in row] for row in picture.split()], np.uint8)


def live_cells(array, x=0, y=0):
    return {(x + column, y + row) for row, column in np.argwhere(array).tolist()}


def soup(seed, width, height, density=0.5):
    return (np.random.default_rng(seed).random((height, width)) < density).astype(np.uint8)


GLIDER = drawn(".o. ..o ooo")
R_PENTOMINO = drawn(".oo oo. .o.")
ACORN = drawn(".o..... ...o... oo..ooo")
DIEHARD = drawn("......o. oo...... .o...ooo")
LIGHTWEIGHT_SPACESHIP = drawn(".o..o o.... o...o oooo.")
PENTADECATHLON = drawn("..o....o.. oo.oooo.oo ..o....o..")
GOSPER_GUN = drawn("""
    ........................o...........
    ......................o.o...........
    ............oo......oo............oo
    ...........o...o....oo............oo
    oo........o.....o...oo..............
    oo........o...o.oo....o.o...........
    ..........o.....o.......o...........
    ...........o...o....................
    ............oo......................
""")

# name: (array, period, dx, dy)
PERIODIC = {
    "block": (drawn("oo oo"), 1, 0, 0),
    "blinker": (drawn("ooo"), 2, 0, 0),
    "pentadecathlon": (PENTADECATHLON, 15, 0, 0),
    "glider": (GLIDER, 4, 1, 1),
    "lightweight spaceship": (LIGHTWEIGHT_SPACESHIP, 4, -2, 0),
}

any_rule = st.builds(
    lambda birth, survival: Rule([False, *birth], survival),
    st.tuples(*[st.booleans()] * 8),
    st.tuples(*[st.booleans()] * 9),
)
# Most random rules explode or freeze at once, and Life has a circuit of its own in the engine.
rules = st.one_of(
    st.just(Rule.conways_life()),
    st.sampled_from(["B36/S23", "B3678/S34678", "B2/S", "B1357/S1357", "B38/S238"]).map(Rule.parse),
    any_rule,
)


def soups(max_side):
    side = st.integers(1, max_side)
    return st.builds(soup, st.integers(0, 2**32), side, side, st.sampled_from([0.4, 0.05, 0.2, 0.7, 1.0]))
