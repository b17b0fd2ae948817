"""Neither what a store remembers nor what it forgets may change a cell."""

import pytest
from hypothesis import given, settings, strategies as st
from life_facts import (
    rules,
    soup,
    soups,
)
from oracle_checks import (
    LIFE,
    SMALLEST_CAP,
    assert_same,
    both,
    offsets,
    step_counts,
)

from hashlife import Engine, Pattern
from hashlife.core.kernel.circuit import available_kernels
from hashlife.dense import DenseLife


@settings(max_examples=40)
@given(soups(40), offsets, st.lists(rules, min_size=2, max_size=2), st.data())
def test_a_memo_never_answers_for_another_rule_or_step(array, offset, two_rules, data):
    engine = Engine(method="tree")
    start = Pattern.from_array(array, x=offset, y=offset, engine=engine)
    for _ in range(6):
        rule, step = data.draw(st.sampled_from(two_rules)), data.draw(step_counts)
        oracle = DenseLife(array, rule, x=offset, y=offset)
        oracle.advance(step)
        assert_same(start.replace(rule=rule).advance(step), oracle)
        if data.draw(st.booleans()):
            engine.collect()


@pytest.mark.parametrize(
    ("rule", "step", "x", "y"),
    [("B3/S23", 512, -300, -300), ("B36/S23", 499, 2**64 - 300, 5), ("B34/S34", 256, -(2**31) - 7, -17)],
)
def test_collection_in_the_middle_of_a_step(rule, step, x, y):
    array = soup(step, 768, 768, 0.4)
    oracle = DenseLife(array, rule, x=x, y=y)
    oracle.advance(step)
    for kernel in available_kernels():
        engine = Engine(method="tree", max_bytes=SMALLEST_CAP, _kernel=kernel)
        start, unmoved = both(array, rule, engine, x, y)
        before = engine._store.collection_count
        pattern = start.advance(step)
        assert engine._store.collection_count - before >= 2
        assert engine.used_bytes <= SMALLEST_CAP
        assert_same(pattern, oracle)
        assert_same(start, unmoved)


def test_many_steps_in_one_crowded_engine():
    """Ballast fills most of the cap, so collections strike often, anywhere, and amid other steps' memos."""
    engine = Engine(method="tree", max_bytes=SMALLEST_CAP)
    ballast = both(soup(0, 1800, 1800), LIFE, engine)
    collections_while_stepping = []

    @settings(max_examples=250)
    @given(st.integers(0, 2**32), rules, offsets, offsets, step_counts)
    def check(seed, rule, x, y, step):
        start, oracle = both(soup(seed, 130, 130), rule, engine, x, y)
        before = engine._store.collection_count
        pattern = start.advance(step)
        collections_while_stepping.append(engine._store.collection_count - before)
        oracle.advance(step)
        assert_same(pattern, oracle)

    check()
    assert sum(collections_while_stepping) >= 10
    assert_same(*ballast)
