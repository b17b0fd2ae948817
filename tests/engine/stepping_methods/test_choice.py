"""Which method takes a step; and that a method is one file and one entry in a list."""

import sys

import pytest
from life_facts import state_soup
from oracle_checks import assert_same_after_each, both

import hashlife
from hashlife import Engine, Pattern, RuleError
from hashlife.engine import stepping_methods
from hashlife.engine.stepping_methods import _choice
from hashlife.rules import families
from hashlife.rules._transition import Transition
from hashlife.runs._strides import advance_in_strides


@pytest.fixture
def chosen(monkeypatch):
    """The names of the methods that have been chosen, in order."""
    names, choose = [], _choice.choose
    monkeypatch.setattr(_choice, "choose", lambda step: names.append(choose(step)) or names[-1])
    return names


@pytest.fixture
def add_method(monkeypatch, tmp_path):
    def add(source, suits):
        (tmp_path / "_added.py").write_text(source)
        monkeypatch.setattr(stepping_methods, "__path__", [*stepping_methods.__path__, str(tmp_path)])
        monkeypatch.setattr(_choice, "METHODS", {"added": suits, **_choice.METHODS})

    yield add
    sys.modules.pop("hashlife.engine.stepping_methods._added", None)
    _choice._method.cache_clear()


@pytest.mark.parametrize(
    ("grid", "soup_side", "method"),
    [
        ("", 8, "tree"),
        ("", 200, "tiles"),
        (":T0,300", 200, "tiles"),
        (":T256,256", 8, "tiles"),
        (":K256,256", 8, "tiles"),
        (":T1000,1000", 8, "unrolled_torus"),
        (":T1000,1000", 200, "tiles"),
        (":T0,64", 8, "unrolled_torus"),
        (":P1000,1000", 8, "joined_edges"),
        (":S1000", 8, "joined_edges"),
    ],
)
def test_the_choice_follows_the_grid_and_the_cells(chosen, grid, soup_side, method):
    Pattern.soup(soup_side, soup_side, f"Life{grid}", seed=1, engine=Engine()).advance(5)
    assert chosen == [method]


ONE_AT_A_TIME = """
from hashlife.engine._step import Step
from hashlife.engine.stepping_methods import _tree

def advance(step):
    return _tree.advance(Step(step.tree, step.rule, step.phase, 1, step.watcher, step.options))
"""


@pytest.mark.parametrize("rule", ["B3/S23", "B017/S1"])
def test_a_method_may_hand_over_early_and_in_any_phase(add_method, chosen, rule):
    add_method(ONE_AT_A_TIME, lambda step: step.generations > 47)
    assert_same_after_each([50], *both(state_soup(1, 20, 20, 2), rule, Engine()))
    assert chosen == ["added", "added", "added", "tree"]


class Eastward(Transition):
    """Each cell takes the state of the one to its west. The kernel is given nothing to run."""

    name, states = "Eastward", 3

    @classmethod
    def parse(cls, text):
        return cls() if text == cls.name else None

    def next_states(self, surrounded, generation):
        return surrounded[1:-1, :-2]


BY_SHIFTING = """
from hashlife.core.tree.shifting import shift

def advance(step):
    return shift(step.tree, step.generations, 0), step.generations
"""


@pytest.fixture
def eastward(monkeypatch):
    monkeypatch.setattr(families, "FAMILIES", [Eastward, *families.FAMILIES])
    yield Pattern({(0, 0): 1, (1, 1): 2}, "Eastward")
    hashlife.rules._rule._parse_once.cache_clear()


def test_a_rule_that_no_method_runs_is_refused(eastward):
    with pytest.raises(RuleError, match="no stepping method can run the rule Eastward"):
        eastward.advance(1)


def test_a_family_may_bring_its_own_method(add_method, eastward):
    add_method(BY_SHIFTING, lambda step: step.rule == eastward.rule)
    assert_same_after_each([1, 20], *both(state_soup(1, 20, 20, 3), "Eastward", Engine()))
    found = hashlife.identify(eastward)
    assert (found.kind, found.period, found.displacement) == ("spaceship", 1, (1, 0))
    kept = []
    advance_in_strides(eastward, 10**30, 1, kept.append, None)
    assert kept == [eastward.shift(10**30, 0)]
    with pytest.raises(RuleError, match="cannot tell objects apart"):
        hashlife.census(eastward)


def test_a_move_counts_only_if_the_rule_is_the_same_from_there(add_method, eastward, monkeypatch):
    add_method(BY_SHIFTING, lambda step: True)
    monkeypatch.setattr(Eastward, "is_same_when_shifted", lambda self, right, down: (right + down) % 2 == 0)
    found = hashlife.identify(eastward)
    assert (found.period, found.displacement) == (2, (2, 0))


@pytest.mark.parametrize(
    ("forced", "grid", "method"),
    [
        ("tree", "", "tree"),
        ("tree", ":T64,64", "unrolled_torus"),
        ("tree", ":K64,64", "joined_edges"),
        ("tiles", "", "tiles"),
        ("tiles", ":T0,64", "tiles"),
        ("tiles", ":T1000,1000", "tiles"),
        ("streams", "", "streams"),
    ],
)
def test_a_forced_method_runs_and_is_reported(chosen, forced, grid, method):
    engine = Engine(method=forced)
    assert (engine.method, engine.methods_used) == (forced, ())
    assert_same_after_each([21], *both(state_soup(1, 20, 20, 2), f"Life{grid}", engine))
    assert (chosen, engine.methods_used) == ([method], (forced,))
    assert repr(engine).endswith(f", method='{forced}')")


@pytest.mark.parametrize(
    ("forced", "rule", "cause"),
    [
        ("streams", "B36/S23", "only B3/S23 on the open plane"),
        ("streams", "B3/S23:T64,64", "only B3/S23 on the open plane"),
    ],
)
def test_a_forced_method_that_cannot_run_the_rule_says_so(forced, rule, cause):
    pattern = Pattern([(0, 0)], rule, engine=Engine(method=forced, max_bytes=2**26))
    with pytest.raises(RuleError, match=f"the method {forced} cannot run the rule {rule}: .*{cause}"):
        pattern.advance(1)


def test_an_unknown_method_is_refused():
    with pytest.raises(
        hashlife.ArgumentError, match="no method 'fast': choose from auto, tree, tiles, streams"
    ):
        Engine(method="fast")
