"""What Larger than Life's method does besides giving the right cells, and the analysis that rests on it."""

import random
import subprocess
import sys
import threading

import pytest
from life_facts import soup
from oracle_checks import assert_same_after_each, both
from random_cancels import despite_cancels

import hashlife
from hashlife import Cancelled, Engine, MemoryLimitError, Pattern, RuleError
from hashlife.analysis._geometry import repeated
from hashlife.runs._strides import advance_in_strides

BUG = hashlife.load("bug")  # which flies 5 cells north in 6 generations
CHAOS = "R2,C0,M1,S7..12,B8..11,NM"
# A cell moves to the south-east if its coordinates have an even sum, and otherwise to the north-east.
DIAGONALS = "R1,C0,S1,B1,N@80L"


@pytest.mark.parametrize("laps", [10**12, 7**90])
def test_a_spaceship_skips_whole_periods(laps):
    assert BUG.advance(6 * laps + 4) == BUG.advance(4).shift(0, -5 * laps)


def test_far_apart_spaceships_skip_together():
    pair = BUG | BUG.advance(1).replace(generation=0).shift(3**99, -(2**70))
    assert pair.advance(6 * 10**20) == pair.shift(0, -5 * 10**20)


def test_a_spaceship_skips_round_a_torus_and_not_through_a_wall():
    on_torus = BUG.replace(rule=f"{BUG.rule}:T60,1001")
    assert on_torus.advance(6 * 10**12) == on_torus.shift(0, -5 * 10**12)
    pattern, oracle = both(BUG.to_array(), f"{BUG.rule}:P40,300", Engine())
    assert_same_after_each([500], pattern, oracle)


@pytest.mark.parametrize("rule", ["R2,C0,M1,S9..25,B16..25,NM", "R2,C0,S0-3,B0-12:T20,20"])
def test_what_has_settled_skips_in_step(rule):
    pattern, oracle = both(soup(1, 20, 20, 0.9), rule, Engine(), -10, -10)
    oracle.advance(201)
    settled = Pattern.from_array(oracle.array, rule, x=oracle.x, y=oracle.y)
    assert settled
    assert set(pattern.advance(10**18 + 1).cells()) == set(settled.cells())


@pytest.mark.parametrize("grid", ["", ":T80,80", ":T81,80", ":T80,81"])
def test_triangles_are_not_skipped_across_a_join_at_which_they_do_not_match(grid):
    assert_same_after_each([250], *both([[1]], DIAGONALS + grid, Engine(), -39, -39))


def test_identify_knows_that_triangles_differ_an_odd_move_apart():
    eastward = hashlife.identify(Pattern([(0, 0)], "R1,C0,S1,B1,N@10L"))
    assert (eastward.period, eastward.displacement, eastward.apgcode) == (2, (2, 0), None)
    for x, down in (2**80, 1), (2**80 + 1, -1):
        assert hashlife.identify(Pattern([(x, 0)], DIAGONALS)).displacement == (1, down)
    cell = Pattern([(0, 0)], f"{DIAGONALS}:T7,8")
    found = hashlife.identify(cell)
    for laps in range(1, 9):
        assert cell.advance(laps * found.period) == cell.shift(*(laps * move for move in found.displacement))


def test_identify_find_and_series():
    found = hashlife.identify(BUG)
    assert (found.kind, found.period, found.displacement) == ("spaceship", 6, (0, -5))
    assert hashlife.identify(hashlife.loads(found.apgcode, rule=BUG.rule)).apgcode == found.apgcode
    assert hashlife.identify(BUG.replace(rule=f"{BUG.rule}:T31,31")).displacement == (0, -5)
    other = BUG.advance(2).transform("rotate90").shift(90, 9).replace(generation=0)
    assert [match.bbox for match in hashlife.find(BUG, other, any_phase=True, any_orientation=True)] == [
        other.bbox
    ]
    last = hashlife.series(BUG, 6 * 2**900, samples=100).samples[-1]
    assert last.bbox == BUG.shift(0, -5 * 2**900).bbox


def test_users_know_it_as_tiles():
    for method in "auto", "tiles":
        engine = Engine(method=method)
        assert hashlife.load("bug", engine=engine).advance(6 * 10**9).population == BUG.population
        assert engine.methods_used == ("tiles",)
    with pytest.raises(RuleError, match=r"the method tree cannot run the rule R5.*: only tiles can"):
        hashlife.load("bug", engine=Engine(method="tree")).advance(1)


def test_cancelling_leaves_the_pattern_and_the_cap_as_they_were():
    pattern = Pattern.soup(300, 300, f"{CHAOS}:T600,600", seed=1, engine=Engine())
    end = despite_cancels(lambda cancel: pattern.advance(200, cancel=cancel), random.Random(1))
    assert end == pattern.advance(200)
    pattern.engine.collect()
    before, cancel = pattern.engine.used_bytes, threading.Event()
    with pytest.raises(Cancelled) as _kept:
        pattern.advance(10**9, progress=lambda fraction: cancel.set(), cancel=cancel)
    assert pattern.engine.used_bytes == before


def test_a_long_run_offers_true_generations_on_the_way():
    start, kept = Pattern.soup(700, 700, f"{CHAOS}:T1400,1400", seed=1), []
    advance_in_strides(start, 50, 0, kept.append, None)
    assert len({pattern.generation for pattern in kept}) > 2
    assert all(start.advance(pattern.generation) == pattern for pattern in kept)


def test_tiles_count_against_the_cap():
    engine = Engine(max_bytes=2**22)
    spreading = Pattern([(0, 0)], "R5,C0,S1-120,B1-120", engine=engine)
    with pytest.raises(MemoryLimitError, match="does not fit under the memory cap of 4 MiB"):
        spreading.advance(1000)
    assert spreading.advance(10).population == 101**2
    for spacing in 2**8, 2**100:
        with pytest.raises(MemoryLimitError):
            repeated(spreading, (spacing, 0), 2**40).advance(1)


def test_a_spaceship_leaves_no_tiles_behind():
    bug = hashlife.load("bug", engine=Engine(max_bytes=2**22))
    pair = bug | bug.transform("flip_y").shift(0, 50)
    assert pair.advance(30_000) == bug.shift(0, -25_000) | bug.transform("flip_y").shift(0, 25_050)


def test_it_needs_no_numpy():
    script = "import sys, hashlife; hashlife.load('bug').advance(999); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
