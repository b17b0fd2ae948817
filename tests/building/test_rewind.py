import itertools
import re
import threading

import pytest
from hypothesis import assume, given, settings, strategies as st
from oracle_runs import after, generations, states_of

import hashlife
from hashlife import ArgumentError, Cancelled, Pattern, rewind, salvo
from hashlife.analysis._geometry import repeated

GLIDER, BLOCK = hashlife.loads("bo$2bo$3o!"), hashlife.loads("2o$2o!")
SHIPS = ["glider", "lwss", "mwss", "hwss", "loafer", "copperhead", "weekender"]
OBJECTS = [*SHIPS, "eater", "blinker", "toad", "beacon", "pulsar", "galaxy", "pentadecathlon", "queen-bee"]


def objects(names):
    def placed(name, phase, turn):
        return hashlife.load(name).advance(phase).orientations()[turn].replace(generation=0)

    return st.builds(placed, st.sampled_from(names), st.integers(0, 29), st.integers(0, 7))


def as_pattern(states, like):
    return Pattern(states, like.rule)


@settings(max_examples=40)
@given(
    st.lists(objects(OBJECTS), min_size=1, max_size=5), st.integers(0, 60), st.sampled_from([0, -(10**20)])
)
def test_objects_go_back_to_where_the_oracle_began(parts, n, far):
    start = Pattern()
    for index, part in enumerate(parts):
        start |= part.shift(130 * index, 0)
    assert rewind(Pattern(after(start, n)).shift(far, far), n) == start.shift(far, far)


@settings(max_examples=40)
@given(objects(SHIPS[:4]), objects(OBJECTS), st.integers(-8, 8), st.integers(-8, 8))
def test_a_collision_goes_back_from_the_last_generation_before_it(ship, target, x, y):
    start, other = rewind(ship, 200), rewind(target.shift(x, y), 200)
    n = (hashlife.first_contact(start, other, 300) or 301) - 1
    last = Pattern(after(start | other, n))
    assert after(rewind(last, n), n) == states_of(last)


FLIGHTS = st.tuples(st.sampled_from(["NE", "NW", "SE", "SW"]), st.integers(-9, 9), st.integers(20, 90))


@settings(max_examples=60)
@given(st.lists(FLIGHTS, min_size=2, max_size=4, unique_by=lambda flight: flight[0]), st.integers(0, 90))
def test_a_few_gliders_go_back_from_any_generation_before_they_meet(flights, n):
    start, parts = salvo(flights), [salvo([flight]) for flight in flights]
    contacts = [hashlife.first_contact(*pair, n) for pair in itertools.combinations(parts, 2)]
    n = min([n, *(contact - 1 for contact in contacts if contact)])
    last = after(start, n)
    assume(len(last) == start.population and Pattern(last) <= salvo(flights, n))
    assert rewind(Pattern(last), n) == start


def test_many_gliders_that_already_touch():
    oncoming = GLIDER.transform("rotate180")
    start, touching = Pattern(), 0
    for lane, phase in itertools.product(range(-4, 5), range(4)):
        other = oncoming.advance(phase).shift(20 + lane, 20)
        n = hashlife.first_contact(GLIDER, other, 99) - 1
        pair = Pattern(after(GLIDER | other, n))
        touching += len(pair.components()) == 1
        start |= pair.shift(40 * lane, 40 * phase)
    assert touching > 1
    assert after(rewind(start, 20), 20) == states_of(start)


@pytest.mark.parametrize("phase", range(4))
def test_close_packed_salvos(phase):
    ships = repeated(hashlife.load("hwss"), (0, 7), 6) | repeated(
        hashlife.load("lwss").shift(0, 50), (7, 0), 6
    )
    start = ships | salvo([("NE", 0, timing) for timing in range(-900, -400, 14)]) | BLOCK.shift(99, 99)
    assert rewind(Pattern(after(start, 20 + phase)), 20 + phase) == start


def test_very_far_back():
    start = GLIDER | hashlife.load("pulsar").shift(50, 0) | hashlife.load("copperhead").shift(-50, 0)
    earlier = rewind(start.advance(10**30 + 7), 10**30)
    assert (earlier, earlier.generation) == (start.advance(7), 7)


def test_a_huge_regular_pattern():
    ash = repeated(BLOCK | hashlife.load("blinker").shift(5, 0), (12, 0), 10**12)
    start = ash | repeated(GLIDER.shift(0, 9), (9, 0), 10**12) | GLIDER.transform("rotate180").shift(0, -9)
    assert rewind(start.advance(1001), 1001) == start


def test_a_gun_and_its_eater_are_one_object():
    gun, eater = hashlife.load("gosper"), hashlife.load("eater")
    x, y = max(gun.advance(150).cells(), key=sum)
    pairs = (gun | eater.shift(x + right, y) for right in range(-4, 5))
    loop = next(pair.advance(300) for pair in pairs if pair.advance(300) == pair.advance(330))
    start = loop | GLIDER.transform("rotate180").shift(-20, -20)
    assert rewind(start.advance(77), 77) == start


