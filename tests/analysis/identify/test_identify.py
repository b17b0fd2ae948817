import threading
from itertools import product

import numpy as np
import pytest
from hypothesis import assume, given, settings, strategies as st
from life_facts import (
    DIEHARD,
    GLIDER,
    GOSPER_GUN,
    PERIODIC,
    R_PENTOMINO,
    any_rule,
    filling,
    grids,
    seeds,
    soups,
)

import hashlife
from hashlife import ArgumentError, Cancelled, Pattern, Rect, Rule, identify
from hashlife.analysis.identify._identification import speed_text
from hashlife.dense import DenseLife
from hashlife.engine.grid_topology._edges import seen_at
from hashlife.formats.apgcodes._writing import apgcode

GUN = Pattern.from_array(GOSPER_GUN)
BLOCK = hashlife.loads("2o$2o!")
LWSS = Pattern.from_array(PERIODIC["lightweight spaceship"][0])
PUFFER_TRAIN = hashlife.loads("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!")
SWITCH_ENGINE = hashlife.loads("6bo$4bob2o$4bobo$4bo$2bo$obo!")  # ten cells that become the block-laying one


def motion(pattern, **budget):
    result = identify(pattern, **budget)
    return result.kind, result.period, result.displacement


@pytest.mark.parametrize("name", PERIODIC)
def test_published_periods(name):
    cells, period, dx, dy = PERIODIC[name]
    result = identify(Pattern.from_array(cells))
    assert (result.period, result.displacement, result.name) == (period, (dx, dy), name)


@pytest.mark.parametrize(
    ("code", "kind", "speed", "heat"),
    [
        ("xs4_33", "still life", None, 0),
        ("xp2_7", "oscillator", None, 4),
        ("xp15_4r4z4r4", "oscillator", None, 22.4),
        ("xq4_153", "spaceship", "c/4 diagonal", 4),
        ("xq4_6frc", "spaceship", "c/2 orthogonal", 11),
    ],
)
def test_published_facts_in_any_phase_and_orientation(code, kind, speed, heat):
    for pattern in hashlife.loads(code).advance(3).shift(10**30, -7).orientations():
        result = identify(pattern)
        assert (result.apgcode, result.kind, result.speed, result.heat) == (code, kind, speed, heat)


@pytest.mark.parametrize(
    ("period", "move", "text"),
    [
        (5, (0, -2), "2c/5 orthogonal"),
        (96, (-8, 8), "c/12 diagonal"),
        (6, (-1, 2), "(2,1)c/6 oblique"),
        (1, (1, 0), "c orthogonal"),
    ],
)
def test_speeds(period, move, text):
    assert speed_text(period, move) == text


def test_a_large_oscillator_gets_the_code_that_spelling_every_phase_gives():
    pattern = Pattern()
    for copy in range(24):
        pattern |= hashlife.loads("xp15_4r4z4r4").advance(copy * copy).shift(23 * copy, 7 * copy % 50)
    phases = [list(pattern.advance(age).states()) for age in range(15)]
    assert identify(pattern).apgcode == apgcode(phases, pattern.rule, moves=False)


def test_dying_and_settling():
    result = identify(Pattern.from_array(DIEHARD))
    assert (result.kind, result.generation) == ("dies", 130)
    assert identify(Pattern()).kind == "dies"
    assert motion(hashlife.loads("2o$o!")) == ("settles", None, None)
    assert identify(Pattern.from_array(R_PENTOMINO)).kind == "settles"


def test_other_rules():
    ship = Pattern({(0, 0): 2, (0, 1): 2, (1, 0): 1, (1, 1): 1}, "/2/3")
    result = identify(ship)
    assert (result.speed, result.period, result.heat, result.apgcode) == ("c orthogonal", 1, 6, None)
    result = identify(Pattern.from_array(GLIDER, "B36/S23"))
    assert (result.apgcode, result.name) == ("xq4_153", None)


def test_bounded_grids():
    for x in range(8):
        glider = Pattern.from_array(GLIDER, "B3/S23:T8,8").shift(x, 1)
        assert motion(glider) == ("spaceship", 4, (1, 1))
    assert identify(Pattern.from_array(GLIDER, "B3/S23:P40,40")).kind == "settles"


