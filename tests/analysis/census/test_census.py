import cProfile
import pickle
import threading
from collections import Counter

import numpy as np
import pytest
from analysis.census.slow_census import likeness, oracle_history, orbit, slow_census

import hashlife
from hashlife import ArgumentError, Cancelled, Engine, Pattern, census, load, loads
from hashlife.analysis._names import NAMES
from hashlife.dense import DenseLife

GLIDER = loads("bo$2bo$3o!")  # flies right and down
LIGHTWEIGHT = loads("bo2bo$o$o3bo$4o!")  # flies left
BLOCK = loads("2o$2o!")
BLINKER = loads("3o!")
PULSAR = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"

METHUSELAHS = {
    "R-pentomino": ("b2o$2o$bo!", 1103, 116),
    "acorn": ("bo$3bo$2o2b3o!", 5206, 633),
    "diehard": ("6bo$2o$bo3b3o!", 130, 0),
    "rabbits": ("o3b3o$3o2bo$bo!", 17331, 1744),
    "bunnies": ("o5bo$2bo3bo$2bo2bobo$bobo!", 17332, 1744),
    "Lidka": ("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!", 29055, 1625),
    "B-heptomino": ("ob2o$3o$bo!", 148, 28),
    "pi-heptomino": ("3o$obo$obo!", 173, 55),
    "thunderbird": ("3o2$bo$bo$bo!", 243, 46),
    "century": ("2b2o$3o$bo!", 103, 15),
    "Herschel": ("o$3o$obo$2bo!", 128, 24),
}


def assert_as_by_brute_force(pattern):
    result, rule = census(pattern), pattern.rule
    objects = Counter()
    for code, count in result.objects.items():
        objects[likeness(orbit(frozenset(loads(code).cells()), rule, oracle_history)[0])] = count
    expected = slow_census(frozenset(pattern.cells()), rule, result.generation + 40)
    assert (result.lifespan, result.population, objects) == expected


@pytest.mark.parametrize(("text", "lifespan", "population"), METHUSELAHS.values(), ids=METHUSELAHS)
def test_published_lifespans(text, lifespan, population):
    result = census(loads(text))
    assert (result.settled, result.lifespan, result.population) == (True, lifespan, population)


def test_what_the_r_pentomino_leaves_commonest_first():
    result = census(load("r-pentomino"))
    expected = {"block": 8, "glider": 6, "blinker": 4, "beehive": 4, "boat": 1, "ship": 1, "loaf": 1}
    assert [(result.names[code], count) for code, count in result.objects.items()] == list(expected.items())
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    ("text", "objects"),
    [
        ("x = 0, y = 0\n!", {}),
        (PULSAR, {PULSAR: 1}),
        ("2o$o2bo$2b2o!", {"xs6_39c": 1}),
        ("2ob2o$2ob2o!", {"xs4_33": 2}),
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", {"xs4_33": 4}),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", {"xp2_7": 4}),
        ("2o$2o2$4o$o2bo!", {"xs10_32qr": 1}),  # the table needs the block
        ("xs12_g8o653z11", {"xs12_g8o653z11": 1}),  # two ships that touch
        ("xp2_318c", {"xp2_318c": 1}),
        ("xp15_4r4z4r4", {"xp15_4r4z4r4": 1}),
        ("xq4_27deee6", {"xq4_27deee6": 1}),
        ("xp30_w33z8kqrqk8zzzw33", {"xp30_w33z8kqrqk8zzzw33": 1}),
    ],
)
def test_objects_are_told_apart_alike_in_every_phase_and_orientation(text, objects):
    for generation in range(5):
        for pattern in loads(text).advance(generation).orientations():
            result = census(pattern)
            assert (result.lifespan, result.objects) == (0, objects)


@pytest.mark.parametrize("code", [code for code in NAMES if not code.startswith("xs")], ids=NAMES.get)
def test_a_spark_that_has_come_away_still_belongs_to_its_object(code):
    for generation in range(30):
        result = census(loads(code).advance(generation), max_generations=0)
        assert (result.lifespan, result.objects) == (0, {code: 1})


