"""What a table or a tree does: the diagram is held to the oracle, and the oracle and the engine to bgolly."""

import random
from pathlib import Path

import numpy as np
import pytest
from golly_runs import run_file_in_golly
from oracle_checks import assert_same_after_each, both
from random_rule_files import (
    SYMMETRIES,
    assert_diagram_agrees_with_oracle,
    by_diagram,
    random_cells,
    random_table,
    random_tree,
    rule_of,
    table,
    tree_of,
    variables,
)

import hashlife
from hashlife import Engine, Pattern, Rule
from hashlife.rules import TURNS, transition_of

GOLLYS_RULES = sorted(Path("/usr/share/golly/Rules").glob("*.rule"))

every_symmetry = pytest.mark.parametrize(("neighbourhood", "symmetry"), SYMMETRIES)


@every_symmetry
def test_the_diagram_is_the_oracles_rule(neighbourhood, symmetry):
    for seed in range(3):
        assert_diagram_agrees_with_oracle(rule_of(random_table(seed, neighbourhood, symmetry)), size=20)


@pytest.fixture
def check_with_golly(need_program, tmp_path):
    def check(path, cells):
        rule, before, after = Rule.load(path), tmp_path / "before.rle", tmp_path / "after.rle"
        rows = hashlife.dumps(Pattern.from_array(cells, "/2/256")).replace("/2/256", path.stem)
        before.write_text(rows)
        run_file_in_golly(need_program("bgolly"), "RuleLoader", before, 3, after, rules=path.parent)
        pattern, oracle = both(cells, rule, Engine())
        assert_same_after_each([3], pattern, oracle)
        theirs = hashlife.loads(after.read_text().replace(path.stem, "/2/256", 1))
        np.testing.assert_array_equal(pattern.advance(3).to_array(), theirs.to_array())

    return check


@every_symmetry
def test_a_random_table_runs_as_in_golly(neighbourhood, symmetry, tmp_path, check_with_golly):
    # Golly spells out every order, which for eight different variables takes it long.
    lines = 3 if (neighbourhood, symmetry) == ("Moore", "permute") else 10
    (tmp_path / "Sample.rule").write_text(random_table(7, neighbourhood, symmetry, lines=lines))
    check_with_golly(tmp_path / "Sample.rule", random_cells(1, 4, 12))


@pytest.mark.parametrize("neighbours", [4, 8])
def test_a_random_tree_runs_as_in_golly(neighbours, tmp_path, check_with_golly):
    (tmp_path / "Sample.rule").write_text(random_tree(1, neighbours))
    check_with_golly(tmp_path / "Sample.rule", random_cells(1, 4 if neighbours == 4 else 2, 12))


@pytest.mark.parametrize("path", GOLLYS_RULES, ids=lambda path: path.stem)
def test_gollys_own_rules_run_as_in_golly(path, check_with_golly):
    check_with_golly(path, random_cells(2, Rule.load(path).states, 8))


@pytest.mark.parametrize("grid", ["", ":T20,14", ":K20*,14", ":P20,14"])
@pytest.mark.parametrize(
    "text",
    [
        table(""),
        table("1,0,0,0,0,2"),
        table(variables("abcd", range(3)) + "1,a,b,c,d,2\n2,a,b,c,d,0"),
        table(variables("abcde", range(3)) + "a,b,c,d,e,d"),
        random_table(1, "hexagonal", "rotate3"),
    ],
    ids=["no lines", "one line", "only the centre", "only the south", "hexagonal"],
)
def test_the_engine_runs_a_diagram_of_any_cells(text, grid):
    rule = rule_of(text).with_grid(grid)
    assert_same_after_each([1, 5], *both(random_cells(3, 3, 12), rule, Engine(), -6, -6))


def test_bound_variables_take_their_values_in_listed_order_with_the_first_name_fastest():
    def centre_after(lines):
        cross = np.array([[0, 1, 0], [2, 0, 2], [0, 1, 0]], np.uint8)
        rule = rule_of(table(lines, symmetry="rotate4"))
        assert_diagram_agrees_with_oracle(rule, cells=cross)
        return by_diagram(rule, cross).item()

    # Z comes before a in ASCII, so (Z, a) goes (1, 1), (2, 1), and the second matches.
    assert centre_after("var a={1,2}\nvar Z={1,2}\n0,a,Z,a,Z,a") == 1
    assert centre_after("var a={1,2}\nvar b={1,2}\n0,a,b,a,b,a") == 2
    assert centre_after("var a={2,1}\nvar b={2,1}\n0,a,b,a,b,a") == 1


