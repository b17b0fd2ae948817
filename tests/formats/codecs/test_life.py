import random

import pytest

from hashlife import FormatError, Pattern, dumps, loads
from hashlife.formats.assembling import _gathering

GLIDER = {(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)}
ROWS = ".*\n..*\n***\n"
PAIRS = "0 -1\n1 0\n-1 1\n0 1\n1 1"


@pytest.mark.parametrize(
    "text",
    [
        f"#Life 1.05\n#D x = 3, y = 3\n#P -1 -1\n{ROWS}",
        f"#P -1 -1\n{ROWS}",
        f"#D untitled\n#N\n#P -1 -1\n{ROWS}",
        "#Life 1.05\n#P -1 -2\n.\n.* \n\n#D between\n  ..*\n#P\n***",
        f"#Life 1.05\n#P -1 -1\n{ROWS}#P -1 1\n*..\nSent from my phone\n",
        f"#Life 1.06\n{PAIRS}",
        f"#life 1.06\n{PAIRS}\n\n  +1\t1  # again\n",
        PAIRS,
        "#Life 1.05\n#P -1 -1\n.*. ..* ***\n",
        f"Here it is:\n#Life 1.06\n{PAIRS}",
        f"Here it is:\n#P -1 -1\n{ROWS}",
        "#Life 1.06\n#P -1 1\n***\n0 -1\n1 0\n",
    ],
)
def test_spellings_of_a_glider(text):
    assert set(loads(text).cells()) == GLIDER


@pytest.mark.parametrize(
    ("lines", "rule"), [("#R 23/36", "B36/S23"), ("#R B2", "B2/S"), ("#R 23/36\n#N Glider", "B3/S23")]
)
def test_the_rule(lines, rule):
    pattern = loads(f"#Life 1.05\n{lines}\n{ROWS}")
    assert (str(pattern.rule), pattern.name) == (rule, "")


def test_many_cells_and_large_blocks_add_up(monkeypatch):
    monkeypatch.setattr(_gathering, "_BATCH_CELLS", 100)
    chance = random.Random(1)
    listed = [(chance.randrange(-99, 99), chance.randrange(-99, 99)) for _ in range(5000)]
    rows = ["".join(chance.choices(".*", k=60)) for _ in range(60)]
    text = "\n".join(["#Life 1.05", "#P -7 80", *rows, *(f"{x} {y}" for x, y in listed)])
    drawn = {(x - 7, y + 80) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "*"}
    assert set(loads(text).cells()) == drawn | set(listed)


@pytest.mark.parametrize("line", ["1", "1.5 2", "1,2", "1 2 3", "(1, 2)", "#P 1", ".O.", "OOO", "bo$2bo$3o!"])
def test_a_bad_line_is_named(line):
    with pytest.raises(FormatError, match="line 2: expected"):
        loads(f"#Life 1.06\n{line}\n")


def test_the_text_written():
    assert dumps(Pattern(GLIDER), "life106") == f"#Life 1.06\n{PAIRS}\n"


@pytest.mark.parametrize("rule", ["B3/S23", "B2-a/S12", "B03/S23", "B3/S23:K8*,8"])
@pytest.mark.parametrize("cells", [GLIDER, set()])
def test_rule_and_position_survive(rule, cells):
    assert loads(dumps(Pattern(cells, rule, generation=2), "life106")) == Pattern(cells, rule)


def test_a_position_of_five_thousand_digits_survives():
    cells = {(-(10**5000), 3), (0, 0)}
    assert set(loads(dumps(Pattern(cells), "life106")).cells()) == cells


@pytest.mark.parametrize(("rule", "cause"), [("/2/3", "3 states"), ("B03/S23", "odd one")])
def test_what_it_cannot_hold_is_refused(rule, cause):
    with pytest.raises(FormatError, match=cause):
        dumps(Pattern(GLIDER, rule, generation=1), "life106")
