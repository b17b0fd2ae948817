"""WireWorld, Langton's ant and von Neumann's automata: their names, and the oracle against bgolly."""

import pickle

import pytest
from golly_runs import run_in_golly, states_of
from life_facts import any_state_soup

from hashlife import Rule
from hashlife.dense import DenseLife
from hashlife.rules import transition_of

STATES = {"WireWorld": 4, "Langtons-Ant": 10, "JvN29": 29, "Nobili32": 32, "Hutton32": 32}


@pytest.mark.parametrize("name", STATES)
def test_the_oracle_agrees_with_golly(name, need_program, tmp_path):
    algorithm = "JvN" if STATES[name] > 10 else "RuleLoader"
    array = any_state_soup(1, 150, 150, STATES[name])
    oracle = DenseLife(array, name)
    oracle.advance(2)
    assert (states_of(oracle), name) == run_in_golly(
        need_program("bgolly"), tmp_path, algorithm, name, array, 2
    )


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("wireworld", "WireWorld"),
        ("LANGTONS-ANT:T9", "Langtons-Ant:T9,9"),
        ("jvn29", "JvN29"),
        ("JvN-29", "JvN29"),
        ("JvN-32", "Nobili32"),
        ("modJvN-32", "Hutton32"),
    ],
)
def test_a_name_takes_any_case_or_an_old_form(text, name):
    assert str(Rule.parse(text)) == name
    assert Rule.parse(text) == Rule.parse(name)


@pytest.mark.parametrize("name", STATES)
def test_every_state_has_a_name_and_every_live_one_a_colour(name):
    transition = transition_of(Rule.parse(name))
    assert transition.states == len(set(transition.state_names.values())) == STATES[name]
    assert sorted(transition.colors) == list(range(1, STATES[name]))


def test_a_file_of_the_same_name_hides_a_rule_but_not_its_pickle(tmp_path, monkeypatch):
    stored = pickle.dumps(Rule.parse("WireWorld"))
    table = "@RULE WireWorld\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n"
    (tmp_path / "WireWorld.rule").write_text(table)
    monkeypatch.setenv("HASHLIFE_RULES", str(tmp_path))
    assert (Rule.parse("WireWorld").states, pickle.loads(stored).states) == (2, 4)


def test_a_file_of_colours_alone_does_not_hide_a_rule(tmp_path, monkeypatch):
    (tmp_path / "JvN29.rule").write_text("@RULE JvN29\n@COLORS\n1 255 0 0\n")
    monkeypatch.setenv("HASHLIFE_RULES", str(tmp_path))
    assert Rule.parse("JvN29").states == 29
