"""Streams, forced, against the oracle, the tree and Golly. The scenes are seeded."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from glider_scenes import DIRECTIONS, by_streams, by_tree, glider, passing_streams, random_scene, stream
from golly_runs import population_in_golly
from oracle_checks import SMALLEST_CAP, assert_same
from random_cancels import despite_cancels

import hashlife
from hashlife import Cancelled, Engine, MemoryLimitError, Pattern, Rect
from hashlife.dense import DenseLife
from hashlife.engine.stepping_methods import _streams
from hashlife.picture import rasterize

EPOCHS = [4, 8, 12, 32, 64, 100, 256, None]


def oracle_of(pattern):
    return DenseLife(pattern.to_array(), "B3/S23", x=pattern.bbox.x, y=pattern.bbox.y)


@pytest.mark.parametrize("seed", range(40))
def test_a_scene_is_the_oracles_after_each_of_several_uneven_steps(seed):
    chance = random.Random(seed)
    pattern = by_streams(random_scene(seed), chance.choice(EPOCHS))
    oracle = oracle_of(pattern)
    for count in (chance.randint(1, 7), chance.randint(50, 200), 1, chance.randint(50, 200)):
        pattern = pattern.advance(count)
        oracle.advance(count)
        assert_same(pattern, oracle)
    assert pattern.engine.methods_used == ("streams",)


@pytest.mark.parametrize("first_seed", range(1000, 2000, 125))
def test_a_thousand_scenes_are_the_trees_long_after(first_seed):
    for seed in range(first_seed, first_seed + 125):
        chance, cells = random.Random(seed), random_scene(seed)
        count = chance.randint(1, 3000)
        assert by_streams(cells, chance.choice(EPOCHS)).advance(count) == by_tree(cells).advance(count), seed


@pytest.mark.parametrize("second", DIRECTIONS)
@pytest.mark.parametrize("epoch", [8, 64])
def test_streams_on_every_near_lane(second, epoch):
    chance = random.Random(epoch)
    for lane in range(-16, 17):
        cells = stream(chance, (1, 1), 0, 0, 12, start=80) | stream(chance, second, lane, 0, 12, start=80)
        assert by_streams(cells, epoch).advance(1001) == by_tree(cells).advance(1001), lane


def test_a_glider_whose_partner_has_gone_meets_the_next():
    """The first from the north-east is stopped on its way, long after both meetings were foreseen."""
    block = {(600, -601), (601, -601), (600, -600), (601, -600)}
    cells = (
        glider((1, 1), 0, 0, -4000) | glider((-1, 1), 0, 0, -4000) | block | glider((-1, 1), 200, 200, -4800)
    )
    expected = by_tree(cells).advance(6000)
    assert expected != by_tree(cells - glider((-1, 1), 200, 200, -4800)).advance(6000) | by_tree(
        glider((-1, 1), 200, 200, 1200)
    )
    assert by_streams(cells, 16).advance(6000) == expected


@pytest.mark.parametrize("seed", range(12))
def test_a_pattern_is_measured_and_drawn_alike_with_its_gliders_outside(seed):
    chance, cells = random.Random(seed), random_scene(seed) | passing_streams(30, seed=seed)
    count = chance.randint(1, 600)
    expected, pattern = by_tree(cells).advance(count), by_streams(cells, 16).advance(count)
    assert (pattern.population, pattern.bbox, bool(pattern)) == (expected.population, expected.bbox, True)
    for scale_log2 in (0, 1, 2, 3, 4, 5, 6, 9, 13, 40, 58, 70):
        side = 200 << scale_log2
        rect = Rect(-chance.randrange(side), -chance.randrange(side), side, side)
        pictures = [rasterize(each, rect, scale_log2=scale_log2).values for each in (pattern, expected)]
        np.testing.assert_array_equal(*pictures)


def test_all_else_that_a_pattern_does_sees_its_gliders():
    cells = passing_streams(20)
    expected, engine = by_tree(cells).advance(333), Engine(method="streams")
    uses = [
        lambda pattern: set(pattern.cells()),
        lambda pattern: hashlife.dumps(pattern, "rle"),
        lambda pattern: pickle.loads(pickle.dumps(pattern)),
        lambda pattern: pattern.transform("rotate90").shift(5, 6),
        lambda pattern: pattern.replace(rule="B36/S23", name="other").crop((-99, -99, 500, 500)),
        lambda pattern: (pattern - expected).population,
        lambda pattern: pattern.advance(0),
        hash,
    ]
    for use in uses:
        assert use(Pattern(cells, engine=engine).advance(333)) == use(expected)


def test_an_earlier_pattern_goes_on_from_where_it_was():
    cells = random_scene(7) | passing_streams(20)
    first = by_streams(cells, 32).advance(50)
    later = [first.advance(count) for count in (300, 77, 1)]
    assert [first, *later] == [by_tree(cells).advance(50 + count) for count in (0, 300, 77, 1)]


def test_nothing_and_what_dies_out():
    assert not by_streams([]).advance(1000)
    gone = by_streams([(0, 0), (1, 0)]).advance(7)
    assert (gone.population, gone.bbox, bool(gone)) == (0, None, False)


@pytest.mark.parametrize("offset", [2**31, -(2**32), 2**55 - 100, -(2**57), 2**63, -(2**64), 2**300])
def test_far_from_the_origin(offset):
    cells = random_scene(3) | passing_streams(10)
    pattern = by_streams(cells, 64).shift(offset, -offset).advance(500).advance(499)
    expected = by_tree(cells).advance(999).shift(offset, -offset)
    assert pattern.bbox == expected.bbox
    np.testing.assert_array_equal(*(rasterize(each, expected.bbox).values for each in (pattern, expected)))
    assert pattern == expected
    assert pattern.engine.methods_used == ("streams",)


@pytest.mark.parametrize(
    ("width", "methods"), [(2**54, "streams"), (2**57, "streams"), (2**62, "tree"), (2**99, "tree")]
)
def test_a_pattern_of_any_width(width, methods):
    cells = random_scene(5) | {(x + width, y - width) for x, y in random_scene(6)}
    pattern = by_streams(cells, 64).advance(999)
    assert pattern == by_tree(cells).advance(999)
    assert pattern.engine.methods_used == (methods,)


def test_only_the_tree_can_end_a_huge_step():
    engine = Engine(method="streams")
    gun = hashlife.load("gosper", engine=engine).advance(2**100 + 3)
    assert gun == hashlife.load("gosper", engine=Engine(method="tree")).advance(2**100 + 3)
    assert engine.methods_used == ("streams", "tree")


@pytest.mark.parametrize("seed", range(6))
def test_under_the_smallest_cap(seed):
    cells = (
        random_scene(seed) | set(Pattern.soup(100, 100, seed=seed).cells()) | passing_streams(100, seed=seed)
    )
    pattern = by_streams(cells, 64, max_bytes=SMALLEST_CAP, threads=1 + seed % 2)
    for _ in range(5):
        pattern = pattern.advance(999)
        assert pattern.engine.used_bytes <= SMALLEST_CAP
    assert pattern == by_tree(cells).advance(5 * 999)
    assert pattern.engine._store.collection_count > 0
    assert "streams" in pattern.engine.methods_used


def test_when_the_records_outgrow_the_cap_the_tree_goes_on():
    engine = Engine(method="streams", max_bytes=SMALLEST_CAP, _epoch=256)
    assert hashlife.load("gosper", engine=engine).advance(10**6) == hashlife.load("gosper").advance(10**6)
    assert engine.methods_used == ("streams", "tree")


def test_the_records_count_towards_the_cap_until_they_are_let_go():
    start = by_streams(passing_streams(5000), threads=1)
    start.engine.collect()
    before = start.engine.used_bytes
    pattern = start.advance(4)
    assert start.engine.used_bytes > before + 10_000 * 100
    start.engine.collect()  # which leaves only the list of the gliders
    assert before + 10_000 * 16 < start.engine.used_bytes < before + 10_000 * 40
    del pattern
    start.engine.collect()
    assert start.engine.used_bytes == before


def test_a_pattern_whose_gliders_were_put_back_takes_no_more_room_than_its_tree():
    cells, used = passing_streams(5000), []
    for pattern in (by_streams(cells).advance(9), by_tree(cells).advance(9)):
        pattern.state(0, 0)
        pattern.engine.collect()
        used.append(pattern.engine.used_bytes)
    assert used[0] == used[1]


def test_what_was_done_stands_if_an_epoch_does_not_fit(monkeypatch):
    class Tiring:
        def __init__(self, *arguments, make=_streams.Stepper):
            self._stepper, self._steps_left = make(*arguments), 9
            self.close = self._stepper.close

        def advance(self, *arguments):
            self._steps_left -= 1
            if not self._steps_left:
                raise MemoryLimitError("no room")
            return self._stepper.advance(*arguments)

    monkeypatch.setattr(_streams, "Stepper", Tiring)
    pattern = by_streams(random_scene(1), 16).advance(1000)
    assert pattern == by_tree(random_scene(1)).advance(1000)
    assert pattern.engine.methods_used == ("streams", "tree")


def test_patterns_that_are_kept_do_not_crowd_out_the_squares():
    cells = passing_streams(200)
    kept = [by_streams(cells, 4, max_bytes=2 * SMALLEST_CAP)]
    for _ in range(60):
        kept.append(kept[-1].advance(4))
    assert kept[0].engine.used_bytes <= 2 * SMALLEST_CAP
    assert kept[::20] == [by_tree(cells).advance(count) for count in (0, 80, 160, 240)]


@pytest.mark.parametrize("seed", range(3))
def test_callers_helpers_cancels_and_collections_all_at_once(monkeypatch, seed):
    monkeypatch.setattr("hashlife.core.recursion.threads.NODES_PER_SLICE", 64)
    monkeypatch.setattr("hashlife.core.recursion.threads.SOLO_SECONDS", 0)
    engine = Engine(method="streams", max_bytes=3 * SMALLEST_CAP, threads=3, _epoch=64)
    jobs = [
        passing_streams(150, seed=seed) | set(Pattern.soup(side, side, seed=seed).cells())
        for side in (9, 200, 300)
    ]

    def run(cells):
        pattern, chance = Pattern(cells, engine=engine), random.Random(seed)
        for _ in range(3):
            pattern = despite_cancels(partial(pattern.advance, 777), chance)
        return pattern

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(run, jobs)) == [by_tree(cells).advance(3 * 777) for cells in jobs]
    assert engine._store.collection_count > 0
    assert "streams" in engine.methods_used


class CancelsLater:
    """An event that is set from its nth look on."""

    def __init__(self, looks):
        self.looks = looks

    def is_set(self):
        self.looks -= 1
        return self.looks < 0


def test_a_cancel_at_each_moment_of_an_epoch_leaves_every_pattern_as_it_was():
    cells = passing_streams(2500, lanes=2)
    start, expected = by_streams(cells, 64, threads=1), by_tree(cells).advance(73)
    for looks in range(100):
        earlier = start.advance(3)
        try:
            earlier.advance(70, cancel=CancelsLater(looks))
        except Cancelled:
            assert earlier.advance(70) == expected
        else:
            break
    assert 2 < looks < 99
    for looks in range(1, 8):
        with pytest.raises(Cancelled):
            start.advance(300, cancel=CancelsLater(looks))
    assert start.advance(73) == expected


@pytest.mark.parametrize(
    ("name", "generations"),
    [("linear-propagator-p237228340.mc.gz", 2**19), ("demonoid-c512-hashlife-friendly.mc.gz", 2**15)],
)
def test_constructors_have_gollys_population_and_the_trees_cells(need_program, name, generations):
    bgolly, path = need_program("bgolly"), Path("/usr/share/golly/Patterns/HashLife", name)
    if not path.exists():
        pytest.skip("Golly's patterns are not where Debian puts them")
    pattern = hashlife.load(path, engine=Engine(method="streams")).advance(generations)
    assert pattern.population == population_in_golly(bgolly, path, generations)
    assert pattern == hashlife.load(path, engine=Engine(method="tree")).advance(generations)
