import multiprocessing
import os
import shutil
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import hashlife
from hashlife import Pattern, search
from hashlife._support import workers as pools
from hashlife.runs import _periodic_saving
from hashlife.soups import _batch

STORED = Path(__file__).parents[1] / "stored" / "search-checkpoint-1.txt"
STORED_WITH_SYMMETRY = STORED.with_name("search-checkpoint-2.txt")


class Inline(Executor):
    def __init__(self):
        self.batches = []

    def submit(self, function, job, numbers, max_bytes):
        self.batches.append(numbers)
        future = Future()
        future.set_result(function(job, numbers, max_bytes))
        return future


@pytest.fixture(scope="module")
def expected():
    return search(200, executor=Inline())


@pytest.mark.parametrize(("rule", "budget"), [("B3/S23", 1500), ("B36/S23", 500), ("B3/S", 100)])
def test_it_adds_up_the_census_of_each_soup(rule, budget):
    each = [
        hashlife.census(Pattern.soup(16, 16, rule, seed=f"é:{number}"), max_generations=budget)
        for number in range(60)
    ]
    result = search(60, rule=rule, seed="é", max_generations=budget, workers=2)
    assert result.soups == 60
    assert result.objects == sum((Counter(one.objects) for one in each), Counter())
    assert result.unsettled == tuple(n for n, one in enumerate(each) if not one.settled)
    assert result.samples == {
        code: min(n for n, one in enumerate(each) if code in one.objects) for code in result.objects
    }
    lives = sorted((-one.lifespan, n) for n, one in enumerate(each) if one.settled)  # B3/S has many ties
    assert list(result.longest.items()) == [(n, -lifespan) for lifespan, n in lives[:10]]
    assert not result.explosive


@pytest.mark.parametrize(
    ("symmetry", "rule"), [("C1", "B3/S23"), ("D8_1", "B3/S23"), ("1x256", "B36/S23"), ("C2_2", "23/3/3")]
)
def test_with_a_symmetry_it_runs_catagolues_soups(symmetry, rule):
    soups = [Pattern.catagolue_soup(f"k_é{number}", symmetry, rule) for number in range(12)]
    each = [hashlife.census(soup, max_generations=2000) for soup in soups]
    result = search(12, rule=rule, seed="k_é", symmetry=symmetry, max_generations=2000, workers=2)
    assert result.symmetry == symmetry
    assert result.objects == sum((Counter(one.objects) for one in each if one.settled), Counter())
    assert [result.soup(number) for number in range(12)] == soups


def test_the_commonest_objects_come_in_the_published_order():
    result = search(1500, workers=2)
    assert [result.names[code] for code in list(result.objects)[:4]] == [
        "block",
        "blinker",
        "beehive",
        "glider",
    ]


def test_workers_and_memory_make_no_difference(expected):
    assert repr(search(200, workers=3, max_bytes=6 * 2**20)) == repr(expected)
    with ThreadPoolExecutor(4) as threads:
        assert repr(search(200, executor=threads, workers=4)) == repr(expected)
        assert threads.submit(abs, -1).result() == 1


def test_few_batches_are_in_flight_however_many_soups_there_are():
    class Idle(Executor):
        def submit(self, *_):
            futures.append(Future())
            return futures[-1]

    futures, calls, cancel = [], [], threading.Event()

    def progress(fraction):
        calls.append(fraction)
        if len(calls) == 2:
            cancel.set()

    with pytest.raises(hashlife.Cancelled):
        search(10**12, executor=Idle(), workers=2, progress=progress, cancel=cancel)
    assert 2 <= len(futures) <= 32
    assert all(future.cancelled() for future in futures)


