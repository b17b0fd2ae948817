"""Several threads on one step, and several steps on one engine. `make sanitize` runs these too."""

import random
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial

import pytest
from random_cancels import despite_cancels

from hashlife import Engine, Pattern
from hashlife.core.rasters.raster import raster
from hashlife.dense import DenseLife

MIB = 2**20
# Side of a soup, rule, generations.
JOBS = [
    (640, "B3/S23", 777),
    (300, "B36/S23", 256),
    (300, "B3/S2-i34q", 200),
    (200, "345/2/4", 77),
    (256, "B017/S1", 101),
]


@pytest.fixture(autouse=True)
def short_slices(monkeypatch):
    """So that helpers start, share the index's growth, and cancels land, even in these small jobs."""
    monkeypatch.setattr("hashlife.core.recursion.threads.NODES_PER_SLICE", 64)
    monkeypatch.setattr("hashlife.core.recursion.threads.SOLO_SECONDS", 0)
    monkeypatch.setattr("hashlife.core.store.index_growth.PIECE_SLOTS", 64)


@cache
def by_oracle(side, rule, generations):
    dense = DenseLife(Pattern.soup(side, side, rule, seed=side).to_array(), rule)
    dense.advance(generations)
    return Pattern.from_array(dense.array, rule, x=dense.x, y=dense.y).replace(generation=generations)


def run(engine, side, rule, generations, **options):
    return Pattern.soup(side, side, rule, seed=side, engine=engine).advance(generations, **options)


@pytest.mark.parametrize("threads", [1, 2, 3, 16])
@pytest.mark.parametrize("max_bytes", [MIB, 256 * MIB])
def test_any_number_of_threads_gives_the_oracles_cells(threads, max_bytes):
    engine = Engine(method="tree", max_bytes=max_bytes, threads=threads)
    for job in JOBS:
        assert run(engine, *job) == by_oracle(*job)


@pytest.mark.parametrize("max_bytes", [24 * MIB, 256 * MIB])
def test_an_index_that_threads_have_grown_still_finds_every_square(max_bytes):
    engine = Engine(method="tree", max_bytes=max_bytes, threads=4)
    grown = run(engine, 1024, "B3/S23", 512)
    box = grown.bbox
    rebuilt = Pattern.from_array(grown.to_array(), x=box.x, y=box.y, engine=engine)
    assert rebuilt.replace(generation=512) == grown


def test_helpers_do_part_of_the_work(monkeypatch):
    helpers = []

    class Noted(threading.Thread):
        def start(self):
            helpers.append(self)
            super().start()

    monkeypatch.setattr("hashlife.core.recursion.threads.Thread", Noted)
    engine = Engine(method="tree", threads=4)
    run(engine, 2048, "B3/S23", 512)
    for helper in helpers:
        helper.join(30)
    assert {helper.is_alive() for helper in helpers} == {False}
    assert engine._store.loan_count > 0


@pytest.mark.parametrize("seed", range(4))
def test_callers_helpers_cancels_collections_and_drawing_all_at_once(seed):
    engine = Engine(method="tree", max_bytes=2 * MIB, threads=5)
    drawn = Pattern.soup(300, 300, seed=seed, engine=engine)
    picture = raster(drawn._tree, 0, 1, 40, 40, 3)
    with ThreadPoolExecutor(3) as pool:
        results = [
            pool.submit(despite_cancels, partial(run, engine, *job), random.Random(seed)) for job in JOBS
        ]
        while not all(result.done() for result in results):
            assert raster(drawn._tree, 0, 1, 40, 40, 3) == picture
            threading.Event().wait(0.002)
    assert [result.result() for result in results] == [by_oracle(*job) for job in JOBS]
    assert engine._store.collection_count > 0


def test_a_step_goes_on_if_no_thread_can_start(monkeypatch):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert run(Engine(method="tree", threads=8), *JOBS[1]) == by_oracle(*JOBS[1])
