"""Components, held to a search from cell to cell."""

import threading
from itertools import product

import pytest
from hypothesis import given, settings, strategies as st
from life_facts import grids

import hashlife
from hashlife import ArgumentError, Cancelled, LimitError, Pattern, Rule
from hashlife.engine.grid_topology._edges import seen_at

MANY_STATES = "23/3/256"
BLOCK = hashlife.loads("2o$2o!")


def connected(cells, are_near):
    found, rest = set(), set(cells)
    while rest:
        reached = [rest.pop()]
        for cell in reached:
            near = {other for other in rest if are_near(cell, other)}
            rest -= near
            reached += near
        found.add(frozenset(reached))
    return found


def check(pattern, distance, are_near):
    found = pattern.components(distance)
    expected = connected(pattern.cells(), are_near)
    assert len(found) == len(expected)
    assert set(found) == {
        Pattern({cell: pattern.state(*cell) for cell in cells}, pattern.rule) for cells in expected
    }
    corners = [(each.bbox.y, each.bbox.x) for each in found]
    assert corners == sorted(corners)


def within(distance):
    return lambda one, other: max(abs(one[0] - other[0]), abs(one[1] - other[1])) <= distance


@settings(max_examples=200)
@given(st.data(), st.sampled_from([1, 1, 7, 32, 100, 2**32, 10**30]), st.sampled_from([0, 31, -(10**20)]))
def test_on_the_plane(data, scale, offset):
    coordinates = st.builds(lambda far, near: far * scale + near, st.integers(-4, 4), st.integers(-3, 3))
    cells = data.draw(st.dictionaries(st.tuples(coordinates, coordinates), st.integers(1, 255), max_size=25))
    distance = abs(data.draw(coordinates))
    check(Pattern(cells, MANY_STATES).shift(offset, -offset), distance, within(distance))


@pytest.mark.parametrize(("density", "distance"), [(0.3, 1), (0.1, 2), (0.01, 9), (0.0006, 33), (0.05, 0)])
def test_a_soup(density, distance):
    side = int((500 / density) ** 0.5)
    check(Pattern.soup(side, side, density=density, seed=distance, x=-20), distance, within(distance))


@settings(max_examples=200)
@given(grids(st.integers(1, 9)), st.integers(0, 4), st.integers(0, 99), st.sampled_from([0.04, 0.1, 0.2]))
def test_across_joins(grid, distance, seed, density):
    rule = Rule.conways_life().with_grid(grid)
    grid = rule.grid
    pattern = Pattern.soup(grid.width or 9, grid.height or 9, rule, density=density, seed=seed)

    def reached(cell):
        cells, steps = {cell}, list(product((-1, 0, 1), repeat=2))
        for _ in range(distance):
            cells = {seen_at(grid, x + right, y + down) for x, y in cells for right, down in steps} - {None}
        return cells

    reach = {cell: reached(cell) for cell in pattern.cells()}
    check(pattern, distance, lambda one, other: other in reach[one])


def test_vast_patterns():
    line = BLOCK
    for doubling in range(1, 100):
        line |= line.shift(2**doubling, 2**doubling)
    assert (line | line.shift(9, 0)).components() == [line, line.shift(9, 0)]
    far = 10**1000
    pair = BLOCK | BLOCK.shift(far + 1, 5)
    assert [len(pair.components(far + more)) for more in (-1, 0, far)] == [2, 1, 1]
    assert len(pair.crop((0, 0, 1, 1)).replace(rule="B3/S23:K3*,4").components(far)) == 1


def test_refusals():
    with pytest.raises(ArgumentError, match="negative"):
        BLOCK.components(-1)
    with pytest.raises(LimitError, match="too many"):
        BLOCK.components(0, max_components=3)
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        BLOCK.components(cancel=cancel)
