"""When a pattern settles and into what, and what a gun or puffer gives off."""

import json
import pickle
from collections import Counter
from pathlib import Path

import attrs
import pytest
from hypothesis import assume, given, settings, strategies as st
from life_facts import filling, grids, seeds, soup

from hashlife import Emission, Identification, Pattern, Rect, Rule, census, identify, load, loads
from hashlife.analysis.identify._identification import facts_of
from hashlife.dense import DenseLife

GUN = load("gosper")
SETTLING_RULES = ["B3/S23", "B36/S125", "B3/S12", "B03/S23", "B2/S34H", "3/23/4"]


def first_repeat(oracle, key, generations):
    """The first generation that the oracle ever comes back to, and how soon it does."""
    seen = {}
    for age in range(generations):
        if (first := seen.setdefault(key(oracle, age), age)) < age:
            return first, age - first
        oracle.advance(1)
    return None


def shape(oracle, age):
    cells = sorted(oracle.cells())
    left, top = cells[0] if cells else (0, 0)
    phase = age % 2 if str(oracle.rule).startswith("B0") else 0
    return phase, tuple((x - left, y - top, oracle.array[y - oracle.y, x - oracle.x]) for x, y in cells)


@settings(max_examples=40, deadline=None)
@given(seeds, st.sampled_from(SETTLING_RULES), st.sampled_from([{}, {"max_generations": 600}]))
def test_settling_against_the_oracle(seed, rule, budget):
    cells = soup(seed, 5, 4)
    repeat = first_repeat(DenseLife(cells, rule), shape, 80)
    assume(repeat and Pattern.from_array(cells, rule).advance(80))
    found = identify(Pattern.from_array(cells, rule).shift(10**20, 0).replace(generation=1000), **budget)
    first, period = repeat
    assert (found.outcome or found).period == period
    assert found.settled_at == (1000 + first if first else None)


@settings(max_examples=60, deadline=None)
@given(grids(st.integers(3, 10), ["P{w},{h}", "T{w},{h}", "K{w}*,{h}", "C{w},{h}"]), seeds)
def test_settling_on_a_grid_against_the_oracle(grid, seed):
    rule = Rule.parse(f"B3/S23:{grid}")
    array, x, y = filling(rule, seed)
    pattern = Pattern.from_array(array, rule, x=x, y=y)
    repeat = first_repeat(DenseLife(array, rule, x=x, y=y), lambda now, _: frozenset(now.cells()), 400)
    assume(repeat)
    found = identify(pattern)
    if found.kind == "dies":
        assert (found.generation, 1) == repeat
    else:
        assert (found.settled_at or 0) == repeat[0]
        assert repeat[1] % (found.outcome or found).period == 0


@pytest.mark.parametrize(("name", "lifespan", "gliders"), [("r-pentomino", 1103, 6), ("acorn", 5206, 13)])
def test_parts_that_move_apart_have_a_census(name, lifespan, gliders):
    found = identify(load(name).replace(generation=7))
    assert (found.settled_at, found.outcome) == (7 + lifespan, None)
    assert found.census.objects["xq4_153"] == gliders


def test_parts_that_move_apart_under_a_rule_with_no_census():
    found = identify(load("r-pentomino").replace(rule="R1,C0,M1,S3..4,B3..3,NM"))
    assert (found.kind, found.settled_at, found.census) == ("settles", 1103, None)


def test_a_late_death_is_dated_exactly():
    near, far = (
        load("glider") | load("glider").transform("rotate180").shift(way, way + 1) for way in (20, 10**9)
    )
    empty_at = next(age for age in range(200) if not near.advance(age))
    assert identify(far).generation == empty_at + 2 * (10**9 - 20)


def test_a_gun_emits_in_every_orientation():
    ways = Counter(identify(gun).emissions for gun in GUN.orientations())
    glider = {"apgcode": "xq4_153", "name": "glider", "count": 1, "period": 30, "speed": "c/4 diagonal"}
    assert ways == {
        (Emission(direction=f"{down}-{across}", **glider),): 2
        for down in ("north", "south")
        for across in ("west", "east")
    }


