"""The meaning of every notation and grid, as the oracle runs it, is held to bgolly."""

import itertools
import re
import subprocess

import numpy as np
import pytest
from life_facts import FAMILIES, GRID_FORMS, HENSEL_LETTERS, filling, rule_text, state_soup

from hashlife.dense import DenseLife
from hashlife.rules import Rule

# The RLE symbol of each state. This file reads and writes RLE by itself, to test nothing but the rules.
SYMBOLS = [".", *(prefix + letter for prefix in ["", *"pqrstuvwxy"] for letter in "ABCDEFGHIJKLMNOPQRSTUVWX")]
STATES = {"b": 0, "o": 1} | {symbol: state for state, symbol in enumerate(SYMBOLS)}


def from_corner(states):
    """bgolly does not write the position."""
    left, top = (min((cell[axis] for cell in states), default=0) for axis in (0, 1))
    return {(x - left, y - top): state for (x, y), state in states.items()}


def read_body(body):
    states, x, y = {}, 0, 0
    for digits, symbol in re.findall(r"(\d*)([p-y]?[A-X]|[bo.$])", body.replace("\n", "")):
        count = int(digits or 1)
        if symbol == "$":
            x, y = 0, y + count
        else:
            states |= {(x + step, y): STATES[symbol] for step in range(count) if STATES[symbol]}
            x += count
    return from_corner(states)


@pytest.fixture
def check(need_program, tmp_path):
    """Asserts that bgolly and the oracle agree on a run, and gives bgolly's spelling of the rule."""

    def run(text, array, x=0, y=0, *, start=0, generations=5, rule=None):
        life = DenseLife(array, rule or text, x=x, y=y, generation=start)
        life.advance(generations)
        algorithm, symbols = ("QuickLife", "bo") if life.rule.states == 2 else ("Generations", SYMBOLS)
        body = "$\n".join("".join(symbols[state] for state in row) for row in array)
        before, after = tmp_path / "before.rle", tmp_path / "after.rle"
        header = f"#CXRLE Pos={x},{y} Gen={start}\nx = {len(array[0])}, y = {len(array)}, rule = {text}"
        before.write_text(f"{header}\n{body}!\n")
        after.unlink(missing_ok=True)
        options = ["-a", algorithm, "-m", str(start + generations), "-i", "1", "-o", after, before]
        subprocess.run([need_program("bgolly"), *options], capture_output=True, check=True)
        spelling, body = re.search(r"rule = (\S+)\n(.*)", after.read_text(), re.DOTALL).groups()
        ours = {(x, y): int(life.array[y - life.y, x - life.x]) for x, y in life.cells()}
        assert from_corner(ours) == read_body(body), text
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
