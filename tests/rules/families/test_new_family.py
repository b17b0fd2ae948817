"""A family is one class and one entry in a list. With no more than that, the whole product runs it."""

import pickle
from types import MappingProxyType

import numpy as np
import pytest
from life_facts import soup
from oracle_checks import assert_same_after_each, both
from PIL import Image

import hashlife
from hashlife import Engine, Pattern, Rect, Rule, RuleError
from hashlife.picture import Theme
from hashlife.rules import TableLogic, families
from hashlife.rules._transition import Transition

RED = (200, 30, 40)


class Odd(Transition):
    """A cell lives if an odd number of its neighbours do. As for a file's rule, its key is not its name."""

    name, key, states, colors = "Odd", "Odd=11110111", 2, MappingProxyType({1: RED})
    known = (name, key)

    @classmethod
    def parse(cls, text):
        return cls() if text in cls.known else None

    def logic(self, phase):
        table = bytes((index & ~16).bit_count() % 2 for index in range(512))
        return TableLogic((table, table))

    def next_states(self, surrounded, generation):
        windows = np.lib.stride_tricks.sliding_window_view(surrounded, (3, 3))
        return (windows.sum(axis=(2, 3)) - surrounded[1:-1, 1:-1]) % 2


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setattr(families, "FAMILIES", [Odd, *families.FAMILIES])
    yield
    hashlife.rules._rule._parse_once.cache_clear()


@pytest.mark.parametrize("path", [{}, {"method": "tree"}], ids=["tiles", "tree"])
@pytest.mark.parametrize("grid", ["", ":T40,30", ":K40*,30", ":P40,30"])
def test_every_method_runs_it_as_its_own_oracle_does(grid, path):
    assert_same_after_each([1, 37], *both(soup(1, 20, 20), f"Odd{grid}", Engine(**path), -10, -10))


def test_it_is_the_replicator_under_another_name():
    """Fredkin's rule makes eight copies of anything after a large enough power of two."""
    far = Pattern([(0, 0)], "Odd").advance(2**40)
    assert set(far.cells()) == {(x << 40, y << 40) for x in (-1, 0, 1) for y in (-1, 0, 1)} - {(0, 0)}


def test_files_hold_its_name_and_pickles_its_key(monkeypatch):
    pattern = Pattern([(0, 0), (2, 1)], "Odd:T8,8")
    assert "rule = Odd:T8,8" in hashlife.dumps(pattern)
    assert hashlife.loads(hashlife.dumps(pattern)) == pattern
    stored = pickle.dumps((pattern, pattern.rule))
    monkeypatch.setattr(Odd, "known", [Odd.key])  # as if its file had been deleted
    assert pickle.loads(stored) == (pattern, pattern.rule)
    with pytest.raises(RuleError, match="no rule has this name"):
        Rule.parse("Odd")


def test_it_is_drawn_in_its_own_colours(tmp_path):
    assert Theme.light().rule_colors(Rule.parse("Odd")) == [Theme.light().background, RED]
    hashlife.render(Pattern([(0, 0)], "Odd"), tmp_path / "odd.png", region=Rect(0, 0, 2, 1), cell_size=1)
    with Image.open(tmp_path / "odd.png") as image:
        assert np.asarray(image.convert("RGB")).tolist() == [[list(RED), list(Theme.dark().background)]]


def test_a_census_takes_it():
    result = hashlife.census(Pattern([(0, 0)], "Odd"), max_generations=64)
    assert (result.settled, result.population) == (False, 8)


def test_it_has_no_counts_unless_it_says_so():
    with pytest.raises(RuleError, match="not totalistic"):
        Rule.parse("Odd").is_born(1)
