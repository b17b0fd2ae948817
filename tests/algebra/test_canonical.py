"""Canonical forms, held to lists of cells and to the oracle's idea of a symmetry."""

import threading
from itertools import product

import pytest
from hypothesis import given, settings, strategies as st
from life_facts import GRID_FORMS, grids, seeds

import hashlife
from hashlife import ArgumentError, Cancelled, Engine, Pattern, Rule

MANY_STATES = "23/3/256"
TRIANGLES = "R1,C0,M0,S2..3,B4..4,NL"
GLIDER = hashlife.loads("bo$2bo$3o!")


def least(arrangements):
    """The least sorted list of (y, x, state), once each is moved to (0, 0)."""
    return min(
        sorted((y - each.bbox.y, x - each.bbox.x, state) for x, y, state in each.states())
        for each in arrangements
    )


def listed(pattern):
    return sorted((y, x, state) for x, y, state in pattern.states())


coordinates = st.integers(-2, 2) | st.integers(-40, 40)


@given(
    st.dictionaries(st.tuples(coordinates, coordinates), st.just(1) | st.integers(1, 255), min_size=1),
    st.sampled_from([1, 1, 2**21, 10**20]),
    st.sampled_from([0, 2**26, -(10**40)]),
)
def test_against_lists(cells, scale, offset):
    pattern = Pattern({(x * scale, y): state for (x, y), state in cells.items()}, MANY_STATES).shift(
        offset, 7
    )
    assert listed(pattern.canonical()) == least(pattern.orientations())


@pytest.mark.parametrize("side", [44, 46, 70])
def test_on_either_side_of_the_size_that_is_listed(side):
    half = Pattern.soup(side // 2, side, seed=side, engine=Engine())
    for pattern in half | half.transform("flip_x"), half | half.shift(side // 2, 0):
        assert listed(pattern.canonical()) == least(pattern.orientations())


@pytest.mark.parametrize(
    ("rule", "count"), [("B2/S34H", 2), ("W110", 8), ("W90", 4), ("WireWorld", 1), ("Langtons-Ant", 8)]
)
def test_only_the_rules_symmetries_count(rule, count):
    pattern = GLIDER.replace(rule=rule)
    assert len({each.shift(3, 4).canonical() for each in pattern.orientations()}) == count


def test_triangles_keep_their_way_up():
    pattern = GLIDER.replace(rule=TRIANGLES)
    assert pattern.canonical() == pattern.shift(3, 5).canonical() != pattern.shift(3, 4).canonical()


@settings(max_examples=70)
@given(grids(st.integers(1, 6), GRID_FORMS), seeds, st.sampled_from([0.15, 0.5, 1]), st.sampled_from([1, 2]))
def test_on_grids(grid, seed, density, repeats):
    rule = Rule.conways_life().with_grid(grid)
    grid = rule.grid
    width, height = grid.width or 4, grid.height or 4
    tile = Pattern.soup(-(-width // repeats), height, density=density, seed=seed).to_array(
        (0, 0, width, height)
    )
    pattern = Pattern.from_array(tile | tile[:, ::-1] * (repeats - 1), rule, x=grid.x, y=grid.y)
    probes = [Pattern.soup(width, height, rule, density=0.3, seed=each) for each in range(30)]

    def is_symmetry(name):
        swaps = name in ("rotate90", "rotate270", "transpose", "antitranspose")
        if swaps and grid.width != grid.height:
            return False
        return all(each.transform(name).advance(1) == each.advance(1).transform(name) for each in probes)

    rights = range(width) if grid.kind == "torus" or not grid.width else [0]
    downs = range(height) if grid.kind == "torus" or not grid.height else [0]
    form = pattern.canonical()
    for right, down in product(rights, downs):
        assert pattern.shift(right, down).canonical() == form
    if min(width, height) > 3:  # on a smaller grid, Life has symmetries by accident
        names = [
            "identity",
            "rotate90",
            "rotate180",
            "rotate270",
            "flip_x",
            "flip_y",
            "transpose",
            "antitranspose",
        ]
        turned = [pattern.transform(name) for name in names if is_symmetry(name)]
        assert {each.canonical() for each in turned} == {form}
        rights, downs = rights if grid.width else range(-5, 6), downs if grid.height else range(-5, 6)
        assert any(each.shift(*move) == form for each in turned for move in product(rights, downs))


@pytest.mark.parametrize("grid", ["T1000000000,1000000000", "T1000000000+7,999", "T999,1000000000-5"])
def test_scattered_cells_on_a_vast_torus(grid):
    pattern = Pattern([(0, 0)], f"B3/S23:{grid}").convolve(
        Pattern((n**5 % 1001, n**7 % 997) for n in range(99))
    )
    assert pattern.canonical() == pattern.shift(499_999_990, 499_999_990).transform("rotate180").canonical()


def test_vast_patterns():
    stream = hashlife.load("gosper").advance(10**30)
    assert stream.canonical() == stream.transform("rotate90").shift(5, 10**50).canonical()
    agar = hashlife.loads("2o$2o!", rule=f"B3/S23:T{3 * 2**12},{3 * 2**13}")
    for doubling in range(13):
        agar |= agar.shift(3 << doubling, 0)
        agar |= agar.shift(0, 3 << doubling)
    for pattern in agar, agar - agar.crop((0, 0, 1, 1)):
        assert pattern.canonical() == pattern.shift(12345, 7).transform("flip_x").canonical()


@pytest.mark.parametrize(
    ("code", "rule", "period"),
    [
        ("xq4_153", "B3/S23", 4),
        ("xp15_4r4z4r4", "B3/S23", 15),
        ("xq4_153", "B3/S23:T8,7", 40),
        ("xs1_1", "B0/S", 2),
    ],
)
def test_any_phase(code, rule, period):
    phases = [hashlife.loads(code).replace(rule=rule).advance(age) for age in range(period)]
    [form] = {each.transform("flip_y").shift(1, 1).canonical(any_phase=True) for each in phases}
    assert form in [each.canonical() for each in phases]


def test_nothing():
    assert Pattern().canonical() == Pattern().canonical(any_phase=True) == Pattern()
    assert Pattern([], "B0/S", generation=1).canonical(any_phase=True) == Pattern([], "B0/S")


def test_refusals():
    for text in "o!", "2o$o!", "b2o$2o$bo!":
        with pytest.raises(ArgumentError, match="has not recurred"):
            hashlife.loads(text).canonical(any_phase=True, max_generations=50)
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        GLIDER.canonical(any_phase=True, cancel=cancel)
