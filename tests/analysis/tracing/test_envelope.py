import threading

import pytest
from hypothesis import given, settings, strategies as st
from life_facts import grids, rules, seeds, state_soup
from oracle_runs import generations

import hashlife
from hashlife import ArgumentError, Cancelled, Engine, LimitError, Pattern, envelope
from hashlife.rules import has_marks


def assert_right(pattern, n):
    step = 2 if has_marks(pattern.rule) else 1
    alive = {
        cell for states in generations(pattern, n) for cell, state in states.items() if state % 2 or step == 1
    }
    found = envelope(pattern, n)
    assert set(found.states()) == {(x, y, 1) for x, y in alive}
    assert (found.rule, found.generation) == (pattern.rule, pattern.generation)


@settings(max_examples=20)
@given(rules, seeds, st.integers(0, 90), st.integers(0, 1), st.sampled_from([0, -37, 10**20]))
def test_any_rule_against_the_oracle(rule, seed, n, generation, x):
    soup = Pattern.from_array(state_soup(seed, 6, 5, rule.states), rule, x=x)
    assert_right(soup.replace(generation=generation), n)


@settings(max_examples=25)
@given(
    st.sampled_from(["B3/S23", "/2/3", "B013/S2"]), grids(st.sampled_from([8, 40])), seeds, st.integers(0, 90)
)
def test_any_grid_against_the_oracle(rule, grid, seed, n):
    assert_right(Pattern.soup(5, 5, f"{rule}:{grid}", seed=seed), n)


@pytest.mark.parametrize("name", ["bug", "marked-eater", "wireworld", "langtons-ant", "sandpile"])
@pytest.mark.parametrize("n", [10, 131])
def test_many_states_and_long_range(name, n):
    assert_right(hashlife.load(name, marks=True), n)


@pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])
def test_a_boundary_kills(rule):
    cells = {(1, 0): 1, (2, 1): 3, (0, 2): 1, (1, 2): 5, (2, 2): 1, (4, 4): 4, (0, 9): 2, (8, 8): 6}
    assert_right(Pattern(cells, rule), 99)


@pytest.mark.parametrize(
    ("pattern", "period", "start"),
    [
        (hashlife.load("lwss"), 4, 40),
        (hashlife.load("gosper"), 60, 120),
        (hashlife.load("glider") | hashlife.load("pi-heptomino").shift(-30, 0), 4, 300),
        (hashlife.loads("x = 2, y = 2, rule = /2/3\n2A$2B!"), 1, 10),
        (Pattern(hashlife.load("glider").cells(), "R1,C0,M0,S2..3,B3..3,NM"), 4, 41),
    ],
)
def test_it_grows_in_a_straight_line_for_ever(pattern, period, start):
    first, second = (len(set().union(*generations(pattern, n))) for n in (start, start + period))
    assert envelope(pattern, start + 10**30 * period).population == first + 10**30 * (second - first)


def test_a_forced_method_is_no_obstacle():
    glider = hashlife.load("glider", engine=Engine(method="streams"))
    assert_right(glider, 30)
    assert envelope(glider, 30).engine is glider.engine


def test_refusals(monkeypatch):
    with pytest.raises(ArgumentError, match="negative"):
        envelope(Pattern(), -1)
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        envelope(hashlife.load("acorn"), 10**9, cancel=cancel)
    monkeypatch.setattr("hashlife.analysis.recurrence._watching.MAX_WATCHED_GENERATIONS", 20)
    with pytest.raises(LimitError, match="did not within 20"):
        envelope(Pattern.soup(9, 9, "R2,C0,M0,S1..3,B1..2,NM", seed=1), 10**9)