def test_guns_of_two_periods_each_keep_their_own():
    found = identify(
        GUN.transform("rotate180").shift(-100, -100) | load("simkin").transform("flip_x").shift(500, 900)
    )
    assert (found.period, found.emits) == (120, {"xq4_153": 5})
    assert [(each.count, each.period) for each in found.emissions] == [(4, 30), (1, 120)]


@pytest.mark.parametrize("name", ["switch-engine", "puffer-train"])
def test_what_a_puffer_leaves_is_what_its_trail_gains(name):
    found = identify(load(name))
    axis = int(not found.displacement[0])
    length, sign = abs(found.displacement[axis]), 1 if found.displacement[axis] > 0 else -1
    # One period's worth is counted in a long stretch of the trail, far from its ends.
    start, trail = sign * 60 * length, load(name).advance(400 * found.period)
    stretch = (
        Rect(-(10**5), start - 300, 2 * 10**5, 900) if axis else Rect(start - 300, -(10**5), 900, 2 * 10**5)
    )
    places = (
        (part.apgcode, min(cell[axis] for cell in part.pattern.cells()))
        for part in census(trail.crop(stretch)).parts
    )
    assert found.emits == Counter(code for code, place in places if start <= place < start + length)


def test_a_puffer_of_many_states_has_no_objects():
    ant = identify(Pattern({(0, 0): 2}, "Langtons-Ant").advance(11000))
    assert (ant.kind, ant.emits) == ("puffer", None)


@pytest.mark.parametrize("name", ["gosper", "r-pentomino", "pi-heptomino", "glider"])
def test_a_result_is_plain_data(name):
    found = identify(load(name))
    assert json.loads(json.dumps(found.to_dict())) == found.to_dict()
    assert json.loads(json.dumps(attrs.asdict(found)))["kind"] == found.kind
    assert pickle.loads(pickle.dumps(found)).to_dict() == found.to_dict()


def test_a_result_is_compared_by_the_fields_of_the_first_release():
    found = identify(loads("2o$o!"))
    assert {found} == {Identification(kind="settles", generation=found.generation)}


def test_a_puffer_of_oscillators_with_a_longer_period_than_its_own_is_no_gun(need_program):
    # Each is laid a little later in its cycle, so the row of them seems to travel.
    path = Path("/usr/share/golly/Patterns/Non-Totalistic/reflectorless-rotating-oscillator-puffer.rle")
    need_program("bgolly")
    found = identify(load(path))
    assert (found.kind, found.direction) == ("puffer", "east")
    assert [(each.apgcode[:2], each.direction) for each in found.emissions] == [("xp", None)]


def test_debris_beside_a_wick_is_still_counted(need_program):
    need_program("bgolly")
    stretcher = load("/usr/share/golly/Patterns/Life/Puffers/zigzag-wickstretcher.rle").transform(
        "antitranspose"
    )
    alone, train = identify(stretcher, max_seconds=600), identify(load("puffer-train"), max_seconds=600)
    assert (alone.emits, facts_of(alone)["leaves"]) == ({}, "a wick")
    both = identify(load("puffer-train") | stretcher.shift(30000, 3000), max_seconds=600)
    assert both.emits == {code: both.period // train.period * count for code, count in train.emits.items()}


@pytest.mark.parametrize(
    ("cells", "rule", "parted_at"),
    [
        ([(0, 1), (0, 2), (1, 1), (2, 0), (2, 1), (2, 2)], "B2e3-aey4k/S234kz567", 10),
        ([(0, 1), (0, 2), (1, 1), (1, 2)], "B2an/S12ekn3jnr", 6),
    ],
)
@pytest.mark.parametrize("traits", [True, False])
def test_spaceships_that_share_cells_have_not_yet_parted(cells, rule, parted_at, traits):
    assert census(Pattern(cells, rule)).lifespan == parted_at
    assert identify(Pattern(cells, rule), traits=traits).settled_at == parted_at


def test_the_parts_of_a_far_pattern_are_in_place():
    far = load("r-pentomino").shift(10**20, 0)
    parts = identify(far).census.parts
    assert {cell for part in parts for cell in part.pattern.cells()} == set(far.advance(1103).cells())