def test_a_stripe_round_a_torus_does_not_outrun_light():
    stripe = Pattern(product(range(2), range(-1, 2)), "B3/S23:T8,3")
    assert stripe.advance(3) == stripe.shift(4, 0)
    assert motion(stripe) == ("oscillator", 6, (0, 0))


def test_spaceships_that_always_lie_across_an_edge():
    glider = Pattern.from_array(GLIDER, "B3/S23:T200,200")
    fleet = Pattern(rule=glider.rule)
    for place in range(-100, 100, 2):
        fleet |= glider.shift(place, place * 13 + place // 30 % 2 * 100)
    assert fleet.advance(4) == fleet.shift(1, 1)
    assert motion(fleet, max_generations=100) == ("spaceship", 4, (1, 1))
    assert identify(fleet | Pattern([(50, 0)], fleet.rule), max_generations=100).kind == "settles"


def first_return(start, generations):
    """The least period by the oracle, with every displacement that light could make in it."""
    grid, box = start.rule.grid, start.bbox
    area = Rect(grid.x, grid.y, grid.width or box.x + box.width, grid.height or box.y + box.height)
    oracle, cells = DenseLife(start.to_array(area), start.rule, x=area.x, y=area.y), set(start.cells())
    for age in range(1, generations + 1):
        oracle.advance(1)
        later = set(oracle.cells())
        if len(later) == len(cells):
            across, down = (
                range(-age, age + 1) if grid.kind == "torus" or not side else [0]
                for side in (grid.width, grid.height)
            )
            moves = [
                (dx, dy)
                for dx, dy in product(across, down)
                if all(seen_at(grid, x + dx, y + dy) in later for x, y in cells)
            ]
            if moves:
                return age, moves
    return None, []


@settings(max_examples=300)
@given(
    grids(st.integers(1, 9)) | grids(st.integers(2, 12), ["T{w},{h}", "T{w}{s:+},{h}", "T{w},{h}{s:+}"]),
    st.sampled_from(["B3/S23", "B36/S125", "B2/S", "B1/S1V"]),
    seeds,
    st.booleans(),
    st.sampled_from([0, 40]),
)
def test_every_topology_against_the_oracle(grid, name, seed, is_striped, age):
    rule = Rule.parse(f"{name}:{grid}")
    array, x, y = filling(rule, seed, open_side=4)
    if is_striped:
        array[:] = array[0]
    start = Pattern.from_array(array, rule, x=x, y=y).advance(age)
    assume(start)
    box = start.bbox
    start = start.shift(0 if rule.grid.width else -box.x, 0 if rule.grid.height else -box.y)
    period, moves = first_return(start, 24)
    result = identify(start, max_generations=100)
    if period is None:
        assert result.period is None or result.period > 24
    else:
        assert result.period == period
        assert result.displacement == min(moves, key=lambda move: (abs(move[0]) + abs(move[1]), move))


def test_numpy_integers():
    budget = {
        "max_generations": np.int16(1000),
        "max_cells": np.int32(2**31 - 1),
        "max_growth": np.uint8(200),
    }
    assert motion(GUN, **budget) == ("gun", 30, (0, 0))


@settings(max_examples=100, deadline=None)
@given(soups(4), any_rule)
def test_a_period_is_the_first_return_under_any_rule(cells, rule):
    def shape(pattern):
        box = pattern.bbox
        return box and pattern.shift(-box.x, -box.y)

    start = Pattern.from_array(cells, rule).advance(6)
    returns = [age for age in range(1, 21) if start and shape(start.advance(age)) == shape(start)]
    result = identify(start, max_generations=20, max_cells=10**4)
    if result.kind in ("still life", "oscillator", "spaceship"):
        assert result.period == returns[0]
    elif result.generation - start.generation >= 20:
        assert not returns


@pytest.mark.parametrize("age", [0, 17, 1000])
def test_a_gun_with_or_without_gliders_in_flight(age):
    assert motion(GUN.advance(age)) == ("gun", 30, (0, 0))


def test_a_gun_with_two_barrels():
    assert motion(GUN | GUN.transform("rotate180").shift(-5, -5)) == ("gun", 30, (0, 0))


def test_puffers():
    assert motion(PUFFER_TRAIN) == ("puffer", 140, (70, 0))
    result = identify(SWITCH_ENGINE)
    assert (result.kind, result.period, result.speed) == ("puffer", 288, "c/12 diagonal")


def in_the_stream(obstacle, generations):
    """Placed on the leading glider as it will be then."""
    box = GUN.advance(generations).bbox
    return obstacle.shift(box.x + box.width, box.y + box.height)


@pytest.mark.parametrize("generations", [4000, 10**6, 10**15])
def test_a_stream_that_will_hit_something_is_not_yet_a_gun(generations):
    assert identify(GUN | in_the_stream(BLOCK, generations), max_generations=1000).kind == "unknown"


def test_a_block_beside_the_stream_is_harmless():
    assert motion(GUN | in_the_stream(BLOCK, 4000).shift(20, 0)) == ("gun", 30, (0, 0))


def test_a_gun_with_a_distant_eater_settles():
    eater = hashlife.loads("2o$obo$2bo$2b2o!")
    tried = (GUN | in_the_stream(eater, 4000).shift(dx, 0) for dx in range(-4, 5))
    eaten = next(pattern for pattern in tried if pattern.advance(6000) == pattern.advance(6030))
    assert identify(eaten, max_generations=1000).kind == "unknown"
    assert identify(eaten).kind == "settles"


def test_streams_that_will_collide_are_not_yet_a_gun():
    assert identify(GUN | GUN.transform("flip_x").shift(5000, 0), max_generations=1000).kind == "unknown"


def test_a_spaceship_that_will_hit_the_gun_is_seen_coming():
    assert identify(GUN | LWSS.shift(10**4, 3), max_generations=1000).kind == "unknown"
    assert motion(GUN | LWSS.shift(-(10**4), 3)) == ("gun", 30, (0, 0))


def test_the_budget():
    pattern = Pattern.from_array(R_PENTOMINO)
    result = identify(pattern, max_generations=100)
    assert (result.kind, result.generation) == ("unknown", 100)
    result = identify(pattern, max_cells=5 + 6 + 7)
    assert (result.kind, result.generation) == ("unknown", 3)
    with pytest.raises(ArgumentError):
        identify(pattern, max_generations=-1)


def test_growth_is_counted_from_the_population_at_the_start():
    result = identify(Pattern.from_array(R_PENTOMINO), max_growth=2)  # 5, 6, 7 and then 9 cells
    assert (result.kind, result.generation) == ("unknown", 3)
    assert identify(BLOCK, max_growth=0).kind == "still life"
    with pytest.raises(ArgumentError):
        identify(BLOCK, max_growth=-1)


def test_a_gun_far_away_and_long_after():
    far = 10**5000
    result = identify(GUN.shift(far, -far).replace(generation=far))
    assert (result.kind, result.period) == ("gun", 30)
    assert f"generation=1{'0' * 4990}" in repr(result)


@pytest.mark.parametrize(
    ("rle", "name", "period"),
    [
        ("2ob2o$2ob2o!", "bi-block", 1),
        ("2o$obo2$2bobo$3b2o!", "bipole", 2),
        ("2o4b2o$obo2bobo$2bo2bo$obo2bobo$2o4b2o!", "spark coil", 2),
        ("4bo$2bobo$6bo$2o$6b2o$bo$3bobo$3bo!", "phoenix 1", 2),
        ("b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o!", "unix", 6),
        ("xp30_w33z8kqrqk8zzzw33", "queen bee shuttle", 30),
        ("xp30_w33z8kqrqk8zzzx33", "queen bee shuttle", 30),
    ],
)
def test_objects_in_several_pieces(rle, name, period):
    result = identify(hashlife.loads(rle))
    assert (result.name, result.period) == (name, period)


def test_progress_and_cancelling():
    fractions, cancel = [], threading.Event()
    identify(GUN, progress=fractions.append)
    assert fractions == sorted(fractions)
    assert fractions[0] < fractions[-1] == 1
    with pytest.raises(Cancelled):
        identify(GUN, progress=lambda _: cancel.set(), cancel=cancel)
