"""Larger than Life's notations and grids, and its meaning as Golly has it."""

import pickle

import numpy as np
import pytest
from golly_runs import run_file_in_golly
from hypothesis import given, strategies as st
from life_facts import soup, state_soup
from oracle_checks import assert_same_after_each, both

import hashlife
from hashlife import Engine, Pattern, Rule, RuleError
from hashlife.dense import DenseLife
from hashlife.rules import TURNS, transition_of

BOSCO = "R5,C0,M1,S34..58,B34..45,NM"

SPELLINGS = {
    BOSCO: [BOSCO.lower(), "5,34,45,34,58", "R05, C1, M1, S34..58, B34..45, NM", BOSCO.replace("C0", "C2")],
    "R2,C0,S0,6-9,B7-8,11,NN": ["r2,c2,s0,6-9,b7-8,11,nn", "R2,C0,S8-9,0,6,7,B11,7,8,8,NN"],
    "R2,C256,S,B3": ["R2,C256,S,B3-3,NM"],
    "R1,C0,S2,B,N@A5H": ["r1,c0,s2,b,n@a5h"],
    "R1,C3,S2,B3,NW12A000111,021L": ["r1,c3,s2,b3,nw12a000111,021l"],
    f"{BOSCO}:T10,10": [f"{BOSCO}:T0,0", f"{BOSCO}:t3", f"{BOSCO}:T10,0"],
    f"{BOSCO}:P10,11": [f"{BOSCO}:P0,11"],
    f"{BOSCO}:T400,400": [f"{BOSCO}:T"],
    "R3,C0,S,B,NL:T12,13": ["R3,C0,S,B,NL:T7,13"],
}


@pytest.mark.parametrize(("text", "name"), [(text, name) for name in SPELLINGS for text in SPELLINGS[name]])
def test_spellings(text, name):
    rule = Rule.parse(text)
    assert str(rule) == name
    assert rule == Rule.parse(name) == pickle.loads(pickle.dumps(rule))


CAUSES = {
    "expected a Larger than Life rule": ["R5,C0,M1,S34..58,B34..45", "R2,C0,M2,S1..2,B1..2,NM", "R2,S1,B2"],
    "range is from 1 to 500, not": ["R0,C0,S,B", "R501,C0,S,B", "0,1,1,1,1"],
    "1 to 250 with NL": ["R251,C0,S,B,NL"],
    "1 to 50 with NG": ["R51,C0,S,B,NG"],
    "at most 256 states": ["R2,C257,S,B"],
    "at most 12, so it cannot be 13": ["R2,C2,S2-13,B3,NN", "R2,C0,M0,S1..2,B13..13,NN"],
    "at most 13, so it cannot be 14": ["R2,C0,M1,S1..14,B3..3,NN"],
    "from 9 to 6 run backwards": ["R2,C0,S9-6,B3", "R2,C0,M0,S1..2,B9..6,NM"],
    "no neighbourhood 'N": ["R2,C0,S,B,NZ", "R2,C0,S,B,N", "R2,C0,S,B,NMH", f"{BOSCO}History"],
    "N@ needs 6 digits at range 2, not 5": ["R2,C0,S,B,N@12345"],
    "NW needs 9 or 18 digits": ["R1,C0,S,B,NW1111"],
    "takes hexadecimal digits": ["R1,C0,S,B,N@FG", "R1,C0,S,B,N@FF,01", "R1,C0,S,B,NW111111111X"],
    "3 states need 3 weights, not 2": ["R1,C3,S,B,NW111111111,01"],
    "state 0 cannot have a weight": ["R1,C2,S,B,NW111111111,11"],
    "cannot have B0": ["R2,C3,S1,B0-2"],
    "only the grids :P and :T": [
        f"{BOSCO}:{grid}"
        for grid in ("K40*,40", "C40", "S40", "T40+1,40", "K0,0", "c40,0", "S", "S40,30", "K4*,4*")
    ],
}


@pytest.mark.parametrize(("text", "cause"), [(text, cause) for cause in CAUSES for text in CAUSES[cause]])
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(RuleError, match=cause):
        Rule.parse(text)


