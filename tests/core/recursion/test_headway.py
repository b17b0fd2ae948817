"""A step under a small cap finishes or says that it cannot. Patience is counted in collections."""

import threading

import pytest

import hashlife
from hashlife import Engine, MemoryLimitError, Pattern
from hashlife.runs._strides import advance_in_strides

MIB = 2**20


class AfterCollections(threading.Event):
    """A `cancel` that is set once an engine has collected so many times."""

    def __init__(self, engine, count):
        super().__init__()
        self.store, self.count = engine._store, count

    def is_set(self):
        return self.store.collection_count > self.count


def advance(pattern, generations, collections):
    return pattern.advance(generations, cancel=AfterCollections(pattern.engine, collections))


@pytest.fixture
def little_patience(monkeypatch):
    monkeypatch.setattr("hashlife.core.recursion.headway.STUCK_WORK", 2**17)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(("max_bytes", "exponent"), [(2 * MIB, 60), (3 * MIB, 60), (2 * MIB, 24)])
def test_a_puffer_whose_recent_memos_do_not_fit_finishes_on_its_highest(max_bytes, exponent, threads):
    puffer = hashlife.load("puffer-train", engine=Engine(max_bytes=max_bytes, threads=threads))
    uncapped = hashlife.load("puffer-train", engine=Engine()).advance(2**exponent)
    assert advance(puffer, 2**exponent, 500) == uncapped


@pytest.mark.usefixtures("little_patience")
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("name", "rule", "exponent"),
    [
        ("puffer-train", "B3/S23", 60),
        ("puffer-train", "B3/S23:T2000000000,2000000000", 60),
        ("gosper", "B3/S23", 400),
    ],
)
def test_a_step_that_gets_nowhere_says_so(name, rule, exponent, threads):
    engine = Engine(max_bytes=MIB, threads=threads)
    acorn = hashlife.load("acorn", engine=engine)
    with pytest.raises(MemoryLimitError, match="gets nowhere under the memory cap of 1 MiB"):
        advance(hashlife.load(name, engine=engine).replace(rule=rule), 2**exponent, 2000)
    assert acorn.advance(5206).population == 633


@pytest.mark.usefixtures("little_patience")
def test_short_strides_do_not_hide_that_a_run_gets_nowhere():
    puffer = hashlife.load("puffer-train", engine=Engine(max_bytes=MIB))

    def keep(_):
        assert puffer.engine._store.collection_count < 2000

    with pytest.raises(MemoryLimitError, match="gets nowhere"):
        advance_in_strides(puffer, 2**60, 0, keep, None)


@pytest.mark.usefixtures("little_patience")
@pytest.mark.parametrize("threads", [1, 4])
def test_a_soup_is_given_the_time_to_settle(threads):
    soup = Pattern.soup(1024, 1024, seed=2, engine=Engine(max_bytes=MIB, threads=threads))
    assert soup.advance(2**60) == Pattern.soup(1024, 1024, seed=2, engine=Engine()).advance(2**60)
    assert soup.engine._store.collection_count > 100


@pytest.mark.usefixtures("little_patience")
def test_a_step_that_repeats_its_work_goes_on_if_its_end_is_near():
    puffer = hashlife.load("puffer-train", engine=Engine(max_bytes=MIB))
    assert puffer.advance(2**17) == hashlife.load("puffer-train", engine=Engine()).advance(2**17)
    assert puffer.engine._store.collection_count > 300
