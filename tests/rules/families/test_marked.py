"""History, Super and Investigator: their names, their bases, and what their states do."""

import numpy as np
import pytest
from golly_runs import run_in_golly, states_of
from life_facts import any_state_soup, soup

from hashlife import Pattern, Rule, RuleError
from hashlife.dense import DenseLife
from hashlife.rules import transition_of

SUFFIXES = {"History": 7, "Super": 26, "Investigator": 21}
HEXAGONAL_MAP = "MAPFgFoF2gXgH5oF4B+gH4A6A"


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    ("base", "printed"),
    [
        ("B3/S23", "Life"),
        ("life", "Life"),
        ("23/36", "B36/S23"),
        ("HighLife", "B36/S23"),
        ("LifeH", "B3/S23H"),
        ("LifeV", "B3/S23V"),
        ("b2-as12", "B2-a/S12"),
        ("AntiLife", "B0123478/S01234678"),
        ("B/SV", "MAPAAAAAA"),  # B/S has the same table, but would reach the corners
    ],
)
def test_the_canonical_name(base, printed, suffix):
    rule = Rule.parse(f"{base}{suffix.lower()}:T20")
    assert (str(rule), rule.states) == (f"{printed}{suffix}:T20,20", SUFFIXES[suffix])
    assert Rule.parse(str(rule)) == rule


@pytest.mark.parametrize(
    ("text", "cause"),
    [("345/2/4History", "two states"), ("B03/S23Super", "B0"), ("B9/S23Investigator", "9 cannot be a count")],
)
def test_a_base_that_cannot_be_marked_is_refused(text, cause):
    with pytest.raises(RuleError, match=cause):
        Rule.parse(text)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    "base", ["B3/S23", "B2/S34H", "B2-a/S12", "AntiLife", HEXAGONAL_MAP, "MAPA/z8Aw", "W110"]
)
def test_the_live_cells_follow_the_base_rule(base, suffix):
    array, rule = soup(2, 20, 20), Rule.parse(base + suffix)
    marked = Pattern.from_array(array, Rule.parse(str(rule))).advance(20)
    plain = Pattern.from_array(array, base + "/2" * (base == HEXAGONAL_MAP)).advance(20)
    assert {(x, y) for x, y, state in marked.states() if state % 2} == set(plain.cells())


@pytest.mark.parametrize(("base", "killed"), [("B/S012345678", 8), ("B/S0123456H", 6), ("B/S01234V", 4)])
def test_a_boundary_reaches_the_neighbourhood_that_the_base_is_written_in(base, killed):
    array = np.ones((3, 3), np.uint8)
    array[1, 1] = 6
    after = Pattern.from_array(array, base + "History").advance(1)
    assert (after.to_array() == 2).sum() == killed
    assert len(transition_of(after.rule).symmetries) == (4 if killed == 6 else 8)


def test_history_agrees_with_the_table_that_golly_had_for_it(need_program, tmp_path):
    array = any_state_soup(3, 60, 60, 7)
    oracle = DenseLife(array, "LifeHistory")
    oracle.advance(6)
    assert (
        states_of(oracle)
        == run_in_golly(need_program("bgolly"), tmp_path, "RuleLoader", "LifeHistory", array, 6)[0]
    )


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_every_state_has_a_name_and_every_live_one_a_colour(suffix):
    transition = transition_of(Rule.parse("Life" + suffix))
    assert (
        len(set(transition.state_names.values()))
        == len(set(transition.colors.values())) + 1
        == SUFFIXES[suffix]
    )
