"""The memory cap, cancelling and progress."""

import gc
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import hashlife
from hashlife import ArgumentError, Cancelled, Engine, MemoryLimitError, Pattern
from hashlife.dense import DenseLife

MIB = 2**20


def soup(side, engine, seed=1):
    return Pattern.from_array(np.random.default_rng(seed).random((side, side)) < 0.4, engine=engine)


def by_oracle(pattern, generations):
    dense = DenseLife(pattern.to_array(), pattern.rule, x=pattern.bbox.x, y=pattern.bbox.y)
    dense.advance(generations)
    return set(dense.cells())


@pytest.mark.parametrize(
    "options", [{"max_bytes": 1000}, {"max_bytes": 0}, {"threads": 0}, {"threads": 10**30}]
)
def test_senseless_options_are_refused(options):
    with pytest.raises(ArgumentError):
        Engine(**options)


def test_collection_gives_back_what_dead_patterns_held():
    engine = Engine(max_bytes=64 * MIB)
    kept = hashlife.load("acorn", engine=engine)
    soup(1024, engine).advance(100)
    before = engine.used_bytes
    engine.collect()
    assert engine.used_bytes < before / 4
    assert kept.advance(5206).population == 633


def test_a_pattern_that_outgrows_the_cap_leaves_the_others_usable():
    engine = Engine(max_bytes=MIB)
    acorn = hashlife.load("acorn", engine=engine)
    with pytest.raises(MemoryLimitError, match="1 MiB"):
        soup(4096, engine)
    with pytest.raises(MemoryLimitError, match="1 MiB"):
        soup(1024, engine).replace(rule="Seeds").advance(10_000)
    assert acorn.advance(5206).population == 633


def test_drawing_while_another_thread_collects():
    engine = Engine(max_bytes=MIB, method="tree")
    start = soup(256, engine)
    picture = start.to_array()
    with ThreadPoolExecutor() as pool:
        later = pool.submit(start.advance, 4000)
        while not later.done():
            assert np.array_equal(start.to_array(), picture)
    assert engine._store.collection_count > 0
    assert later.result() == soup(256, Engine()).advance(4000)


def test_threads_step_different_rules_on_one_engine():
    engine = Engine(max_bytes=MIB)
    jobs = [
        (soup(96, engine).replace(rule=rule), count) for rule in ("Life", "HighLife") for count in (300, 333)
    ]
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda job: set(job[0].advance(job[1]).cells()), jobs))
    assert results == [by_oracle(*job) for job in jobs]


def test_progress_rises_to_one():
    fractions = []
    soup(1024, Engine()).advance(3000, progress=fractions.append)
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] < fractions[-1] == 1


@pytest.mark.parametrize("max_bytes", [4 * MIB, 256 * MIB])
def test_a_cancelled_step_leaves_no_wrong_memo(max_bytes):
    start = soup(512, Engine(max_bytes=max_bytes))
    cancel = threading.Event()
    with pytest.raises(Cancelled):
        start.advance(2**40, progress=lambda _: cancel.set(), cancel=cancel)
    assert set(start.advance(256).cells()) == by_oracle(start, 256)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_an_endless_step():
    program = """
import hashlife
acorn = hashlife.load("acorn", engine=hashlife.Engine(max_bytes=2**28))
try:
    acorn.replace(rule="B2/S").advance(10**9, progress=lambda _: print(flush=True))
except KeyboardInterrupt:
    print(acorn.advance(5206).population)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, text=True) as child:
        child.stdout.readline()
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=60)[0].split() == ["633"]


def test_a_pattern_in_a_reference_cycle_lets_go_of_its_nodes():
    engine = Engine(max_bytes=8 * MIB)
    for seed in range(10):  # together they are twice the cap
        cycle = [soup(3600, engine, seed)]
        cycle.append(cycle)
        del cycle
        gc.collect()
    engine.collect()
    assert engine.used_bytes < MIB


def test_a_deep_pattern_is_saved_and_hashed_under_a_small_cap():
    far = hashlife.load("gosper", engine=Engine(max_bytes=8 * MIB)).advance(2**1000)
    again = hashlife.loads(hashlife.dumps(far, "mc"))
    assert (again, hash(again)) == (far, hash(far))


def test_a_step_too_long_for_the_cap_is_taken_in_strides():
    assert soup(1024, Engine(max_bytes=MIB)).advance(2048) == soup(1024, Engine()).advance(2048)


def test_an_index_that_grew_for_nodes_gives_way_to_leaves():
    engine = Engine(max_bytes=16 * MIB)
    hashlife.load("gosper", engine=engine).advance(2**2000)
    assert Pattern.soup(9216, 9216, seed=1, engine=engine).bbox.width == 9216


def test_a_very_long_jump_reports_progress_on_the_way(monkeypatch):
    monkeypatch.setattr("hashlife._support.progress._SECONDS_BETWEEN_REPORTS", 0)
    fractions = []

    hashlife.load("gosper", engine=Engine()).advance(2**10_000, progress=fractions.append)
    assert any(0.05 < fraction < 0.95 for fraction in fractions)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_forking_while_another_thread_steps():
    program = """
import os, signal, threading, hashlife
engine, cancel, started = hashlife.Engine(max_bytes=2**24, threads=3), threading.Event(), threading.Event()
def look_for_helpers(fraction):
    if threading.active_count() > 2:
        started.set()
def step():
    try:
        soup = hashlife.Pattern.soup(64, 64, "B34/S34", seed=1, engine=engine)
        soup.advance(10**9, progress=look_for_helpers, cancel=cancel)
    except hashlife.HashlifeError:
        pass
thread = threading.Thread(target=step)
thread.start()
started.wait()
for _ in range(5):
    if not (child := os.fork()):
        signal.alarm(30)
        os._exit(hashlife.load("acorn", engine=engine).advance(5206).population % 256)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
cancel.set()
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == [str(633 % 256)] * 5
