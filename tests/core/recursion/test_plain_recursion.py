"""The plain recursion in docs/design.md is HashLife, as it stands there."""

import re
from pathlib import Path

import numpy as np
import pytest
from life_facts import GOSPER_GUN, soup

from hashlife.dense import DenseLife

PAGE = Path(__file__).parents[3] / "docs" / "design.md"


@pytest.fixture
def plain():
    (source,) = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    names = {}
    exec(source, names)
    return names


def to_node(cells, join):
    half = len(cells) // 2
    if not half:
        return int(cells[0, 0])
    return join(*(to_node(cells[y : y + half, x : x + half], join) for y in (0, half) for x in (0, half)))


def to_cells(node):
    if isinstance(node, int):
        return np.array([[node]])
    return np.block([[to_cells(node.nw), to_cells(node.ne)], [to_cells(node.sw), to_cells(node.se)]])


@pytest.mark.parametrize("side", [4, 8, 16, 64])
@pytest.mark.parametrize("seed", range(3))
def test_a_result_is_the_oracles_centre(plain, side, seed):
    cells, quarter = soup(seed, side, side), side // 4
    oracle = DenseLife(cells, f"B3/S23:T{side},{side}", x=-side // 2, y=-side // 2)
    oracle.advance(quarter)
    result = plain["result"](to_node(cells, plain["join"]))
    np.testing.assert_array_equal(to_cells(result), oracle.array[quarter:-quarter, quarter:-quarter])


def test_it_takes_the_gun_to_two_to_the_forty(plain):
    join, (height, width) = plain["join"], GOSPER_GUN.shape
    root = to_node(np.pad(GOSPER_GUN, ((0, 64 - height), (0, 64 - width))), join)
    empty = to_node(np.zeros((32, 32)), join)
    for _ in range(42 - 6):
        nw, ne = join(empty, empty, empty, root.nw), join(empty, empty, root.ne, empty)
        sw, se = join(empty, root.sw, empty, empty), join(root.se, empty, empty, empty)
        root, empty = join(nw, ne, sw, se), join(empty, empty, empty, empty)

    populations = {0: 0, 1: 1}

    def population(node):
        if node not in populations:
            populations[node] = sum(map(population, (node.nw, node.ne, node.sw, node.se)))
        return populations[node]

    gliders, phase = divmod(2**40, 30)
    oracle = DenseLife(GOSPER_GUN, "B3/S23")
    oracle.advance(phase)
    assert population(plain["result"](root)) == oracle.population + 5 * gliders
