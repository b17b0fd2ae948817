"""When work starts, ends and is shown. The tests hold the clock, and say when each job may end."""

import itertools
import threading
import time

import pytest

from hashlife import Cancelled, MemoryLimitError, Pattern
from hashlife.player.ahead import _forecast
from hashlife.player.ahead._forecast import Forecast

PLACES = [Pattern([(x, 0)]) for x in range(6)]


class Bench:
    """A forecast whose work gives back its pattern, once it is let go."""

    def __init__(self):
        self.now, self.is_running, self.error, self.heeds_cancel = 0.0, False, None, True
        self.started, self.turns = [], threading.Semaphore(0)
        self.forecast = Forecast("guess", self._work, lambda: self.is_running)

    def _work(self, pattern, n, *, progress, cancel):
        progress(0.5)
        self.started.append(pattern)
        while not self.turns.acquire(timeout=0.001):
            if cancel.is_set() and self.heeds_cancel:
                raise Cancelled
        if self.error:
            raise self.error
        return pattern

    def ask(self, place, until=lambda: True):
        deadline = time.monotonic() + 30
        self.forecast.ask(place, 1)
        while not until():
            assert time.monotonic() < deadline
            time.sleep(0.001)
            self.forecast.ask(place, 1)

    def begin(self, place):
        self.ask(place, lambda: self.started[-1:] == [place])

    def finish(self, place):
        self.turns.release()
        self.ask(place, lambda: not self.forecast.is_active)


@pytest.fixture
def bench(monkeypatch):
    bench = Bench()
    monkeypatch.setattr(_forecast, "monotonic", lambda: bench.now)
    yield bench
    bench.turns.release(10)
    bench.forecast.close()


def test_an_old_answer_stays_for_a_blink_and_then_gives_way_to_progress(bench):
    forecast = bench.forecast
    bench.finish(PLACES[0])
    bench.now = 60
    bench.begin(PLACES[1])
    bench.now += 0.15
    assert (forecast.pattern, forecast.progress) == (PLACES[0], None)
    bench.now += 0.1
    assert (forecast.pattern, forecast.progress) == (None, 0.5)
    bench.finish(PLACES[1])
    assert (forecast.pattern, forecast.progress) == (PLACES[1], None)


def test_slow_work_is_cancelled_and_the_places_passed_are_skipped(bench):
    bench.begin(PLACES[0])
    for place in PLACES:
        bench.ask(place)
    bench.now += 0.15
    bench.begin(PLACES[-1])
    assert (bench.started, bench.forecast.pattern) == ([PLACES[0], PLACES[-1]], None)


def test_quick_work_is_shown_though_the_part_never_rests(bench):
    bench.begin(PLACES[0])
    bench.ask(PLACES[1])
    bench.now += 0.05
    bench.turns.release()
    bench.begin(PLACES[1])
    assert bench.forecast.pattern == PLACES[0]


def test_it_gives_up_on_a_run_that_is_too_fast_until_that_stops(bench):
    forecast, bench.is_running = bench.forecast, True
    for place, following in itertools.pairwise(PLACES[:4]):
        bench.begin(place)
        bench.ask(following)
        bench.now += 1
    bench.ask(PLACES[3], lambda: forecast.note)
    assert "cannot keep up with the run" in forecast.note
    assert (bench.started, forecast.progress, forecast.is_active) == (PLACES[:3], None, False)
    bench.is_running = False
    bench.finish(PLACES[3])
    assert (forecast.pattern, forecast.note) == (PLACES[3], "")


@pytest.mark.parametrize(
    ("error", "note"),
    [
        (MemoryLimitError("full"), "The guess does not fit in memory. Try fewer generations."),
        (ValueError("odd"), "There is no guess. ValueError: odd."),
    ],
)
def test_a_failure_is_a_note_and_is_not_tried_again(bench, error, note):
    bench.error = error
    bench.finish(PLACES[0])
    bench.now += 60
    bench.ask(PLACES[0])
    assert not bench.forecast.is_active
    assert (bench.forecast.note, bench.started) == (note, [PLACES[0]])
    bench.error = None
    bench.finish(PLACES[1])
    assert (bench.forecast.note, bench.forecast.pattern) == ("", PLACES[1])


def test_memory_is_given_up_once(bench):
    bench.begin(PLACES[0])
    assert bench.forecast.free_memory()
    bench.ask(PLACES[0])
    assert not bench.forecast.free_memory()
    assert "does not fit" in bench.forecast.note


def test_work_that_cannot_be_cancelled_holds_up_neither_idling_nor_the_exit(bench):
    bench.heeds_cancel = False
    bench.begin(PLACES[0])
    bench.ask(None)
    assert not bench.forecast.is_active
    bench.forecast.close()
    assert bench.forecast.pattern is None
