import itertools
import multiprocessing
import os
import time

import pytest

from hashlife import Cancelled, LimitError, Pattern
from hashlife.analysis.batches import _asking
from hashlife.analysis.batches._asking import ask_of_each
from hashlife.analysis.batches._worker import Failure


def row(length, name=""):
    return length, Pattern([(x, 0) for x in range(length)], name=name)


def population(pattern, cancel):
    if pattern.name == "raises":
        raise ZeroDivisionError("no cells")
    if pattern.name == "dies":
        os._exit(1)
    while pattern.name == "endless":
        if cancel.is_set():
            raise Cancelled
        time.sleep(0.01)
    return pattern.population


@pytest.mark.parametrize("workers", [1, 3])
def test_answers_come_in_order(workers):
    rows = [row(n % 17) for n in range(500)]
    assert list(ask_of_each(population, rows, workers=workers)) == [(n, n) for n, _ in rows]


def test_a_failure_takes_only_its_own_place():
    rows = [
        *map(row, range(20)),
        row(1, "raises"),
        (2, Failure("unread")),
        row(3, "dies"),
        *map(row, range(20)),
    ]
    answers = [answer for _, answer in ask_of_each(population, rows, workers=2)]
    assert answers[:20] == answers[23:] == list(range(20))
    assert answers[20:22] == [Failure("ZeroDivisionError: no cells"), Failure("unread")]
    assert "died" in answers[22].cause


def test_answers_do_not_wait_for_a_later_slow_pattern_and_closing_stops_the_workers():
    before = set(multiprocessing.active_children())
    answers = ask_of_each(population, [*map(row, range(40)), row(1, "endless")], workers=1)
    assert [next(answers) for _ in range(40)] == [(n, n) for n in range(40)]
    answers.close()
    assert set(multiprocessing.active_children()) == before


def test_patterns_are_read_only_a_little_ahead(monkeypatch):
    monkeypatch.setattr(_asking, "_MOST_AHEAD", 30)
    numbers = itertools.count()
    answers = ask_of_each(population, (row(n % 5) for n in numbers), workers=2)
    assert len(list(itertools.islice(answers, 200))) == 200
    answers.close()
    assert next(numbers) <= 230


def test_an_error_in_the_file_comes_after_the_answers_before_it():
    def rows():
        yield from map(row, range(3))
        raise LimitError("too long")

    answers = ask_of_each(population, rows(), workers=2)
    assert [next(answers) for _ in range(3)] == [(0, 0), (1, 1), (2, 2)]
    with pytest.raises(LimitError, match="too long"):
        next(answers)
