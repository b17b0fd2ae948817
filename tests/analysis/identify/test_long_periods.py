"""Periods that are too long to watch, and the budgets and estimates that go with them."""

import threading
from itertools import takewhile
from math import inf, lcm, nan
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import hashlife
from hashlife import ArgumentError, Cancelled, Pattern, identify, load, loads
from hashlife.analysis._effort import Effort
from hashlife.analysis.identify._growth import estimate
from hashlife.analysis.identify.proofs._parts import separate_bodies
from hashlife.analysis.identify.proofs._slow_gun import prove_slow_gun
from hashlife.analysis.identify.searches._leaps import leaps
from hashlife.analysis.identify.searches._stops import Stops

BLOCK, GLIDER, LWSS, GUN = (load(name) for name in ("block", "glider", "lwss", "gosper"))
OSCILLATORS = {
    2: "xp2_7",
    5: "xp5_idiidiz01w1",
    8: "xp8_gk2gb3z11",
    14: "xp14_j9d0d9j",
    30: "xp30_w33z8kqrqk8zzzx33",
    46: "xp46_330279cx1aad3y833zx4e93x855bcy8cc",
}
# Under the rule 2x2, a bar of 2 by 4n cells has the period A160657(n) of the OEIS.
BAR_PERIODS = {9: 1022, 11: 4094, 17: 8190, 18: 174762, 24: 4194302}


def bar(n):
    return loads(f"{4 * n}o${4 * n}o!", rule="B36/S125")


def patient(pattern, **options):
    """With time enough for the slowest machine. What is never proved must not be given to this."""
    return identify(pattern, max_seconds=600, **options)


def no_limit():
    return Effort(None, None)


@pytest.mark.parametrize("n", [9, 18])
def test_one_object_with_a_long_period(n):
    found = patient(bar(n).shift(10**20, 3))
    assert (found.kind, found.period) == ("oscillator", BAR_PERIODS[n])
    assert (found.heat is None) == (found.period > 2**17)


def test_parts_whose_common_period_could_never_be_run():
    bars = [bar(n).shift(200 * n, 0) for n in (9, 11, 17)]
    found = patient(bars[0] | bars[1] | bars[2])
    assert (found.kind, found.period) == ("oscillator", lcm(1022, 4094, 8190))


@settings(max_examples=15, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(list(OSCILLATORS)), st.integers(0, 50)), min_size=1, max_size=6))
def test_a_collection_has_the_common_multiple_of_its_periods(members):
    pattern = Pattern()
    for place, (period, phase) in enumerate(members):
        pattern |= loads(OSCILLATORS[period]).advance(phase).shift(60 * place, 0)
    period = lcm(*(period for period, _ in members))
    assert lcm(*(body.lap for body in separate_bodies(pattern, 64, no_limit()))) == period
    # A cell that dies at once keeps the traits of a long period from being worked out.
    found = patient(pattern | Pattern([(0, -40)]))
    assert (found.settled_at, found.outcome.period) == (1, period)


@settings(max_examples=150, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["glider", "lwss", "hwss", "loafer", "block", "pentadecathlon", "blinker"]),
            st.integers(0, 7),
            st.integers(0, 14),
            st.integers(-60, 60),
            st.integers(-60, 60),
        ),
        min_size=2,
        max_size=4,
    )
)
def test_bodies_that_are_proved_apart_never_meet(members):
    pattern = Pattern()
    for name, way, phase, x, y in members:
        pattern |= load(name).advance(phase).orientations()[way].shift(x, y)
    bodies = separate_bodies(pattern, 16, no_limit())
    for age in (16, 17, 5000) if bodies else ():
        cells = [cell for body in bodies for cell in body.at(age, no_limit()).cells()]
        assert sorted(cells) == sorted(pattern.advance(age).cells())


def test_spaceships_in_one_lane_are_parted():
    lane = LWSS | load("hwss").shift(-30, 0) | load("loafer").shift(0, 200)
    assert len(separate_bodies(lane.advance(10_000), 64, no_limit())) == 2


def test_a_slow_gun_is_proved_from_one_period():
    gun = load("simkin").advance(480)
    source = prove_slow_gun([gun, gun.advance(480)], no_limit())
    assert (source.period, [body.cells.population for body in source.output]) == (120, [5])
    assert prove_slow_gun([gun, gun.advance(60)], no_limit()) is None


@pytest.mark.parametrize("aside", [0, 40])
def test_a_slow_gun_is_not_proved_while_anything_is_ahead_of_its_stream(aside):
    gun = load("simkin").advance(480)
    (glider,) = (gun.advance(120) - gun).components()
    ahead = glider.advance(10**6).bbox
    blocked = gun | BLOCK.shift(ahead.x + aside, ahead.y)
    assert prove_slow_gun([blocked, blocked.advance(120)], no_limit()) is None