@given(
    st.sampled_from(["R1,", "R1,C3,S", "R1,C0,S1,B2,N", f"{BOSCO}:"]),
    st.text("CSBNMWLHT@,.-019A*", max_size=14),
)
def test_any_ending_gives_a_rule_that_reads_back_or_a_refusal(start, ending):
    try:
        rule = Rule.parse(start + ending)
    except RuleError:
        return
    assert Rule.parse(str(rule)) == rule


@pytest.mark.parametrize("grid", ["", ":T37,31", ":P37,31"])
@pytest.mark.parametrize(
    "rule",
    [BOSCO, "R3,C5,M0,S4..10,B5..8,NN", "R7,C3,M1,S50..95,B40..70,NC", "R15,C0,M0,S99..700,B150..260,NM"],
)
def test_bgolly_reads_what_we_save_and_runs_it_alike(need_program, tmp_path, rule, grid):
    rule = Rule.parse(rule + grid)
    start = Pattern.from_array(state_soup(1, 30, 30, rule.states), rule, x=-15, y=-15)
    before, after = tmp_path / "before.rle", tmp_path / "after.rle"
    hashlife.save(start, before)
    run_file_in_golly(need_program("bgolly"), "Larger than Life", before, 6, after)
    theirs = hashlife.load(after)
    assert theirs
    assert theirs.rule == rule
    np.testing.assert_array_equal(start.advance(6).to_array(), theirs.to_array())  # it writes no position


@pytest.mark.parametrize(
    ("rule", "same"),
    [
        ("1,3,3,3,4", "B3/S23"),
        ("R1,C4,S3-5,B2", "345/2/4"),
        ("R1,C0,S3-4,B2,NH", "B2/S34H"),
        ("R1,C0,M1,S3..4,B0..3,NM", "B0123/S23"),
        ("R1,C0,M1,S3..9,B0..3,NM", "B0123/S2345678"),
        ("R1,C0,M1,S3..8,B0..3,NM", "B0123/S234567"),
        ("R1,C0,M1,S2..3,B3..3,NW111101111", "B3/S23"),
    ],
)
def test_range_1_is_the_rule_that_it_spells(rule, same):
    array = soup(1, 20, 20)
    assert_same_after_each([1, 2, 8], Pattern.from_array(array, rule), DenseLife(array, same))
    assert_same_after_each([1, 2, 8], Pattern.from_array(array, same), DenseLife(array, rule))


def test_m1_adds_one_to_a_gaussian_count():
    pattern = Pattern.from_array(soup(1, 20, 20), "R2,C0,M1,S30..45,B25..40,NG")
    assert_same_after_each([3], pattern, DenseLife(soup(1, 20, 20), "R2,C0,S29-44,B25-40,NG"))


def test_a_cell_that_wraps_into_a_neighbourhood_twice_counts_twice():
    pattern, oracle = both([[1]], "R2,C0,S,B2:T4,4", Engine())
    assert set(pattern.advance(1).cells()) == {cell for i in (-1, 0, 1) for cell in [(-2, i), (i, -2)]}
    assert_same_after_each([1], pattern, oracle)


@pytest.mark.parametrize(
    ("shape", "count"),
    [*((letter, 8) for letter in "MNC2BD+X*#G"), ("H", 4), ("A", 4), ("3", 2), ("L", 2), ("@C1A07B", 1)],
)
def test_the_symmetries_are_the_turns_that_commute_with_a_step(shape, count):
    rule = Rule.parse(f"R2,C0,S1-2,B1-2,4,N{shape}")
    start = Pattern.from_array(soup(3, 9, 9, 0.2), rule, x=-2, y=1)

    def turned(pattern, a, b, c, d):
        return Pattern([(a * x + b * y, c * x + d * y) for x, y in pattern.cells()], rule)

    found = [
        turn
        for turn in TURNS
        if set(turned(start, *turn).advance(1).cells()) == set(turned(start.advance(1), *turn).cells())
    ]
    assert list(transition_of(rule).symmetries) == found
    assert len(found) == count
