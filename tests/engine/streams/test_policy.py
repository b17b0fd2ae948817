"""When streams are chosen and left, and how long their epochs are. It goes by counts, so nothing is timed."""

import math

import pytest
from glider_scenes import by_tree, glider, passing_streams

import hashlife
from hashlife import Engine, MemoryLimitError, Pattern
from hashlife.core.tree.tree import Tree
from hashlife.engine.stepping_methods import _streams
from hashlife.engine.streams_policy import _forecast
from hashlife.engine.streams_policy._balance import Balance
from hashlife.engine.streams_policy._epoch_length import LONGEST, SHORTEST, EpochLength
from hashlife.picture import rasterize
from hashlife.runs._strides import advance_in_strides

STREAMS = passing_streams(600, lanes=2)


def on_auto(cells, rule="B3/S23", **options):
    return Pattern(cells, rule, engine=Engine(threads=1, **options))


def work_of(pattern):
    return pattern.engine._options.history.work


@pytest.fixture
def starts(monkeypatch):
    """The trees whose gliders have been taken out, in order."""
    trees, streams = [], _streams.Streams
    monkeypatch.setattr(_streams, "Streams", lambda tree: trees.append(tree) or streams(tree))
    return trees


def test_streams_take_over_from_the_tree_where_gliders_pass():
    pattern, expected = on_auto(STREAMS).advance(30_001), by_tree(STREAMS).advance(30_001)
    assert pattern == expected
    assert "streams" in pattern.engine.methods_used
    assert work_of(pattern) < work_of(expected) / 4


@pytest.mark.parametrize(
    ("start", "generations"),
    [
        (lambda: on_auto(hashlife.load("gosper").cells()), 2**40),
        (lambda: on_auto(hashlife.load("puffer-train").cells()), 2**24),
        (lambda: on_auto(Pattern.soup(512, 512, seed=1).cells()), 5000),
        (lambda: on_auto(STREAMS, "B38/S23"), 8000),
        (lambda: on_auto(STREAMS, "B3/S23:P100000,100000"), 4000),
    ],
    ids=["gun", "puffer", "soup", "another rule", "a grid"],
)
def test_elsewhere_no_glider_is_taken_out(starts, start, generations):
    assert "streams" not in start().advance(generations).engine.methods_used
    assert not starts


@pytest.mark.parametrize("generations", [2**40 + 1, 2**100, 10**400], ids=range(3))
def test_the_tree_takes_over_again_once_it_can_skip_ahead(generations):
    pattern, expected = on_auto(STREAMS).advance(generations), by_tree(STREAMS).advance(generations)
    assert pattern.engine.methods_used == ("streams", "tree")
    assert pattern == expected
    assert work_of(pattern) < work_of(expected) / 2


def test_it_does_so_before_guns_have_filled_the_records(monkeypatch):
    reached = []
    monkeypatch.setattr(
        _streams, "Streams", lambda tree, make=_streams.Streams: reached.append(make(tree)) or reached[-1]
    )
    guns = {(x + 100_000 + 200 * lane, y) for lane in range(20) for x, y in hashlife.load("gosper").cells()}
    pattern = on_auto(STREAMS | guns).advance(2**60)
    assert pattern == by_tree(STREAMS | guns).advance(2**60)
    assert 2400 < max(streams.outside_count for streams in reached) < 50_000


def test_a_failure_on_one_pattern_is_not_held_against_another(monkeypatch):
    blocks = {(10**6 + x, y) for x in range(900) if x % 3 for y in range(300) if y % 3}
    larger = on_auto(STREAMS | blocks)
    engine = larger.engine
    with monkeypatch.context() as patch:
        patch.setattr(_streams, "Streams", NoRoom)
        larger.advance(30_000)
    assert engine._options.history.forecast._failures
    assert Pattern(passing_streams(600, lanes=2, seed=2), engine=engine).advance(
        30_000
    ).engine.methods_used == ("tree", "streams")


class NoRoom:
    generations_left = cost = 0

    def __init__(self, tree):
        pass

    def begin_epoch(self, length, check):
        raise MemoryLimitError("no room")


def test_a_script_that_edits_after_each_step_soon_stops_taking_the_gliders_out(starts):
    pattern = on_auto(STREAMS)
    for turn in range(600):
        pattern = pattern.advance(33) | Pattern([(10**6, 10 * turn)], engine=pattern.engine)
    assert 1 <= len(starts) <= 2