def test_only_the_counter_stops():
    earlier = rewind(GLIDER.replace(generation=5, name="kept"), 8)
    assert (earlier, earlier.generation, earlier.name) == (GLIDER.shift(-2, -2), 0, "kept")


@pytest.mark.parametrize("n", [1, 2, 5, 10**30 + 1])
def test_a_flashing_background_keeps_its_phase(n):
    oscillator = Pattern([(0, 0)], "B0/S").advance(10)
    assert oscillator
    assert oscillator == oscillator.advance(2)
    earlier = rewind(oscillator.replace(generation=0), n)
    assert (earlier, earlier.generation) == (oscillator.advance(n), n % 2)


@pytest.mark.parametrize("name", ["bug", "wireworld"])
def test_other_families(name):
    start = hashlife.load(name).advance(500)
    start |= start.shift(300, 300).transform("rotate180")
    assert rewind(as_pattern(after(start, 9), start), 9) == start


def test_marks_are_left_out():
    start = (GLIDER | BLOCK.shift(20, 0)).replace(rule="LifeHistory")
    assert rewind(start.advance(50), 50) == start


def test_on_a_torus_objects_cross_the_edges():
    start = (hashlife.load("lwss") | hashlife.load("beacon").shift(10, 9)).replace(rule="B3/S23:T30,30")
    for n, states in enumerate(generations(start.shift(3, 4), 64)):
        assert rewind(as_pattern(states, start), n) == start.shift(3, 4)


def test_objects_that_would_have_met():
    start = GLIDER | BLOCK.shift(-(10**9), -(10**9))
    with pytest.raises(ArgumentError, match="would have met at") as raised:
        rewind(start, 10**30)
    most, x, y = (int(text.replace(",", "")) for text in re.findall(r"-?\d[\d,]*", str(raised.value)))
    assert abs(x + 10**9) < 5 > abs(y + 10**9)
    assert rewind(start, most).advance(most) == start
    assert (rewind(GLIDER, most + 1) | start - GLIDER).advance(most + 1) != start


@pytest.mark.parametrize("left", [31, 32, 33])
def test_a_pattern_that_dies_is_refused(left):
    with pytest.raises(ArgumentError, match="not part of any"):
        rewind(hashlife.load("diehard").advance(130 - left), 1)


def test_other_refusals():
    with pytest.raises(ArgumentError, match=r"3×3 box at \(7000, 0\) are not part of any still life"):
        rewind(GLIDER | hashlife.loads("b2o$2o$bo!").shift(7000, 0), 1)
    with pytest.raises(ArgumentError, match="beyond the edge of the grid P20,20"):
        rewind(GLIDER.replace(rule="B3/S23:P20,20"), 100)
    with pytest.raises(ArgumentError, match="negative"):
        rewind(GLIDER, -1)
    assert rewind(Pattern(generation=9), 4).generation == 5
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        rewind(GLIDER, 5, cancel=cancel)


def test_on_a_torus_objects_go_back_any_number_of_laps():
    start = (GLIDER | BLOCK.shift(-8, 3)).replace(rule="B3/S23:T20,20")
    assert after(start, 80) == states_of(start)
    assert states_of(rewind(start, 80 * 10**30 - 7)) == after(start, 7)


def test_a_refusal_on_a_torus_names_cells_of_the_grid():
    with pytest.raises(ArgumentError, match=r"8×1 box at \(-4, 0\)"):
        rewind(Pattern([(x, 0) for x in range(-4, 4)], "B/S:T8,8"), 1)


def test_no_generations_back_leaves_out_the_marks_too():
    assert rewind(GLIDER.replace(rule="LifeHistory").advance(8), 0).population == 5


def test_a_meeting_too_long_ago_to_place():
    with pytest.raises(ArgumentError, match="in that time, objects would have met"):
        rewind(GLIDER | BLOCK.shift(-(10**100), -(10**100)), 10**101)


def test_an_object_of_long_period_among_others():
    """An electron goes round a loop of 4,996 cells in as many generations."""
    wire = [(x, y) for x in range(1, 2497) for y in (0, 3)] + [(x, y) for x in (0, 2497) for y in (1, 2)]
    loop = Pattern(dict.fromkeys(wire, 3) | {(9, 0): 1, (8, 0): 2}, "WireWorld")
    start = loop | Pattern({(0, 20): 3}, "WireWorld")
    assert rewind(as_pattern(after(start, 5), start), 5) == start


def test_a_refusal_where_a_boundary_keeps_the_marks():
    dying = Pattern({(0, 0): 2, (1, 0): 1, (2, 0): 2, (30, 0): 6}, "LifeHistory")
    with pytest.raises(ArgumentError, match=r"3×1 box at \(0, 0\)"):
        rewind(dying, 1)
