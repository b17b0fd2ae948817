import threading

import pytest
from hypothesis import given, settings, strategies as st
from life_facts import grids, rules, seeds, state_soup
from oracle_runs import generations

import hashlife
from hashlife import Cancelled, Engine, Pattern, Rule, RuleError, first_contact

GLIDER, BLOCK = hashlife.loads("bo$2bo$3o!"), hashlife.loads("2o$2o!")
LIFE_BY_RANGE = "R2,C0,S2-3,B3,NW0000001110010100111000000"  # Life, as a rule that the tree cannot run
offsets = st.integers(-14, 14)


def by_oracle(a, b, n):
    runs = zip(generations(a | b, n), generations(a, n), generations(b, n), strict=True)
    return next((time for time, (both, one, other) in enumerate(runs) if both != other | one), None)


@settings(max_examples=40)
@given(rules, seeds, offsets, offsets, st.integers(0, 90), st.integers(0, 1))
def test_any_rule_against_the_oracle(rule, seed, x, y, n, generation):
    a, b = (
        Pattern.from_array(state_soup(seed + side, 4, 4, rule.states), rule).replace(generation=generation)
        for side in range(2)
    )
    assert first_contact(a, b.shift(x, y), n) == by_oracle(a, b.shift(x, y), n)


@given(
    st.sampled_from(["B3/S23", LIFE_BY_RANGE]),
    st.lists(st.sampled_from(["glider", "lwss", "eater", "blinker", "pi-heptomino"]), min_size=2, max_size=2),
    st.integers(0, 7),
    offsets,
    offsets,
)
@settings(max_examples=60)
def test_collisions_against_the_oracle(rule, names, turn, x, y):
    a, b = (hashlife.load(name).replace(rule=rule) for name in names)
    b = b.orientations()[turn].shift(x, y)
    assert first_contact(a, b, 70) == by_oracle(a, b, 70)


@settings(max_examples=25)
@given(grids(st.sampled_from([20, 24])), st.integers(-8, 7), st.integers(-8, 7))
def test_any_grid_against_the_oracle(grid, x, y):
    a, b = (each.replace(rule=f"B3/S23:{grid}") for each in (GLIDER, BLOCK.shift(x, y)))
    assert first_contact(a, b, 300) == by_oracle(a, b, 300)


@pytest.mark.parametrize("name", ["wireworld", "langtons-ant", "brians-brain"])
def test_many_states(name):
    a = hashlife.load(name)
    for x in (0, 3, a.bbox.width + 1):
        b = a.advance(5).shift(x, 1)
        assert first_contact(a, b, 80) == by_oracle(a, b, 80)


def test_a_shared_cell_in_two_states_need_be_no_contact():
    ship = hashlife.loads("x = 2, y = 2, rule = /2/9\n2A$2B!")
    dying = Pattern({(0, -2): 8, (40, 0): 2}, ship.rule)
    for other in (dying, dying.shift(0, 3), Pattern({(0, 2): 2}, ship.rule), ship.advance(1)):
        assert first_contact(ship, other, 99) == by_oracle(ship, other, 99)


def test_a_contact_that_heals_counts():
    eater = hashlife.loads("2o$obo$2bo$2b2o!")
    doomed, nearer = GLIDER | eater.shift(30, 30), eater.shift(10, 10)
    assert (doomed | nearer).advance(200) == doomed.advance(200) | nearer
    assert first_contact(doomed, nearer, 10**18) == by_oracle(doomed, nearer, 50) > 0


@pytest.mark.parametrize("rule", ["B3/S23", "LifeHistory", LIFE_BY_RANGE])
@pytest.mark.parametrize("far", [10**12, 10**100])
def test_it_leaps(rule, far):
    near = by_oracle(GLIDER, BLOCK.shift(30, 30), 200)
    glider, block = GLIDER.replace(rule=rule), BLOCK.shift(30 + far, 30 + far).replace(rule=rule)
    assert first_contact(glider, block, far**2) == near + 4 * far
    assert first_contact(glider, block, near + 4 * far - 1) is None
    assert first_contact(glider, block.shift(9, 0), far**2) is None
    assert first_contact(glider, glider.shift(5, 5), far**2) is None


def test_a_stream_and_a_distant_eater():
    gun, eater = hashlife.load("gosper"), hashlife.load("eater")
    x, y = max(gun.advance(120).cells(), key=sum)
    near = by_oracle(gun, eater.shift(x, y), 200)
    assert first_contact(gun, eater.shift(x + 10**12, y + 10**12), 10**18) == near + 4 * 10**12


def test_a_glider_that_never_hits_on_a_torus():
    rule = Rule.parse("B3/S23:T32,32")
    assert first_contact(GLIDER.replace(rule=rule), BLOCK.shift(12, 0).replace(rule=rule), 10**18) is None


def test_a_boundary_is_a_contact():
    glider, boundary = GLIDER.replace(rule="LifeHistory"), Pattern({(9, 9): 6}, "LifeHistory")
    runs = zip(generations(glider | boundary, 40), generations(glider, 40), strict=True)
    odd = [[{cell for cell, state in run.items() if state % 2} for run in pair] for pair in runs]
    assert first_contact(glider, boundary, 40) == [both == alone for both, alone in odd].index(False)


def test_edge_cases():
    assert first_contact(GLIDER, Pattern(), 10**9) is first_contact(GLIDER, GLIDER, 10**9) is None
    assert first_contact(GLIDER, BLOCK.shift(3, 1), 0) is None
    other = hashlife.loads("2o$2o!", engine=Engine(method="streams")).shift(30, 30)
    assert first_contact(other, GLIDER, 200) == by_oracle(GLIDER, other, 200)
    with pytest.raises(RuleError, match="cannot combine"):
        first_contact(GLIDER, BLOCK.replace(rule="B36/S23"), 1)
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        first_contact(GLIDER, other, 200, cancel=cancel)
