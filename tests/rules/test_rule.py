import base64
import copy
import pickle

import numpy as np
import pytest
from hypothesis import given, strategies as st
from life_facts import any_rule, grids

from hashlife._support.errors import ArgumentError, RuleError
from hashlife.rules import Rule, transition_of

LIFE = Rule.conways_life()


def truth_table(counts):
    return [count in counts for count in range(9)]


@given(st.sets(st.integers(0, 8)), st.sets(st.integers(0, 8)))
def test_a_rule_answers_as_it_was_built_and_survives_text_and_pickle(birth, survival):
    rule = Rule(birth=truth_table(birth), survival=truth_table(survival))
    assert {count for count in range(9) if rule.is_born(count)} == birth
    assert {count for count in range(9) if rule.is_survive(count)} == survival
    assert {Rule.parse(str(rule)), pickle.loads(pickle.dumps(rule)), copy.deepcopy(rule)} == {rule}


def test_life():
    assert Rule(truth_table({3}), truth_table({2, 3})) == LIFE
    assert str(LIFE) == "B3/S23"
    assert repr(LIFE) == "Rule.parse('B3/S23')"
    assert LIFE.states == 2


def test_the_table_is_lifes_published_map_string():
    data = "ARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA=="
    assert (
        transition_of(LIFE).table == np.unpackbits(np.frombuffer(base64.b64decode(data), np.uint8)).tobytes()
    )


def test_different_rules_are_unequal():
    assert len({LIFE, Rule.parse("B36/S23"), Rule.parse("B3/S238"), Rule.parse("B23/S3"), "B3/S23"}) == 5


def test_a_rule_cannot_change():
    birth = truth_table({3})
    rule = Rule(birth, truth_table({2, 3}))
    birth[6] = True
    with pytest.raises(AttributeError):
        rule._transition = transition_of(Rule.parse("B/S"))
    assert rule == LIFE


def test_truth_tables_may_be_arrays_or_zeros_and_ones():
    assert Rule(np.arange(9) == 3, (0, 0, 1, 1, 0, 0, 0, 0, 0)) == LIFE


@pytest.mark.parametrize("survival", [[2, 3], [False] * 8, [False] * 10, range(9), "001100000"])
def test_a_malformed_truth_table_is_refused(survival):
    with pytest.raises(RuleError, match="survival must be 9 true or false values"):
        Rule(truth_table({3}), survival)


@given(any_rule, st.just("") | grids(st.integers(1, 50)))
def test_every_rule_survives_text_and_pickle(rule, grid):
    rule = Rule.parse(f"{rule}:{grid}")
    assert {Rule.parse(str(rule)), pickle.loads(pickle.dumps(rule)), copy.deepcopy(rule)} == {rule}


def test_states_and_grid_are_part_of_a_rule():
    texts = ["B3/S23", "23/3/3", "23/3/4", "B3/S23:T8,8", "B3/S23:P8,8", "B3/S23:T8+1,8", "AntiLife"]
    assert len(set(map(Rule.parse, texts))) == len(texts)
    assert [Rule.parse(text).states for text in texts[:3]] == [2, 3, 4]


@pytest.mark.parametrize("text", ["B2/S34H", "B2/S34V", "34/2/5", "B2/S34:T8,8"])
def test_counts_in_other_totalistic_families(text):
    rule = Rule.parse(text)
    assert [count for count in range(9) if rule.is_born(count)] == [2]
    assert [count for count in range(9) if rule.is_survive(count)] == [3, 4]


@pytest.mark.parametrize("text", ["tlife", "W110", "MAPA/z8Aw", "23-a/3/60"])
def test_other_rules_have_no_counts(text):
    for ask in Rule.parse(text).is_born, Rule.parse(text).is_survive:
        with pytest.raises(RuleError, match="not totalistic"):
            ask(3)


def test_only_b0_without_the_last_survival_alternates():
    texts = ["B03/S23", "B0/S3V", "B0/S4H", "B3/S23", "B3/S8", "B03/S8", "B0/S4V", "B0/S6H"]
    assert [transition_of(Rule.parse(text)).phase_count == 2 for text in texts] == [True] * 3 + [False] * 5
    assert transition_of(Rule.parse("AntiLife")).logic(0) == transition_of(LIFE).logic(0)


@pytest.mark.parametrize("ask", [LIFE.is_born, LIFE.is_survive], ids=["born", "survive"])
def test_a_count_is_a_whole_number_from_0_to_8(ask):
    for count in -1, 9, 2**20000:
        with pytest.raises(ArgumentError, match="0 to 8"):
            ask(count)
    with pytest.raises(TypeError):
        ask(3.0)