def test_a_spark_that_nothing_makes_again_is_not_an_object():
    result = census(BLOCK | Pattern([(9, 9)]))
    assert (result.lifespan, result.objects) == (1, {"xs4_33": 1})
    assert not census(BLOCK | Pattern([(9, 9)]), max_generations=0).settled


def test_a_long_period_needs_the_budget_for_it():
    twin_bees = loads("17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!")
    assert [code[:5] for code in census(twin_bees, max_period=46).objects] == ["xp46_"]
    assert not census(twin_bees, max_period=45).settled


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B36/S125", "B3/S2-i34q"])
def test_soups_against_brute_force(rule):
    soups = (Pattern.soup(8, 8, rule, seed=seed) for seed in range(100))
    brief = [soup for soup in soups if census(soup, max_generations=256).settled][:8]
    assert len(brief) == 8
    for soup in brief:
        assert_as_by_brute_force(soup)


@pytest.mark.parametrize(
    ("target", "lane"),
    [(BLOCK, lane) for lane in range(-8, 9)] + [(BLINKER, lane) for lane in (-8, -7, -6, 4, 5, 6)],
)
def test_hits_and_near_misses_against_brute_force(target, lane):
    assert_as_by_brute_force(GLIDER | target.shift(20 + lane, 20))


@pytest.mark.parametrize("distance", [1000, 10**30])
def test_a_glider_on_course_for_distant_ash_has_not_settled(distance):
    near, far = (GLIDER | BLOCK.shift(away, away) for away in (10, 10 + distance))
    assert not census(far, max_generations=3000).settled
    crash = census(near)
    assert crash.lifespan > 0
    result = census(far, max_generations=8 * distance)
    assert (result.lifespan, result.objects) == (crash.lifespan + 4 * distance, crash.objects)


@pytest.mark.parametrize("away", [1000, 10**30])
def test_a_glider_that_will_miss_or_is_leaving_has_settled(away):
    assert census(GLIDER | BLOCK.shift(away + 12, away)).lifespan == 0
    assert census(GLIDER | BLOCK.shift(-away, -away)).lifespan == 0


def test_a_fast_spaceship_catches_a_slow_one():
    loafer = loads("b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!")  # left at c/7
    assert not census(loafer | LIGHTWEIGHT.shift(10**6, 2)).settled
    assert census(loafer | LIGHTWEIGHT.shift(10**6, 20)).lifespan == 0
    assert census(loafer | LIGHTWEIGHT.shift(-(10**6), 2)).lifespan == 0


def test_gliders_that_cross_paths_meet_only_if_they_come_together():
    oncoming = GLIDER.transform("flip_x")
    assert not census(GLIDER | oncoming.shift(10**6, 0)).settled
    assert census(GLIDER | oncoming.shift(10**6, 30)).lifespan == 0


def test_oscillators_that_clash_only_in_a_late_phase_are_not_settled_early():
    pentadecathlon, toad = load("pentadecathlon"), load("toad")
    for dx in range(-3, 12, 3):
        pattern = pentadecathlon | toad.shift(dx, 8)
        joint = oracle_history(frozenset(pattern.cells()), "B3/S23", 30)
        apart = [set((pentadecathlon.advance(t) | toad.shift(dx, 8).advance(t)).cells()) for t in range(31)]
        assert (census(pattern).lifespan == 0) == (joint == apart)


def gun_and_eater(distance):
    return load("gosper") | load("eater").shift(14 + distance, distance)


@pytest.mark.parametrize(("distance", "max_period"), [(35, 30), (275, 1024), (875, 1024)])
def test_a_glider_path_may_be_longer_than_the_longest_period(distance, max_period):
    loop = gun_and_eater(distance)
    result = census(loop, max_period=max_period)
    first = loop.advance(result.lifespan)
    assert first.advance(30) == first
    assert loop.advance(result.lifespan - 1) != first.advance(29)
    [(code, count)] = result.objects.items()
    assert (code, count) == (hashlife.identify(first).apgcode, 1)
    assert not census(loop, max_period=29).settled


