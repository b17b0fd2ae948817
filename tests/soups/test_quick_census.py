"""The quick census of a search against the general one, soup by soup.

HASHLIFE_SOUPS sets how many soups of each common rule are compared.
"""

import os
from collections import Counter
from functools import partial

import numpy as np
import pytest
from life_facts import ACORN, GLIDER, GOSPER_GUN, LIGHTWEIGHT_SPACESHIP, PENTADECATHLON, drawn, live_cells

from hashlife import Engine, Pattern, Rule, census
from hashlife.analysis.census._budget import Budget
from hashlife.analysis.census._orbits import PhasedRule, shape_of
from hashlife.analysis.census._quick import _repeater, quick_census
from hashlife.core.ash.composites import composite
from hashlife.soups._batch import LONGEST_KEPT, Job, Tally, run_batch, with_exact_lifespans
from hashlife.soups._soup import make_soup, soup_cells

SOUPS = int(os.environ.get("HASHLIFE_SOUPS", "200"))
ROOMY = Budget(100_000, 100_000, 1024)
BLOCK = drawn("oo oo")


def general(pattern, budget):
    return census(
        pattern,
        max_generations=budget.max_generations,
        max_population=budget.max_population,
        max_period=budget.max_period,
    )


def quickly(quick, cells, width, height):
    """The objects of one soup and the bounds on its lifespan, or None and None."""
    [bounds] = quick.take(cells, width, height, range(1), None)
    objects = Counter()
    for codes, times, _ in quick.take_found():
        objects.update({code: count * times for code, count in codes.items()})
    assert bounds or not objects
    return (dict(objects), bounds) if bounds else (None, None)


def share_taken(rule, symmetry, count, budget):
    """The share of some soups that the quick census takes. Each must agree with the general one."""
    rule, engine, taken = Rule.parse(rule), Engine(method="tree", threads=1, max_bytes=2**26), 0
    quick = quick_census(rule, budget)
    for number in range(count):
        width, height, cells = soup_cells("quick", symmetry, range(number, number + 1))
        objects, bounds = quickly(quick, cells, width, height)
        if bounds:
            expected = general(make_soup(rule, "quick", number, engine, symmetry=symmetry), budget)
            assert expected.settled, number
            assert (number, objects) == (number, expected.objects)
            assert bounds[0] <= expected.lifespan <= bounds[1] <= budget.max_generations
            taken += 1
    return taken / count


@pytest.mark.parametrize("rule", ["B3/S23", "B38/S23", "B36/S23", "B3/S2-i34q", "B3678/S34678"])
def test_common_rules(rule):
    assert share_taken(rule, None, SOUPS, ROOMY) > 0.9


@pytest.mark.parametrize(
    "rule",
    [
        "B2/S34H",
        "B36/S125",
        "AntiLife",
        "B0238/S02",
        "B012348/S0124",
        "B3/S23/3",
        "B34/S345/6",
        "B2/S013V",
    ],
)
def test_other_families(rule):
    assert share_taken(rule, None, SOUPS // 5, Budget(3000, 3000, 64)) > 0.1


@pytest.mark.parametrize("symmetry", ["C1", "1x256", "C2_2", "D8_1"])
def test_symmetric_and_long_soups(symmetry):
    assert share_taken("B3/S23", symmetry, SOUPS // 5, ROOMY) > 0.9


@pytest.mark.parametrize(
    "budget",
    [Budget(500, 10**5, 1024), Budget(10**5, 140, 1024), Budget(2000, 10**5, 1), Budget(2000, 10**5, 3)],
)
def test_a_tight_budget_leaves_the_same_soups_unsettled(budget):
    assert 0.05 < share_taken("B3/S23", None, SOUPS // 2, budget) < 0.9


SMALL_OBJECTS = [
    "oo oo",
    "ooo",
    ".oo. o..o .oo.",
    "oo. o.o .o.",
    ".o. o.o .o.",
    ".ooo ooo.",
    "oo.. oo.. ..oo ..oo",
]


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B38/S238", "B3/S23-q", "B34kz5e7c8/S23-a4ityz5k"])
def test_small_objects_side_by_side_are_told_apart_as_the_general_census_does(rule):
    chance, phased, taken = np.random.default_rng(1), PhasedRule(Rule.parse(rule), 0), 0
    learn = partial(_repeater, phased=phased, window=8)
    for _ in range(1500):
        cells = set()
        for rows in chance.choice(SMALL_OBJECTS, chance.integers(2, 4)):
            cells |= live_cells(
                np.rot90(drawn(rows), chance.integers(4)), *chance.integers(7, size=2).tolist()
            )
        shape = shape_of(sorted((x, y, 1) for x, y in cells))
        if found := composite(shape, phased.logic.tables[0], learn):
            assert found.codes == learn(shape).codes, shape
            taken += 1
    assert taken > 20


def test_less_work_is_spent_on_each_soup_where_most_are_given_up():
    quick, ash = quick_census(Rule.conways_life(), ROOMY), scene((ACORN, 0, 0)).tobytes()
    assert quickly(quick, ash, 400, 400)[1]
    for _ in range(8):
        assert quickly(quick, scene((GOSPER_GUN, 0, 0)).tobytes(), 400, 400) == (None, None)
    assert quickly(quick, ash, 400, 400) == (None, None)


def scene(*parts):
    array = np.zeros((400, 400), np.uint8)
    for part, x, y in parts:
        array[y : y + part.shape[0], x : x + part.shape[1]] |= part
    return array


@pytest.mark.parametrize("lane", range(-9, 10))
@pytest.mark.parametrize(
    "target", [BLOCK, PENTADECATHLON, GLIDER[::-1, ::-1], LIGHTWEIGHT_SPACESHIP.T], ids=range(4)
)
def test_a_glider_that_will_hit_or_only_just_miss_something_far_off(target, lane):
    array = scene((GLIDER, 0, 0), (target, 300 + lane, 300))
    objects, bounds = quickly(quick_census(Rule.conways_life(), ROOMY), array.tobytes(), 400, 400)
    expected = census(Pattern.from_array(array))
    assert objects == expected.objects
    assert bounds[0] <= expected.lifespan <= bounds[1]


@pytest.mark.parametrize("budget", [ROOMY, Budget(600, 180, 1024)])
def test_batches_add_up_to_what_the_general_census_gives(budget):
    job, tally = Job(rule=Rule.conways_life(), seed="batches", budget=budget), Tally()
    for numbers in range(3), range(3, 40), range(40, 41), range(41, 150):
        tally = tally.followed_by(run_batch(job, numbers, None)[0])
    assert LONGEST_KEPT // 2 < len(tally.contenders) < 4 * LONGEST_KEPT
    tally = with_exact_lifespans(tally, job, None)
    results = [general(make_soup(job.rule, job.seed, number), budget) for number in range(150)]
    lives = sorted((-result.lifespan, number) for number, result in enumerate(results) if result.settled)
    assert tally == Tally(
        soups=150,
        objects=sum((Counter(result.objects) for result in results), Counter()),
        samples={code: number for number in range(149, -1, -1) for code in results[number].objects},
        longest={number: -negated for negated, number in lives[:LONGEST_KEPT]},
        unsettled=tuple(number for number, result in enumerate(results) if not result.settled),
        overgrown=tuple(n for n, result in enumerate(results) if result.population > budget.max_population),
    )
