import itertools
import pickle
import threading

import pytest
from hypothesis import given, settings, strategies as st
from life_facts import seeds
from oracle_runs import after

import hashlife
from hashlife import ArgumentError, Cancelled, Glider, LimitError, Pattern, RuleError, gliders, salvo
from hashlife.analysis._geometry import repeated

GLIDER = hashlife.loads("bo$2bo$3o!")
TURNS = {"SE": "identity", "SW": "rotate90", "NW": "rotate180", "NE": "rotate270"}
MOVES = {"SE": (1, 1), "SW": (-1, 1), "NW": (-1, -1), "NE": (1, -1)}
# The move and the cells of each of the 16 shapes, from the oracle.
SHAPES = [
    (MOVES[direction], sorted(after(GLIDER.transform(turn), phase)))
    for direction, turn in TURNS.items()
    for phase in range(4)
]

directions = st.sampled_from(list(TURNS))
numbers = st.integers(-70, 70) | st.integers(-(10**25), 10**25)


def is_island(cells, among):
    near = {(x + right, y + down) for x, y in cells for right in (-1, 0, 1) for down in (-1, 0, 1)}
    return near & among == cells


def free_gliders(pattern):
    now, later = set(pattern.cells()), set(after(pattern, 4))
    for (x, y), ((right, down), shape) in itertools.product(now, SHAPES):
        cells = {(x + column - shape[0][0], y + row - shape[0][1]) for column, row in shape}
        if is_island(cells, now) and is_island({(x + right, y + down) for x, y in cells}, later):
            yield sorted(cells)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(directions, st.integers(-25, 25), st.integers(-99, 99)), max_size=30), seeds, numbers
)
def test_a_crowd_against_brute_force(flights, seed, far):
    crowd = Pattern.soup(60, 60, seed=seed, density=0.02, x=-30, y=-30)
    for flight in flights:
        crowd |= salvo([flight])
    crowd = crowd.shift(far, -far // 3)
    assert sorted(sorted(each.pattern.cells()) for each in gliders(crowd)) == sorted(free_gliders(crowd))


@given(directions, numbers, numbers, numbers.map(abs), numbers.map(abs))
def test_the_formulas_and_their_inverse(direction, x, y, generation, n):
    glider = GLIDER.shift(x, y).transform(TURNS[direction]).replace(generation=generation)
    expected = Glider(direction, x - y, generation - 4 * y)
    assert gliders(glider) == gliders(glider.advance(n)) == [expected]
    assert salvo([expected], generation + n) == glider.advance(n) == gliders(glider.advance(n))[0].pattern


def test_published_counts():
    assert len(gliders(hashlife.load("acorn").advance(5206))) == 13
    assert len(gliders(hashlife.load("r-pentomino").advance(1103))) == 6


@pytest.mark.parametrize("generation", range(4))
def test_the_closest_stream(generation):
    stream = [Glider("NW", 7, timing) for timing in range(0, 1400, 14)]
    assert gliders(salvo(stream).advance(generation)) == stream


def test_a_guns_stream_is_in_one_lane_in_every_phase():
    for generation in range(300, 330):
        found = gliders(hashlife.load("gosper").advance(generation))
        steps = {(b.direction, b.lane - a.lane, b.timing - a.timing) for a, b in itertools.pairwise(found)}
        assert steps == {("SE", 0, 30)}


@pytest.mark.parametrize(
    "rule", ["B36/S23", "B0123478/S01234678", "LifeHistory", "LifeSuper", "R1,C0,M0,S2..3,B3..3,NM"]
)
def test_other_rules(rule):
    flights = [Glider(direction, 9, -50) for direction in sorted(TURNS)]
    later = salvo(flights, rule=rule).advance(41)
    assert gliders(later) == flights
    assert all(each.pattern <= later and each.pattern.population == 5 for each in gliders(later))


def test_a_glider_is_found_across_the_edges_of_a_torus():
    start = salvo([("SW", 2, 0)], rule="B3/S23:T12,9")
    for generation in range(60):
        (found,) = gliders(start.advance(generation))
        assert (found.direction, found.pattern) == ("SW", start.advance(generation))


def test_a_huge_pattern_is_counted_before_any_is_listed():
    with pytest.raises(LimitError, match="there are 1,000,000,000,000 gliders"):
        gliders(repeated(GLIDER, (9, 0), 10**12))
    blocks = repeated(hashlife.load("block"), (9, 0), 10**12)
    assert gliders(blocks | GLIDER.shift(50, 50)) == [Glider("SE", 0, -200)]


def test_a_glider_is_plain_data():
    (found,) = gliders(GLIDER.advance(9))
    assert found.to_dict() == {"direction": "SE", "lane": 0, "timing": 0}
    assert pickle.loads(pickle.dumps(found)).pattern == GLIDER
    assert gliders(Pattern()) == []


def test_refusals():
    with pytest.raises(RuleError, match="does not fly under the rule B2/S"):
        gliders(GLIDER.replace(rule="B2/S"))
    with pytest.raises(RuleError, match="does not fly SE under"):
        salvo([("SE", 0, 0)], rule="23/3/3")
    with pytest.raises(ArgumentError, match="NE, NW, SE or SW, not 'N'"):
        salvo([("N", 0, 0)])
    with pytest.raises(ArgumentError, match="share a cell"):
        salvo([("SE", 0, 0), ("SE", 0, 1)])
    with pytest.raises(TypeError, match="list of gliders"):
        salvo(("SE", 0, 0))
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        gliders(GLIDER, cancel=cancel)


def test_gliders_that_are_many_laps_apart_wrap_round_a_torus():
    rule = "B3/S23:T20,20"
    laid = salvo([("SE", 0, 80 * 10**30), ("SE", 6, 0)], 0, rule)
    assert laid == (GLIDER | GLIDER.shift(6, 0)).replace(rule=rule)


def test_gliders_sort_as_they_are_listed():
    found = gliders(hashlife.load("acorn").advance(5206))
    assert sorted(set(found)) == found