def test_streams_that_will_cross_are_not_a_slow_gun():
    gun = load("simkin").advance(480)
    proved = [
        prove_slow_gun([pair, pair.advance(120)], no_limit()) is not None
        for pair in (gun | gun.transform("flip_x").shift(right, 0) for right in (-(10**5), 10**5))
    ]
    assert sorted(proved) == [False, True]


def test_a_collision_in_the_far_future_is_run_through():
    found = patient(GLIDER | BLOCK.shift(10**15, 10**15 + 1))
    late = (GLIDER | BLOCK.shift(100, 101)).advance(10**4)
    assert found.kind == ("settles" if late else "dies")
    assert (found.settled_at or found.generation) // 10**12 in (3999, 4000)


@pytest.mark.parametrize(
    ("name", "kind", "period"),
    [
        ("Life/Oscillators/low-period.rle", "oscillator", 720720),
        ("Life/Guns/2c5-spaceship-gun-p416.rle", "gun", 416),
        ("Life/Puffers/c4-diagonal-puffer.rle", "puffer", 4284),
    ],
)
def test_periods_that_gollys_files_state(need_program, name, kind, period):
    need_program("bgolly")
    found = patient(hashlife.load(Path("/usr/share/golly/Patterns", name)))
    assert (found.kind, found.period) == (kind, period)


def test_traits_can_be_left_out():
    found = identify(GLIDER, traits=False)
    assert (found.speed, found.heat, found.mod, found.apgcode) == ("c/4 diagonal", None, None, None)


def test_a_given_period_gives_its_least_divisor():
    found = identify(GLIDER, period=4 * 3**200)
    assert (found.kind, found.period, found.displacement, found.heat) == ("spaceship", 4, (1, 1), 4)
    assert identify(GUN, period=90).period == 30
    assert identify(loads("3o$bo!"), period=2).outcome.period == 2


def test_a_given_period_is_checked_past_the_budget_and_has_no_traits():
    found = identify(load("pentadecathlon"), period=30, max_generations=10)
    assert (found.period, found.heat, found.mod, found.apgcode) == (15, None, None, None)


@pytest.mark.parametrize(
    ("name", "period"), [("glider", 6), ("gosper", 45), ("r-pentomino", 2), ("diehard", 1)]
)
def test_a_period_that_does_not_hold_is_unknown(name, period):
    found = identify(load(name), period=period)
    assert (found.kind, found.period) == ("unknown", None)


@pytest.mark.parametrize("options", [{"period": 0}, {"max_seconds": -1}, {"max_seconds": nan}])
def test_bad_options(options):
    with pytest.raises(ArgumentError):
        identify(GLIDER, **options)


def test_a_lowered_budget_allows_no_leap_and_a_raised_one_does():
    assert identify(bar(18), max_generations=2**8).generation == 2**8
    assert patient(bar(18), max_growth=2**20).period == BAR_PERIODS[18]


def test_a_pattern_is_watched_if_the_leaps_have_no_room(monkeypatch):
    def no_room(stops, effort):
        raise hashlife.MemoryLimitError("full")
        yield

    monkeypatch.setattr("hashlife.analysis.identify._identify.leaps", no_room)
    assert patient(bar(9)).period == BAR_PERIODS[9]


def test_no_time_proves_nothing():
    assert identify(GLIDER, max_seconds=0).kind == "unknown"
    assert {identify(GLIDER, max_seconds=long).kind for long in (inf, 10**400)} == {"spaceship"}


def test_leaps_can_be_cancelled():
    class SetLater(threading.Event):
        asked = 0

        def is_set(self):
            self.asked += 1
            return self.asked > 3000

    with pytest.raises(Cancelled):
        patient(bar(24), cancel=SetLater())


@pytest.mark.parametrize(
    ("population", "growth"),
    [
        (lambda age: 10**6 + age % 97, "bounded"),
        (lambda age: 10**6 + int(age**0.5), "sublinear"),
        (lambda age: 10**6 + age // 30, "linear"),
        (lambda age: 10**6 + age**2 // 500, "quadratic"),
        (lambda age: 10**6 + max(age - 2**15, 0), None),
    ],
)
def test_estimates(population, growth):
    guess = estimate({age: population(age) for age in range(0, 2**16 + 1, 7)}, 100)
    assert (guess and guess.growth) == growth


def test_there_is_no_estimate_before_a_signal_could_have_crossed():
    assert estimate({age: age for age in range(2**12)}, 10**4) is None


def test_a_replicator_is_not_taken_for_bounded():
    # At each power of two it is eight cells, and just before that it fills a square.
    stops = Stops(Pattern([(0, 0)], "B1357/S1357"), {0: 1})
    assert not any(takewhile(lambda _: stops.age < 2**30, leaps(stops, no_limit())))
    assert estimate(stops.seen, 1).exponent > 1
