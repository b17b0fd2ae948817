"""Each bundled pattern does what is published about it, and what its description says."""

from pathlib import Path

import numpy as np
import pytest

from hashlife import Pattern, Rect, bundled_names, load
from hashlife.dense import DenseLife

# name: (population, period, dx, dy)
PERIODIC = {
    "block": (4, 1, 0, 0),
    "beehive": (6, 1, 0, 0),
    "loaf": (7, 1, 0, 0),
    "boat": (5, 1, 0, 0),
    "eater": (7, 1, 0, 0),
    "blinker": (3, 2, 0, 0),
    "toad": (6, 2, 0, 0),
    "beacon": (8, 2, 0, 0),
    "pulsar": (48, 3, 0, 0),
    "galaxy": (48, 8, 0, 0),
    "pentadecathlon": (12, 15, 0, 0),
    "queen-bee": (20, 30, 0, 0),
    "glider": (5, 4, 1, 1),
    "lwss": (9, 4, 2, 0),
    "mwss": (11, 4, 2, 0),
    "hwss": (13, 4, 2, 0),
    "loafer": (20, 7, -1, 0),
    "copperhead": (28, 10, 0, -1),
    "weekender": (36, 7, 0, -2),
    "bug": (68, 6, 0, -5),
}
# name: (lifespan, final population)
SETTLING = {
    "diehard": (130, 0),
    "pi-heptomino": (173, 55),
    "r-pentomino": (1103, 116),
    "acorn": (5206, 633),
    "rabbits": (17331, 1744),
}
GUNS = {"gosper": 30, "simkin": 120}
OTHERS = {"line", "criss-cross", "puffer-train", "switch-engine", "replicator", "brians-brain"}
OTHERS |= {"marked-eater", "wireworld", "langtons-ant", "wire-builder", "sandpile"}


def at_origin(pattern):
    return pattern.shift(-pattern.bbox.x, -pattern.bbox.y)


def test_every_file_is_listed_once_and_proved_here():
    files = sorted(path.stem for path in (Path(__file__).parents[2] / "patterns").glob("*.rle"))
    assert sorted(bundled_names()) == files == sorted([*PERIODIC, *SETTLING, *GUNS, *OTHERS])


@pytest.mark.parametrize("name", bundled_names())
def test_it_has_a_title_and_a_line_of_description(name):
    pattern = load(name)
    assert pattern.name
    assert pattern.comments[0].endswith(".")
    assert len(pattern.comments[0]) <= 90


@pytest.mark.parametrize("name", PERIODIC)
def test_period_and_speed(name):
    population, period, dx, dy = PERIODIC[name]
    pattern = load(name)
    assert pattern.population == population
    assert pattern.advance(period) == pattern.shift(dx, dy)
    assert all(at_origin(pattern.advance(sooner)) != at_origin(pattern) for sooner in range(1, period))


@pytest.mark.parametrize("name", SETTLING)
def test_lifespan(name):
    lifespan, population = SETTLING[name]
    before, settled = load(name).advance(lifespan - 1), load(name).advance(lifespan)
    assert settled.population == settled.advance(6000).population == population
    assert before.population != before.advance(6000).population


@pytest.mark.parametrize(("name", "period"), GUNS.items())
def test_a_gun_returns_with_one_more_glider(name, period):
    gun = load(name)
    assert gun.advance(period) & gun == gun
    assert all(gun.advance(sooner) & gun != gun for sooner in range(1, period))
    output = gun.advance(3 * period) - gun
    assert output.population == 15
    assert output.advance(400).population == 15
    assert gun.advance(1000 * period).population == gun.population + 5000


def test_the_eater_swallows_a_glider():
    eater = load("eater")
    assert (eater | load("glider").shift(-8, -8)).advance(60) == eater


def test_the_line_becomes_a_pentadecathlon():
    later = load("line").advance(15)
    assert at_origin(load("pentadecathlon")) in [at_origin(later.advance(phase)) for phase in range(15)]


def test_the_criss_cross_settles_when_the_oracle_says():
    pattern = load("criss-cross")
    oracle = DenseLife(pattern.to_array(), pattern.rule)
    oracle.advance(360)
    frames = []
    for _ in range(4):
        oracle.advance(1)
        frames.append(Pattern.from_array(oracle.array, x=oracle.x, y=oracle.y))
    assert frames[0] != frames[2]
    assert frames[1] == frames[3] == pattern.advance(362)
    assert {at_origin(turned) for turned in frames[1].orientations()} == {at_origin(frames[1])}


