"""Larger than Life's method gives the oracle's cells, at absolute positions."""

import random

import numpy as np
import pytest
from life_facts import soup, state_soup
from oracle_checks import assert_same_after_each, both, every_kernel

from hashlife import Engine, Pattern, Rule
from hashlife.rules import transition_of

LETTERS = [*"MNC2BD+X*#HA3LG"]
SHAPES = [*LETTERS, "@", "@L", "W", "WW", "WL", "W,"]


def lively_rule(chance, shape, radius, states=2, *, b0=None):
    """A rule whose lists cover about half of the counts in a soup. `b0` is "steady", "flashing" or None."""
    cells = (2 * radius + 1) ** 2
    if shape[0] == "@":
        shape = "@" + "".join(chance.choices("0123456789ABCDEF", k=cells // 4)) + shape[1:]
    elif shape[0] == "W":
        weights = ["00", "01", "7F", "1C", "82"] if shape == "WW" else "0112379A"
        ending = ",0" + "".join(chance.choices("123F", k=states - 1)) if shape == "W," else shape.strip("W")
        shape = "W" + "".join(chance.choices(weights, k=cells)) + ending
    greatest = transition_of(Rule.parse(f"R{radius},C{states},S,B,N{shape}"))._greatest

    def counts():
        edges = sorted(chance.randint(1, max(greatest // 2, 1)) for _ in range(chance.choice([2, 4, 6])))
        return ",".join(f"{first}-{last}" for first, last in zip(edges[::2], edges[1::2], strict=True))

    survival, birth = counts() + f",{greatest}" * (b0 == "steady"), counts() + ",0" * bool(b0)
    if b0:  # the background is on at least every other generation
        survival, birth = (f"{text},{greatest * 2 // 3}-{greatest * 5 // 6}" for text in (survival, birth))
    return f"R{radius},C{states},S{survival},B{birth},N{shape}"


def assert_runs_as_oracle(rule, array, x, y, steps, *, generation=0, kernel=None):
    assert_same_after_each(steps, *both(array, rule, Engine(_kernel=kernel), x, y, generation))


@every_kernel
@pytest.mark.parametrize("shape", SHAPES)
def test_every_neighbourhood_with_and_without_dying_states(shape, kernel):
    chance = random.Random(shape + kernel)
    for radius, states in (1, 2), (2, 256), (3, 2), (8, 3):
        array = state_soup(chance.randrange(99), chance.randint(20, 130), 25, states)
        x, y = chance.randint(-200, 200), chance.randint(-200, 200)
        assert_runs_as_oracle(lively_rule(chance, shape, radius, states), array, x, y, [1, 4], kernel=kernel)


@pytest.mark.parametrize("shape", LETTERS)
def test_every_neighbourhood_at_a_long_range(shape):
    rule = lively_rule(random.Random(shape), shape, 37)
    assert_runs_as_oracle(rule, soup(1, 90, 70), -3, 8, [2])


@every_kernel
@pytest.mark.parametrize("radius", [7, 8, 33, 127, 128])
def test_squares_on_either_side_of_each_size_of_count(radius, kernel):
    side, cells = 2 * radius + 1, (2 * radius + 1) ** 2
    rule = f"R{radius},C0,M1,S{cells * 2 // 3}..{cells - 1},B{cells // 4}..{cells // 3},NM"
    assert_runs_as_oracle(rule, np.ones((side + 1, side + 2)), 5, -9, [2], kernel=kernel)


@pytest.mark.parametrize("rule", ["R500,C0,M1,S1..3,B2..3,NM", "R500,C0,S1,B2,NN", "R250,C0,S2,B2-3,NL"])
def test_the_longest_ranges(rule):
    array = np.zeros((300, 300), np.uint8)
    array[0, 0] = array[299, 7] = array[40, 299] = 1
    assert_runs_as_oracle(rule, array, 0, 1, [1])


def test_a_box_that_is_worked_out_in_several_jobs():
    assert_runs_as_oracle(lively_rule(random.Random(2), "W", 60), soup(1, 250, 250), 0, 0, [2])


@pytest.mark.parametrize("b0", ["steady", "flashing"])
@pytest.mark.parametrize("shape", ["M", "N", "B", "L", "G", "@", "W"])
def test_b0_from_either_phase(shape, b0):
    chance = random.Random(shape + b0)
    for generation, grid in (0, ""), (1, ""), (1, ":P31,30"), (0, ":T30,31"):
        rule = lively_rule(chance, shape, 2, b0=b0) + grid
        assert_runs_as_oracle(rule, soup(2, 20, 20), -11, -10, [1, 2, 3], generation=generation)


@pytest.mark.parametrize("kind", "PT")
@pytest.mark.parametrize("size", ["0,0", "13,12", "64,33", "129,20", "21,257", "128,128"])
def test_grids(kind, size):
    chance = random.Random(kind + size)
    for shape, radius, states in ("M", 5, 2), ("L", 2, 3), ("H", 6, 2), ("@", 1, 2):
        rule = Rule.parse(f"{lively_rule(chance, shape, radius, states)}:{kind}{size}")
        array = state_soup(3, rule.grid.width, min(rule.grid.height, 40), states)
        assert_runs_as_oracle(rule, array, rule.grid.x, rule.grid.y, [1, 7])


@pytest.mark.parametrize("rule", ["R4,C0,M1,S41..81,B41..81,NM", "R2,C0,M1,S7..12,B8..11,NM:T150,140"])
def test_a_long_run_in_which_most_cells_fall_asleep(rule):
    assert_runs_as_oracle(rule, soup(4, 150, 140), -75, -70, [70, 131])


@pytest.mark.parametrize(
    "place", [(2**36 - 9, -(2**36) - 8), (2**63 - 4, 0), (-(2**64), 2**64 - 6), (3**200, 7)]
)
def test_far_from_the_origin(place):
    assert_runs_as_oracle("R2,C3,S9-17,B9-13,NL", soup(5, 20, 20), *place, [1, 6])


@pytest.mark.parametrize("distance", [2**20, 2**36 + 1, 2**37 - 3, 2**38 + 1, 2**62, 3**500])
def test_parts_that_are_far_apart_run_as_each_does_alone(distance):
    places = [(0, 0), (distance, 3), (-7, -distance), (distance, distance + 1), (-2 * distance, distance)]
    starts = ends = Pattern([], "R2,C0,S9-17,B9-13,NL")
    for seed, (x, y) in enumerate(places):
        start, oracle = both(soup(seed, 20, 20), starts.rule, starts.engine, x - 10, y - 10)
        oracle.advance(6)
        starts |= start
        ends |= Pattern.from_array(oracle.array, starts.rule, x=oracle.x, y=oracle.y)
    assert ends
    assert set(starts.advance(6).cells()) == set(ends.cells())
