"""A long run shows whole patterns on the way, whichever method steps it."""

import itertools

import pytest
from life_facts import state_soup
from oracle_checks import assert_same, both

from hashlife import Engine
from hashlife.runs import _strides
from hashlife.runs._strides import advance_in_strides


def check_each_kept(rule, generations, seconds, **options):
    """The generations that were kept, each of which has been held to the oracle."""
    start, oracle = both(state_soup(1, 40, 40, 2), rule, Engine(**options), -20, -20, generation=1)
    kept, fractions = [], []
    advance_in_strides(start, generations, seconds, kept.append, fractions.append)
    for pattern in kept:
        oracle.advance(pattern.generation - oracle.generation)
        assert_same(pattern, oracle)
    assert kept[-1].generation == 1 + generations
    assert fractions == sorted(fractions)
    assert 0 <= fractions[0] <= fractions[-1] <= 1
    return [pattern.generation - 1 for pattern in kept]


@pytest.mark.parametrize(
    ("rule", "options"),
    [
        ("B017/S1", {}),
        ("B017/S1:T900,900", {"method": "tiles"}),
        ("B017/S1:T64,64", {"method": "tree"}),
        ("B017/S1:K64*,64", {"method": "tree"}),
    ],
    ids=["tree", "tiles", "unrolled torus", "joined edges"],
)
def test_what_is_kept_is_the_oracles_generation(rule, options):
    assert len(set(check_each_kept(rule, 301, 0, **options))) > 1


def test_a_stride_that_is_overdue_is_given_up_for_a_shorter_one(monkeypatch):
    """With one node to a slice, and a tick at each look at the clock, a stride's time is its work."""
    monkeypatch.setattr("hashlife.core.recursion.threads.NODES_PER_SLICE", 1)
    monkeypatch.setattr(_strides, "monotonic", itertools.count().__next__)
    monkeypatch.setattr(
        _strides._KeepingWatcher, "_adjust", lambda self, took: setattr(self, "_exponent", 20)
    )
    assert check_each_kept("B34/S34", 16 + 256, 0, threads=1)[:2] == [16, 32]
