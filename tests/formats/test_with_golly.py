"""Golly reads what we write, and we read what it writes."""

import random

import pytest
from golly_runs import run_file_in_golly

from hashlife import Pattern, Rule, load, save


@pytest.fixture
def golly(need_program):
    program = need_program("bgolly")

    def advance(source, generations, output):
        run_file_in_golly(program, "HashLife", source, generations, output)
        return load(output)

    return advance


def soup(rule):
    chance = random.Random(1)
    cells = [(x, y) for x in range(-90, 40) for y in range(-7, 50) if chance.random() < 0.4]
    comments = ["Costs $5! x = 1, y = 1", "", "naïve"]
    return Pattern(cells, rule, generation=1000, name="Soup", author="Chance", comments=comments)


@pytest.mark.parametrize("suffix", ["rle", "mc", "rle.gz", "mc.gz"])
@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23", "B2/S"])
def test_golly_runs_our_file_to_the_same_cells(golly, tmp_path, suffix, rule):
    ours = soup(rule)
    save(ours, tmp_path / f"ours.{suffix}")
    theirs = golly(tmp_path / f"ours.{suffix}", 1020, tmp_path / "theirs.mc")  # it runs up to generation 1020
    assert theirs.generation == 1020
    assert theirs == ours.advance(20)


def test_we_read_the_rle_of_golly(golly, tmp_path):
    ours = soup("B36/S23")
    save(ours, tmp_path / "ours.mc")
    theirs = golly(tmp_path / "ours.mc", 1020, tmp_path / "theirs.rle")
    expected = ours.advance(20)
    box = expected.bbox  # bgolly writes no position
    assert {(x + box.x, y + box.y) for x, y in theirs.cells()} == set(expected.cells())
    assert theirs.rule == ours.rule


HEXAGONAL_MAP = "MAPFgFoF2gXgH5oF4B+gH4A6A"
RULES = {
    "HashLife": ["23/3/2"],  # with two states, a Generations rule is written as an ordinary one
    "QuickLife": ["B2-a/S12", "B2/S34H", "B13/S012V", "W110", HEXAGONAL_MAP, "B03/S23", "B0123478/S34678"],
    "Generations": ["345/2/4", "12/34/3H", "2-a/2ce3/60", "23/3/256", f"{HEXAGONAL_MAP}/3"],
}
GRIDS = ["P21,20", "T21,20", "T21+3,20", "T21,20-2", "T0,20", "K21*,20", "K21,20*+1", "C21,20", "S21"]
FAMILIES = [(algorithm, rule) for algorithm, rules in RULES.items() for rule in rules]
FAMILIES += [("QuickLife", f"B3/S23:{grid}") for grid in GRIDS]
FAMILIES += [("QuickLife", "B03/S23:P21,20"), ("Generations", "345/2/4:T21,20")]


def from_corner(pattern):
    return {(x - pattern.bbox.x, y - pattern.bbox.y, state) for x, y, state in pattern.states()}


def can_hold(algorithm, rule, suffix):
    if suffix == "mc":  # Golly has no macrocell for B0 or Wolfram rules, and 3.3 flips MAP rules in one
        return not rule.startswith(("B03", "W", "MAP"))
    return suffix == "rle" or (suffix == "lif" and algorithm == "QuickLife")


@pytest.mark.parametrize(
    ("algorithm", "rule", "suffix"),
    [(*family, suffix) for family in FAMILIES for suffix in ("rle", "mc", "lif") if can_hold(*family, suffix)]
    + [("QuickLife", "B3/S23", "cells"), ("QuickLife", "B3/S23", "lif")],
)
def test_golly_reads_every_family_and_grid(need_program, tmp_path, algorithm, rule, suffix):
    chance = random.Random(2)
    states = range(1, Rule.parse(rule).states)
    cells = {
        (x, y): chance.choice([1, chance.choice(states)])
        for x in range(10)  # from (0, 0), which on a grid must not be taken for "no position"
        for y in range(9)
        if x == y or chance.random() < 0.4
    }
    start = 1 if suffix in ("rle", "mc") else 0
    ours = Pattern(cells, rule, generation=start, name="Soup", comments=["O, 3 4 $5!"])
    before, after = tmp_path / f"ours.{suffix}", tmp_path / "theirs.rle"
    save(ours, before)
    algorithm = "HashLife" if (algorithm, suffix) == ("QuickLife", "mc") else algorithm
    run_file_in_golly(need_program("bgolly"), algorithm, before, start + 8, after)
    theirs = load(after)
    assert theirs.population
    assert (from_corner(theirs), theirs.rule) == (from_corner(ours.advance(8)), ours.rule)