def test_long_glider_paths_are_told_apart_from_what_lies_around_them():
    loop = gun_and_eater(275).advance(1200)
    around = (
        loads(PULSAR).shift(200, 20) | LIGHTWEIGHT.shift(-50, 0) | GLIDER.shift(100, 30) | BLOCK.shift(9, 200)
    )
    for turned in (loop | loop.advance(7).transform("flip_y").shift(0, -30) | around).orientations()[::3]:
        result = census(turned, max_generations=0, max_period=32)
        counts = Counter(code.partition("_")[0] for code in Counter(result.objects).elements())
        assert (result.lifespan, counts) == (0, {"xp30": 2, "xp3": 1, "xq4": 2, "xs4": 1})


def test_a_long_glider_path_that_will_be_crossed_has_not_settled():
    loop, ship = gun_and_eater(275).advance(1200), LIGHTWEIGHT.shift(10**5, 150)
    assert (loop | ship).advance(3 * 10**5) != loop | ship.advance(3 * 10**5)
    assert not census(loop | ship, max_generations=0, max_period=32).settled


def test_a_glider_path_with_a_gap_in_it_settles_when_the_gap_is_gone():
    loop = gun_and_eater(275).advance(1200)
    box = hashlife.find(GLIDER, loop, any_phase=True)[5].bbox
    gapped = loop - loop.crop(box)
    result = census(gapped)
    assert gapped.advance(result.lifespan) == loop.advance(result.lifespan)
    assert gapped.advance(result.lifespan - 1) != loop.advance(result.lifespan - 1)


def row(pattern, count, right, down):
    cells = list(pattern.cells())
    return Pattern([(x + n * right, y + n * down) for n in range(count) for x, y in cells])


def crowds(count):
    far = 40 * count
    outwards = Pattern()
    for ships in row(GLIDER.shift(50, 50), count, 20, 20), row(LIGHTWEIGHT.shift(-50, 0), count, -20, 0):
        for turned in ships.orientations()[:4]:
            outwards |= turned
    return {
        "abreast": row(GLIDER, count, 10, 0) | row(BLOCK.shift(0, -100), count, 10, 0),
        "leaving down one lane": row(GLIDER.shift(90, 90), count, 9, 9) | row(BLOCK, count, -9, -9),
        "brushing past": row(GLIDER, count, -9, -9) | row(BLOCK.shift(56, 50), count, 9, 9),
        "in eight directions": outwards,
        "passing each other": row(GLIDER, count, -9, -9)
        | row(GLIDER.transform("rotate180").shift(far + 20, far), count, 9, 9),
        "of two periods": row(load("pentadecathlon"), count, 0, 20)
        | row(load("galaxy").shift(0, -30), count, 0, -20),
    }


@pytest.mark.parametrize("name", crowds(1))
def test_the_work_follows_the_objects_and_not_their_pairs(name):
    calls = []
    for count in 50, 200:
        pattern, profile = crowds(count)[name], cProfile.Profile()
        result = profile.runcall(census, pattern, max_generations=0, max_period=32)
        assert (result.lifespan, sum(result.objects.values())) == (0, count * (8 if "eight" in name else 2))
        calls.append(sum(entry.callcount for entry in profile.getstats()))
    assert calls[1] < 5 * calls[0]


@pytest.mark.parametrize("target", ["block", "blinker", "beehive", "lwss"])
def test_rows_of_objects_have_settled_only_if_they_run_as_they_do_apart(target):
    for lane in range(-9, 10):
        ships, others = row(GLIDER, 9, -11, -11), row(load(target).shift(40 + lane, 40), 9, 13, 13)
        is_apart = all(
            (ships | others).advance(t) == ships.advance(t) | others.advance(t) for t in (300, 2000)
        )
        assert (census(ships | others, max_generations=0, max_period=4).lifespan == 0) == is_apart


def test_numpy_integers():
    result = census(load("diehard"), max_generations=np.uint8(200), max_population=np.int8(127))
    assert result.lifespan == 130


def test_the_budget_of_generations_is_exact():
    assert census(load("r-pentomino"), max_generations=1103).lifespan == 1103
    short = census(load("r-pentomino"), max_generations=1102)
    assert (short.settled, short.lifespan, short.generation, short.objects) == (False, None, 1102, {})
    assert census(BLOCK, max_generations=0).lifespan == 0