def test_the_puffer_train_flies_at_half_light_speed_with_period_140():
    train = load("puffer-train").advance(14000)
    front = Rect(train.bbox.x + train.bbox.width - 2000, -100, 2100, 200)

    def repeats(period):
        return train.advance(period).shift(-period // 2, 0).crop(front) == train.crop(front)

    assert train.crop(front).population > 2000
    assert [period for period in range(2, 141, 2) if repeats(period)] == [140]


def test_the_switch_engine_lays_8_blocks_every_288_generations():
    assert load("switch-engine").population == 10
    early = load("switch-engine").advance(10_000)
    late = early.advance(288 * 1000)
    assert late.population - early.population == 8 * 4 * 1000


def test_the_replicator_doubles_in_12_generations():
    replicator = load("replicator")
    assert str(replicator.rule) == "B36/S23"
    assert replicator.advance(12) == replicator.shift(-2, -2) | replicator.shift(2, 2)


def test_the_diamond_spreads_at_the_speed_of_light():
    pattern = load("brians-brain")
    oracle = DenseLife(pattern.to_array(), "/2/3")
    oracle.advance(50)
    later = pattern.advance(50)
    assert later == Pattern.from_array(oracle.array, "/2/3", x=oracle.x, y=oracle.y)
    assert later.bbox == Rect(-50, -50, 102, 102)
    assert {abs(x - 0.5) + abs(y - 0.5) for x, y in later.cells()} == {50, 51}


def test_the_marks_outlast_the_glider_that_is_eaten():
    start = load("marked-eater", marks=True)
    end = start.advance(100)

    def cells_in(pattern, state):
        return {(x, y) for x, y, each in pattern.states() if each == state}

    assert cells_in(end, 3) == cells_in(start, 3) == set(load("eater").shift(15, 15).cells())
    assert cells_in(end, 4) | cells_in(end, 5) == set(load("glider").cells())
    ever_alive = {cell for time in range(100) for cell in load("marked-eater").advance(time).cells()}
    assert set(end.cells()) == ever_alive


def test_the_gate_passes_an_electron_from_one_clock_but_not_from_both():
    circuit = load("wireworld")
    arrivals = {time for time in range(40, 400) if circuit.advance(time).state(36, 4) == 1}
    assert arrivals == set(range(43, 400, 12)) ^ set(range(49, 400, 18))


def test_the_ant_builds_a_road_with_period_104_after_about_10000_generations():
    def place(generation):
        ((x, y),) = [(x, y) for x, y, state in load("langtons-ant").advance(generation).states() if state > 1]
        return np.array([x, y])

    assert abs(place(10_200 + 104 * 500) - place(10_200)).tolist() == [1000, 1000]
    assert abs(place(9000 + 104 * 5) - place(9000)).tolist() != [10, 10]
    road = load("langtons-ant").advance(11_000)
    assert road.advance(104 * 10**15).population == road.population + 12 * 10**15


def test_the_wire_grows_by_one_arrow_in_8_generations():
    builder = load("wire-builder")
    oracle = DenseLife(builder.to_array(), "JvN29")
    oracle.advance(140)
    assert builder.advance(140).bbox == oracle.bbox
    assert builder.advance(140 + 8 * 1000).bbox.width == oracle.bbox.width + 1000


def test_the_sandpile_ends_as_it_would_in_any_order_of_toppling():
    grains = np.pad(load("sandpile").to_array().astype(int), 20)
    while (falls := grains // 4).any():
        grains += sum(np.roll(falls, way, axis) for way in (1, -1) for axis in (0, 1)) - 4 * falls
    assert grains.sum() == 7 * 32 * 32
    assert load("sandpile").advance(10**6) == Pattern.from_array(grains, load("sandpile").rule, x=-20, y=-20)


def test_the_bug_grows_from_its_soup_as_the_oracle_runs_it():
    bug = load("bug")
    oracle = DenseLife(Pattern.soup(12, 12, seed=6).to_array(), bug.rule)
    oracle.advance(300)
    assert at_origin(Pattern.from_array(oracle.array, bug.rule)) == bug