def test_nor_are_they_put_back_for_ever_for_one_that_reads_the_cells():
    pattern = on_auto(passing_streams(3000, lanes=2)).advance(2**13)
    assert not isinstance(pattern._cells, Tree)
    outside = 0
    for _ in range(200):
        pattern.state(0, 0)
        pattern = pattern.advance(4)
        outside += not isinstance(pattern._cells, Tree)
    assert outside < 50


def test_a_trial_that_fails_gives_the_step_back_and_is_seldom_repeated(monkeypatch, starts):
    monkeypatch.setattr("hashlife.core.streams.epochs.EPOCH_COST", 10**9)
    monkeypatch.setattr(_forecast, "_MANY_PASSING_TILES", 2)  # so that the tree's rate is known first
    pattern, expected = on_auto(STREAMS).advance(30_001), by_tree(STREAMS).advance(30_001)
    assert pattern == expected
    assert 1 <= len(starts) <= 3
    assert 0.9 < work_of(pattern) / work_of(expected) < 1.1


def test_a_run_in_short_steps_takes_its_gliders_out_once_and_never_puts_them_back(starts):
    pattern, kept_outside = on_auto(STREAMS), 0
    for _ in range(400):
        pattern = pattern.advance(33).replace(name="as a viewer would")
        rasterize(pattern, pattern.bbox, scale_log2=8)
        kept_outside += pattern.population > 0 and not isinstance(pattern._cells, Tree)
    assert len(starts) == 1
    assert kept_outside > 300
    work = work_of(pattern)
    assert pattern == by_tree(STREAMS).advance(400 * 33)
    assert work_of(pattern.advance(5)) == work


def test_cells_with_gliders_outside_can_change_their_rule_or_jump_far():
    pattern, expected = on_auto(STREAMS).advance(20_001), by_tree(STREAMS).advance(20_001)
    assert not isinstance(pattern._cells, Tree)
    assert pattern.replace(rule="B36/S23").advance(9) == expected.replace(rule="B36/S23").advance(9)
    assert pattern.advance(2**70) == expected.advance(2**70)


def test_progress_rises_through_the_change_of_method(monkeypatch):
    monkeypatch.setattr("hashlife._support.progress._SECONDS_BETWEEN_REPORTS", 0)
    fractions = []
    on_auto(STREAMS).advance(200_000, progress=fractions.append)
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1
    assert len({fraction for fraction in fractions if 0.5 < fraction < 1}) > 1


@pytest.mark.parametrize("method", ["auto", "streams"])
def test_a_long_run_keeps_whole_patterns_on_the_way(method):
    kept, start = [], on_auto(STREAMS | glider((1, -1), 9000, 0), method=method)
    advance_in_strides(start, 40_001, 0, kept.append, None)
    generations = [pattern.generation for pattern in kept]
    assert generations == sorted(generations)
    assert generations[-1] == 40_001
    assert "streams" in start.engine.methods_used
    for pattern in kept[:: len(kept) // 3]:
        assert pattern == by_tree(STREAMS | glider((1, -1), 9000, 0)).advance(pattern.generation)


def lengths_under(best, first_rate):
    """The length of each of many epochs, where a generation costs least at the length `best`."""
    length, lengths = EpochLength(first_rate), []
    for _ in range(3000):
        generations = length.generations
        length.count(generations, 4000, int(generations / best * (8000 + 4000 * generations / best)))
        length.review()
        lengths.append(generations)
    return lengths


@pytest.mark.parametrize("best", [SHORTEST, 2**9, 2**16])
@pytest.mark.parametrize("first_rate", [None, 0.1, 1000])
def test_the_length_settles_at_the_cheapest(best, first_rate):
    late = lengths_under(best, first_rate)[1000:]
    assert late.count(best) > len(late) / 2
    assert all(abs(math.log2(length / best)) <= 1 for length in late)


def test_the_length_runs_past_its_limit_when_there_is_only_bookkeeping():
    length = EpochLength(1000)
    for _ in range(2000):
        length.count(length.generations, 100, 0)
        length.review()
    assert length.generations > LONGEST


def test_old_savings_do_not_hide_a_loss_for_long():
    balance = Balance(tree_rate=10, trial_cost=400)
    assert not balance.is_proven
    balance.count(1000, 2000)
    assert balance.is_proven
    assert balance.has_paid
    balance.count(100, 2000)
    assert not balance.is_used_up
    balance.count(100, 3000)
    assert balance.is_used_up
    assert balance.saving == 5000