@pytest.mark.parametrize("name", ["B-heptomino", "Herschel", "century", "diehard"])
def test_a_budget_of_just_the_lifespan_is_enough(name):
    text, lifespan, _ = METHUSELAHS[name]
    assert census(loads(text), max_generations=lifespan).lifespan == lifespan
    assert not census(loads(text), max_generations=lifespan - 1).settled


def test_a_spaceship_that_is_still_beside_the_ash_has_left():
    soup = Pattern.soup(5, 5, "tlife", seed=2583)
    lifespan, _, _ = slow_census(frozenset(soup.cells()), soup.rule, 100)
    assert census(soup, max_generations=lifespan).lifespan == lifespan


def test_endless_growth_is_unsettled():
    gun = census(load("gosper"), max_generations=960)
    assert (gun.settled, gun.generation, gun.population) == (False, 960, 196)
    explosion = census(Pattern.soup(16, 16, "B2/S", seed=1), max_population=5000)
    assert not explosion.settled
    assert explosion.population > 5000
    assert explosion.generation < 1000


def test_the_lifespan_counts_from_the_pattern_as_given():
    assert census(load("r-pentomino").advance(100)).lifespan == 1003


def test_the_answer_does_not_depend_on_the_engine_or_on_earlier_work():
    def answers(seeds, **options):
        return {seed: census(Pattern.soup(16, 16, seed=seed, engine=Engine(**options))) for seed in seeds}

    assert answers(range(10)) == answers(reversed(range(10)), max_bytes=2**24, threads=1)


def test_names_are_only_for_life():
    result = census(BLOCK.replace(rule="HighLife"))
    assert (result.objects, result.names) == ({"xs4_33": 1}, {})


def test_diagonal_cells_do_not_touch_under_a_von_neumann_rule():
    assert census(Pattern([(0, 0), (1, 1)], "B3/S0V")).objects == {"xs1_1": 2}
    assert census(Pattern([(0, 0), (1, 1)], "B3/S1")).objects == {"xs2_12": 1}


def test_generations_spaceships():
    ship = Pattern({(0, 0): 1, (0, 1): 1, (1, 0): 2, (1, 1): 2}, "/2/3")
    result = census(ship | ship.transform("rotate90").shift(50, -50))
    assert (result.lifespan, result.population, result.objects) == (0, 8, {"xq1_03_3": 2})


def test_a_rule_with_a_full_background_is_counted_against_it():
    assert census(load("r-pentomino").replace(rule="AntiLife")).lifespan == 1103


@pytest.mark.parametrize("rule", ["B0134/S012V", "B026/S1", "B2/S34H", "345/3/5", "B2-a/S12"])
@pytest.mark.parametrize("generation", [0, 1])
def test_a_pattern_that_stays_put_settles_when_the_oracle_first_repeats(rule, generation):
    checked = 0
    for seed in range(30):
        soup = Pattern.soup(5, 5, rule, seed=seed).replace(generation=generation)
        result = census(soup, max_generations=128, max_population=500, max_period=32)
        if not result.settled or any(code.startswith("xq") for code in result.objects):
            continue
        dense = DenseLife(soup.to_array(), rule, generation=generation)
        seen = {}
        while True:
            parity = dense.generation % 2 if rule.startswith("B0") and dense.population else 0
            cells = frozenset((x, y, dense.array[y - dense.y, x - dense.x]) for x, y in dense.cells())
            if (parity, cells) in seen:
                break
            seen[parity, cells] = dense.generation - generation
            dense.advance(1)
        assert result.lifespan == seen[parity, cells]
        checked += 1
    assert checked


@pytest.mark.parametrize("budget", [{"max_generations": -1}, {"max_population": -1}, {"max_period": 0}])
def test_a_senseless_budget_is_refused(budget):
    with pytest.raises(ArgumentError):
        census(GLIDER, **budget)


def test_progress_rises_to_one():
    fractions = []
    census(load("acorn"), progress=fractions.append)
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] < fractions[-2] < fractions[-1] == 1


def test_cancelling():
    cancel = threading.Event()
    with pytest.raises(Cancelled):
        census(load("acorn"), progress=lambda _: cancel.set(), cancel=cancel)