def test_a_variable_means_what_it_did_when_the_line_was_read():
    rule = rule_of(table("var a={1}\nvar b={a,0}\na,0,0,0,0,0\nvar a={2}\na,b,0,0,0,1"))
    assert Pattern.from_array([[1, 0, 2]], rule).advance(1) == Pattern.from_array([[0, 0, 1]], rule)


def test_a_long_table_with_many_states_in_any_order_loads():
    chance, states = random.Random(1), 24
    wild = [f"w{place}" for place in range(8)]
    lines = variables(wild, range(states)) + variables("pq", range(1, 9)) + variables("r", range(5, 14))
    lines += "0,p,p,q,q,r,0,0,0,q\n"
    for _ in range(1000):
        known = [str(chance.randrange(1, states)) for _ in range(chance.randint(1, 3))]
        rest = wild if chance.random() < 0.05 else "0" * 8
        ends = chance.randrange(states), chance.randrange(states)
        lines += ",".join(map(str, [ends[0], *known, *rest[len(known) :], ends[1]])) + "\n"
    assert_diagram_agrees_with_oracle(rule_of(table(lines, states, "Moore", "permute")))


def test_many_states_that_are_treated_alike_load():
    lines = variables("abcdefghi", range(256)) + variables("xyz", range(1, 200)) + "a,x,y,z,b,c,d,e,f,255"
    assert_diagram_agrees_with_oracle(rule_of(table(lines, 256, "Moore", "permute")), size=12)


def turned(cells, turn):
    """The square with the cell at (x, y) from its middle moved to where the turn takes it."""
    (a, b, c, d), half = turn, len(cells) // 2
    y, x = np.mgrid[-half : half + 1, -half : half + 1]
    result = np.empty_like(cells)
    result[c * x + d * y + half, a * x + b * y + half] = cells
    return result


def symmetries_by_trial(rule):
    """Every neighbourhood of a rule with two or three states is in so large a soup."""
    cells = np.random.default_rng(0).integers(
        rule.states, size=(121, 121) if rule.states == 2 else (601, 601)
    )
    after = by_diagram(rule, cells)
    return [turn for turn in TURNS if (by_diagram(rule, turned(cells, turn)) == turned(after, turn)).all()]


@every_symmetry
def test_the_symmetries_of_a_random_table(neighbourhood, symmetry):
    rule = rule_of(random_table(5, neighbourhood, symmetry, states=3))
    assert transition_of(rule).symmetries == symmetries_by_trial(rule)


@pytest.mark.parametrize(
    ("function", "count"),
    [
        (lambda *cells: int(sum(cells[:8]) == 3 or sum(cells) == 3), 8),
        (lambda nw, ne, sw, se, n, w, e, s, c: int(n > ne or e > se or s > sw or w > nw), 4),
        (lambda nw, ne, sw, se, n, w, e, s, c: nw ^ se ^ (n & w | s & e), 4),
        (lambda nw, ne, sw, se, n, w, e, s, c: n, 2),
        (lambda nw, ne, sw, se, n, w, e, s, c: n & nw, 1),
        (lambda *cells: 0, 8),
    ],
    ids=["Life", "pinwheel", "diagonals", "falling", "none", "nothing"],
)
def test_the_symmetries_of_a_tree(function, count):
    rule = rule_of(tree_of(function, 2, 8))
    assert transition_of(rule).symmetries == symmetries_by_trial(rule)
    assert len(transition_of(rule).symmetries) == count


def test_one_neighbourhood_is_enough_to_break_a_symmetry(monkeypatch):
    monkeypatch.setattr("hashlife.rules.diagrams._symmetries._PROBES", 0)
    lines = [f"1,{','.join('23456789'[shift:] + '23456789'[:shift])},0" for shift in (0, 2, 4, 6)]
    assert len(transition_of(rule_of(table("\n".join(lines), 10, "Moore"))).symmetries) == 4
    assert transition_of(rule_of(table("\n".join(lines[1:]), 10, "Moore"))).symmetries == TURNS[:1]