def test_a_killed_worker_costs_no_soup(expected):
    before, killed = set(multiprocessing.active_children()), []

    def kill_one(fraction):
        if fraction > 0.05 and not killed:
            killed.append((set(multiprocessing.active_children()) - before).pop())
            killed[0].kill()

    assert search(200, workers=2, progress=kill_one) == expected
    assert killed[0].exitcode
    assert set(multiprocessing.active_children()) == before


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_from_a_script(method, tmp_path, expected):
    script = tmp_path / "script.py"
    script.write_text(
        "import hashlife, multiprocessing\n"
        "if __name__ == '__main__':\n"
        f"    multiprocessing.set_start_method({method!r})\n"
        "    print(hashlife.search(200, workers=2))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60, check=True)
    assert (done.stdout, done.stderr) == (f"{expected}\n", "")


@pytest.mark.skipif(os.name != "posix", reason="needs signal masks")
@pytest.mark.parametrize("blocked", [[], [2, 15]])
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_the_callers_signals_and_later_children_are_as_they_were(method, blocked, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(f"""
import hashlife, multiprocessing, signal
def show():
    print(sorted(map(int, signal.pthread_sigmask(signal.SIG_BLOCK, []))), flush=True)
if __name__ == '__main__':
    multiprocessing.set_start_method({method!r})
    signal.pthread_sigmask(signal.SIG_SETMASK, {blocked})
    hashlife.search(2, workers=1)
    show()
    multiprocessing.Process(target=show).start()
""")
    assert subprocess.check_output([sys.executable, script], text=True, timeout=60) == f"{blocked}\n" * 2


def test_more_workers_than_one_pool_can_have(monkeypatch, expected):
    sizes = []

    class Pool(pools.ProcessPoolExecutor):
        def __init__(self, size, *more):
            sizes.append(size)
            super().__init__(size, *more)

    before, seen = set(multiprocessing.active_children()), set()
    monkeypatch.setattr(pools, "ProcessPoolExecutor", Pool)
    monkeypatch.setattr(pools, "_MAX_POOL_SIZE", 2)
    assert (
        search(200, workers=3, progress=lambda _: seen.update(multiprocessing.active_children())) == expected
    )
    assert (sorted(sizes), len(seen - before)) == ([1, 2], 3)
    assert set(multiprocessing.active_children()) == before


def test_numpy_integers():
    numbers = {
        "soups": 3,
        "seed": 7,
        "workers": 2,
        "max_bytes": 2**30,
        "max_generations": 900,
        "max_period": 30,
    }
    result = search(**{name: np.int32(number) for name, number in numbers.items()}, executor=Inline())
    assert repr(result) == repr(search(**numbers, executor=Inline()))
    assert result.soup(np.uint8(2)) == Pattern.soup(16, 16, seed="7:2")


def test_workers_that_keep_dying_are_an_error(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import hashlife, multiprocessing\n"
        "multiprocessing.set_start_method('spawn', force=True)\n"
        "print(hashlife.search(5, workers=1))\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=60, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert "stopped after 0 soups: its worker processes keep dying" in done.stderr


def test_a_closed_executor_is_an_error():
    executor = ThreadPoolExecutor(1)
    executor.shutdown()
    with pytest.raises(hashlife.HashlifeError, match="takes no more work"):
        search(5, executor=executor)


def test_an_explosive_rule_is_said_to_be_one_early():
    fractions, warned_at = [], []

    def progress(fraction):
        fractions.append(fraction)
        if caught.list:
            warned_at.append(fraction)

    with pytest.warns(RuntimeWarning, match="B2/S is explosive") as caught:
        result = search(100, rule="B2/S", max_population=2000, executor=Inline(), progress=progress)
    assert warned_at[0] <= 0.1
    assert (fractions == sorted(fractions), fractions[-1], len(caught)) == (True, 1, 1)
    assert (result.explosive, result.objects) == (True, {})
    assert result.unsettled == result.overgrown == tuple(range(100))


def test_a_soup_too_large_for_the_working_size_gets_the_whole_share(monkeypatch):
    monkeypatch.setattr(_batch, "_WORKING_BYTES", 2**20)
    options = {"rule": "B2/S", "max_population": 10**6, "workers": 1}
    with pytest.raises(hashlife.MemoryLimitError, match="soup 0 does not fit in a worker's 1 MiB"):
        search(1, max_bytes=2**20, **options)
    assert search(1, executor=Inline(), max_bytes=2**28, **options).overgrown == (0,)


def test_a_cancelled_search_resumes_where_it_stopped(tmp_path, expected):
    cancel, executor = threading.Event(), Inline()
    with pytest.raises(hashlife.Cancelled):
        search(200, checkpoint=tmp_path / "c", cancel=cancel, progress=lambda f: f > 0.2 and cancel.set())
    assert repr(search(200, checkpoint=tmp_path / "c", executor=executor)) == repr(expected)
    assert executor.batches[0].start > 40


def test_a_stored_checkpoint_of_version_1_is_resumed(tmp_path):
    options, executor = {"seed": "stored", "max_generations": 2000}, Inline()
    resumed = search(60, checkpoint=shutil.copy(STORED, tmp_path), executor=executor, **options)
    assert [number for batch in executor.batches for number in batch] == list(range(40, 60))
    assert resumed == search(60, executor=Inline(), **options)
    assert resumed.unsettled[0] < 40


def test_a_stored_checkpoint_of_version_2_is_resumed(tmp_path):
    options, executor = {"seed": "stored", "symmetry": "C2_4", "max_generations": 2000}, Inline()
    resumed = search(60, checkpoint=shutil.copy(STORED_WITH_SYMMETRY, tmp_path), executor=executor, **options)
    assert [number for batch in executor.batches for number in batch] == list(range(40, 60))
    assert resumed == search(60, executor=Inline(), **options)


@pytest.mark.parametrize(("symmetry", "stored"), [(None, STORED), ("C2_4", STORED_WITH_SYMMETRY)])
def test_a_checkpoint_is_written_in_the_oldest_version_that_holds_it(tmp_path, symmetry, stored):
    path = tmp_path / "c"
    search(40, seed="stored", symmetry=symmetry, max_generations=2000, checkpoint=path, executor=Inline())
    assert path.read_bytes() == stored.read_bytes()


@pytest.mark.parametrize(
    ("edit", "options", "cause"),
    [
        (lambda _: b"bo$2bo$3o!", {}, "not the checkpoint"),
        (lambda _: b"", {}, "not the checkpoint"),
        (lambda data: data[:-20], {}, "damaged"),
        (lambda data: data.replace(b'"soups": 40', b'"soups": 41'), {}, "damaged"),
        (lambda data: data.replace(b"checkpoint 1", b"checkpoint 3"), {}, "later release"),
        (bytes, {"seed": "other"}, "seed 'stored', not 'other'"),
        (bytes, {"symmetry": "C1"}, "with no symmetry, not 'C1'"),
        (lambda _: STORED_WITH_SYMMETRY.read_bytes(), {}, "with symmetry 'C2_4', not without one"),
        (lambda _: STORED_WITH_SYMMETRY.read_bytes(), {"symmetry": "C1"}, "with symmetry 'C2_4', not 'C1'"),
        (bytes, {"rule": "B36/S23"}, "rule 'B3/S23'"),
        (bytes, {"max_generations": 2**20000}, "max_generations '2000'"),
        (bytes, {"soups": 39}, "already holds 40 soups"),
    ],
)
def test_the_wrong_checkpoint_is_refused_and_kept(tmp_path, edit, options, cause):
    path, data = tmp_path / "c", edit(STORED.read_bytes())
    path.write_bytes(data)
    with pytest.raises(hashlife.FileError, match=cause):
        search(**{"soups": 60, "seed": "stored", "max_generations": 2000} | options, checkpoint=path)
    assert path.read_bytes() == data


@pytest.mark.parametrize(
    ("error", "cause"), [(hashlife.FileError("no space"), "no space"), (MemoryError(), "out of memory")]
)
def test_a_checkpoint_that_fails_does_not_lose_the_result(tmp_path, monkeypatch, error, cause):
    def refuse(*_):
        raise error

    monkeypatch.setattr(_periodic_saving, "write_atomically", refuse)
    with pytest.warns(RuntimeWarning, match=f"out of date: {cause}"):
        assert search(3, checkpoint=tmp_path / "c", executor=Inline()).soups == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"soups": -1}, "negative"),
        ({"soups": 2**20000}, "at most"),
        ({"workers": 0}, "workers"),
        ({"workers": 4, "max_bytes": 2**21}, "each worker"),
        ({"rule": "B3/S23:T20,20"}, "unbounded"),
        ({"max_population": -1}, "negative"),
        ({"max_period": 0}, "period"),
        ({"symmetry": "C3"}, "no symmetry 'C3': expected one of C1, C2_1"),
        ({"symmetry": ""}, "no symmetry ''"),
        ({"symmetry": "C1", "seed": "\ud800"}, "surrogate"),
        ({"checkpoint": "no/such/folder"}, "folder does not exist"),
        ({"checkpoint": ""}, "name is empty"),
    ],
)
def test_bad_arguments(options, cause):
    with pytest.raises(hashlife.HashlifeError, match=cause):
        search(**{"soups": 1} | options)


def test_no_soups():
    result = search(0)
    assert (result.soups, result.objects, result.longest) == (0, {}, {})
    with pytest.raises(hashlife.ArgumentError, match="no soup 0"):
        result.soup(0)
