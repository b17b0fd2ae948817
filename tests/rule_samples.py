"""Small rule files whose effect can be seen by eye."""

import itertools

from hashlife import Rule
from hashlife.dense import DenseLife

# Each cell moves one place to the east, and keeps its state.
EAST = """@RULE Drift
Everything drifts. For example:

x = 2, y = 1, rule = Drift
2A$2B!

@TABLE
n_states:3
neighborhood:oneDimensional
symmetries:none
var a={0,1,2}
var b={a}
var c={a}
a,b,c,b

@COLORS
1 10 20 30

@ICONS
XPM
"3 3 2 1"
.O.
..O
OOO
"""
WEST = EAST.replace("a,b,c,b", "a,b,c,c")
TWO_STATES = EAST.replace("n_states:3", "n_states:2").replace("0,1,2", "0,1")

PATTERN = "x = 2, y = 1, rule = Drift\nAB!\n"


def heading(pattern):
    """Which way the pattern drifts."""
    dense = DenseLife(pattern.to_array(), pattern.rule)
    dense.advance(1)
    return {1: "east", -1: "west"}[dense.bbox.x]


def sum_rule(folder, neighbourhood):
    """A lopsided rule: the sum of the cells in sight, with one taken twice."""
    count = {"Moore": 9, "hexagonal": 7, "vonNeumann": 5, "oneDimensional": 3}[neighbourhood]
    states = 3 if count <= 5 else 2
    lines = [f"@RULE Sum\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:none"]
    for cells in itertools.product(range(states), repeat=count):
        lines.append("".join(map(str, [*cells, (sum(cells) + cells[2]) % states])))
    (folder / "Sum.rule").write_text("\n".join(lines))
    return Rule.load(folder / "Sum.rule")
