"""Patterns drawn as text, and what is published about them. Both steppers are held to these."""

import random
import string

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

BASE64 = string.ascii_letters + string.digits + "+/"
HENSEL_LETTERS = ["", "ce", "aceikn", "aceijknqry", "aceijknqrtwyz", "aceijknqry", "aceikn", "ce", ""]
FAMILIES = ["totalistic", "V", "H", "Hensel", "MAP6", "MAP22", "MAP86", "Wolfram"]
FAMILIES += [f"{family} {variant}" for variant in ("B0", "Generations") for family in FAMILIES[:-1]]
GRID_FORMS = [
    "P{w},{h}",
    "P0,{h}",
    "P{w},0",
    "T{w},{h}",
    "T0,{h}",
    "T{w},0",
    "T{w}{s:+},{h}",
    "T{w},{h}{s:+}",
]
GRID_FORMS += ["K{w}*,{h}", "K{w},{h}*", "K{w}*+1,{h}", "K{w},{h}*+1", "C{w},{h}", "S{w}"]


def rule_text(family, seed):
    """A random rule of one of the FAMILIES, in a spelling that Golly reads too."""
    chance = random.Random(seed)
    notation, _, variant = family.partition(" ")
    states = chance.choice([3, 3, 4, 5, 8, 9, 17, 60, 255, 256])
    if notation == "Wolfram":
        return f"W{2 * chance.randrange(128)}"
    if notation.startswith("MAP"):
        first = chance.choice(
            string.digits if variant == "B0" else string.ascii_uppercase
        )  # its top bit is B0
        data = first + "".join(chance.choices(BASE64, k=int(notation[3:]) - 2)) + chance.choice("AQgw")
        return f"MAP{data}/{states}" if variant == "Generations" else f"MAP{data}"

    def listed(least):
        counts = [
            count for count in range(least, {"V": 5, "H": 7}.get(notation, 9)) if chance.random() < 0.45
        ]
        return "".join(f"{count}{letters(HENSEL_LETTERS[count])}" for count in counts)

    def letters(valid):
        if notation != "Hensel" or not valid:
            return ""
        return chance.choice(["", "-"]) + "".join(chance.sample(valid, chance.randrange(1, len(valid))))

    birth, survival = "0" * (variant == "B0") + listed(1), listed(0)
    text = f"{survival}/{birth}/{states}" if variant == "Generations" else f"B{birth}/S{survival}"
    return text + (notation if notation in ("V", "H") else "")


def state_soup(seed, width, height, states):
    """Mostly dead and live cells, and some of the youngest dying state, the oldest and one between."""
    chance = np.random.default_rng(seed)
    choices = [0, 0, 0, 0, 1, 1, 1, min(2, states - 1), states - 1, chance.integers(states)]
    return chance.choice(choices, (height, width)).astype(np.uint8)


def any_state_soup(seed, width, height, states):
    """Every state. Each block of 8×8 cells favours a few, so that rare neighbourhoods occur."""
    chance = np.random.default_rng(seed)
    favourites = chance.integers(states, size=(height // 8 + 1, width // 8 + 1, 8))
    favourites[..., 0] = 0
    rows, columns = np.indices((height, width)) // 8
    return favourites[rows, columns, chance.integers(3 + (rows + columns) % 6)].astype(np.uint8)


def filling(rule, seed, open_side=12):
    """A soup that fills the rule's grid, and the x and y of its first cell."""
    grid = rule.grid
    return state_soup(seed, grid.width or open_side, grid.height or open_side, rule.states), grid.x, grid.y


def grids(sides, forms=GRID_FORMS):
    """The text after a rule's colon."""
    return st.builds(str.format, st.sampled_from(forms), w=sides, h=sides, s=st.integers(-70, 70))


seeds = st.integers(0, 2**32)
any_rule = st.builds(rule_text, st.sampled_from(FAMILIES), seeds).map(Rule.parse)
# Most random rules explode or freeze at once, and Life has a circuit of its own in the engine.
LIVELY = ["B36/S23", "B3678/S34678", "B2/S", "B1357/S1357", "B38/S238", "tlife", "StarWars", "B2/S34H"]
rules = st.one_of(st.just(Rule.conways_life()), st.sampled_from(LIVELY).map(Rule.parse), any_rule)


def soups(max_side):
    side = st.integers(1, max_side)
    return st.builds(soup, seeds, side, side, st.sampled_from([0.4, 0.05, 0.2, 0.7, 1.0]))
