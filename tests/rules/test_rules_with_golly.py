"""The meaning of every notation and grid, as the oracle runs it, is held to bgolly."""

import itertools

import numpy as np
import pytest
from golly_runs import run_in_golly, states_of
from life_facts import FAMILIES, GRID_FORMS, HENSEL_LETTERS, filling, rule_text, state_soup

from hashlife.dense import DenseLife
from hashlife.rules import Rule


@pytest.fixture
def check(need_program, tmp_path):
    """Asserts that bgolly and the oracle agree on a run, and gives bgolly's spelling of the rule."""

    def run(text, array, x=0, y=0, *, start=0, generations=5, rule=None):
        life = DenseLife(array, rule or text, x=x, y=y, generation=start)
        life.advance(generations)
        algorithm = "QuickLife" if life.rule.states == 2 else "Generations"
        states, spelling = run_in_golly(
            need_program("bgolly"), tmp_path, algorithm, text, array, generations, x, y, start
        )
        assert states_of(life) == states, text
        return spelling

    return run


@pytest.mark.parametrize("family", FAMILIES)
def test_each_family_as_given_and_as_we_print_it(check, family):
    for seed in range(4):
        text = rule_text(family, seed)
        rule = Rule.parse(text)
        array = state_soup(seed, 40, 40, rule.states)
        check(text, array, start=seed % 2, generations=3 + seed // 2)
        assert check(str(rule), array, rule=rule) == str(rule)


@pytest.mark.parametrize("letter", HENSEL_LETTERS[4])
def test_each_hensel_letter_in_every_neighbourhood(check, letter):
    neighbourhoods = (np.arange(512)[:, None] >> np.arange(9) & 1).reshape(16, 32, 3, 3)
    shapes = "".join(f"{count}{letter}" for count in range(9) if letter in HENSEL_LETTERS[count])
    check(f"B{shapes}/S{shapes}", neighbourhoods.transpose(0, 2, 1, 3).reshape(48, 96), generations=1)


@pytest.mark.parametrize(
    "text",
    [
        "S23B36",
        "36/S23",
        "23/B36",
        "B2",
        "B2-a_S12",
        "B2-/S3",
        "B2a2c/S1",
        "B2-a2-c/S1",
    ],
)
def test_odd_spellings(check, text):
    check(text, state_soup(0, 20, 20, 2))


@pytest.mark.parametrize("form", GRID_FORMS)
def test_each_grid_down_to_one_cell(check, form):
    sizes = [*itertools.product((1, 2, 3), repeat=2), (4, 7), (7, 4), (10, 8), (9, 11)]
    # A MAP rule has no symmetry, so it notices a neighbour that is read from the wrong side.
    families = itertools.cycle(["MAP86", "MAP86 B0", "MAP86", "MAP86 Generations"])
    for seed, ((width, height), family) in enumerate(zip(sizes, families, strict=False)):
        text = f"{rule_text(family, seed)}:{form.format(w=width, h=height, s=(-1) ** seed * (seed + 1))}"
        rule = Rule.parse(text)
        assert check(text, *filling(rule, seed)) == str(rule)
