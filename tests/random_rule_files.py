"""Random tables and trees, and a plain reading of a decision diagram to hold to the oracle."""

import random

import numpy as np

from hashlife.rules import RulePlace, RuleText, parse_rule, transition_of

NEIGHBOURS = {"vonNeumann": 4, "Moore": 8, "hexagonal": 6, "oneDimensional": 2}
SYMMETRIES = [
    (neighbourhood, symmetry)
    for neighbourhood, symmetries in {
        "vonNeumann": "rotate4 rotate4reflect reflect_horizontal",
        "Moore": "rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect",
        "hexagonal": "rotate2 rotate3 rotate6 rotate6reflect",
        "oneDimensional": "reflect",
    }.items()
    for symmetry in ["none", "permute", *symmetries.split()]
]


def rule_of(text, name="Sample"):
    return parse_rule(name, [RulePlace("here", {f"{name}.rule": RuleText(text, f"{name}.rule")}.get)])


def table(lines, states=3, neighbourhood="vonNeumann", symmetry="none"):
    """A rule file whose `lines` start on line 6."""
    settings = f"n_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}"
    return f"@RULE Sample\n@TABLE\n{settings}\n{lines}\n"


def variables(names, states):
    return "".join(f"var {name}={{{','.join(map(str, states))}}}\n" for name in names)


def random_table(seed, neighbourhood, symmetry, states=4, lines=10):
    """Its variables overlap, list their states in any order, and are often bound."""
    chance = random.Random(f"{seed} {neighbourhood} {symmetry}")
    cells = NEIGHBOURS[neighbourhood] + 1
    names = ["a", "B", "c", "a2", "Z"]
    text = "".join(variables([name], chance.sample(range(states), chance.randint(2, 3))) for name in names)
    text += variables([f"any{cell}" for cell in range(cells)], range(states))
    text += ",".join("0" * (cells + 1)) + "\n"
    for _ in range(lines):
        inputs = [f"any{cell}" for cell in range(cells)]
        for cell in chance.sample(range(cells), chance.randint(2, min(cells, 6))):
            inputs[cell] = chance.choice([*names, *names[:2], *map(str, range(states))])
        output = chance.choice(inputs) if chance.random() < 0.5 else str(chance.randrange(states))
        text += ",".join([*inputs, output]) + "\n"
    return table(text, states, neighbourhood, symmetry)


def tree_of(function, states, neighbours):
    """A rule file for a function of the states of (NW, NE, SW, SE,) N, W, E, S and the centre."""
    nodes = {}

    def node(seen):
        level = neighbours + 1 - len(seen)
        if not level:
            return function(*seen)
        return nodes.setdefault((level, *(node((*seen, state)) for state in range(states))), len(nodes))

    node(())
    lines = [f"num_states={states}", f"num_neighbors={neighbours}", f"num_nodes={len(nodes)}"]
    return "\n".join(["@RULE Sample", "@TREE", *lines, *(" ".join(map(str, each)) for each in nodes), ""])


def random_tree(seed, neighbours):
    chance = random.Random(seed)
    states = 4 if neighbours == 4 else 2
    return tree_of(lambda *cells: chance.randrange(states) * any(cells), states, neighbours)


def random_cells(seed, states, size):
    """Rows that range from sparse to full."""
    chance = np.random.default_rng(seed)
    is_kept = chance.random((size, size)) < np.linspace(0.2, 1.3, size)[:, None]
    return (chance.integers(states, size=(size, size)) * is_kept).astype(np.uint8)


def by_diagram(rule, surrounded):
    logic = transition_of(rule).logic(0)
    entries = np.frombuffer(logic.entries, np.uint32)
    height, width = (side - 2 for side in surrounded.shape)
    entry = np.zeros((height, width), np.uint32)
    for x, y in logic.cells:
        entry = entries[entry + surrounded[1 + y : 1 + y + height, 1 + x : 1 + x + width]]
    return entry


def assert_diagram_agrees_with_oracle(rule, size=30, cells=None):
    cells = random_cells(size, rule.states, size) if cells is None else cells
    np.testing.assert_array_equal(by_diagram(rule, cells), transition_of(rule).next_states(cells, 0))
