"""Our side of each row of code in docs/coming-from.md gives what the other program gave for its side.

The expected values are from Golly 3.3 and python-lifelib 2.5.6.
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from doc_files import DOCS

import hashlife
from hashlife import Pattern, Rect

ROWS = dict(
    re.findall(r"\| `([^`]+)` \| `([^`]+)` \|$", (DOCS / "coming-from.md").read_text("utf-8"), re.MULTILINE)
)

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
ACORN = {(1, 0), (3, 1), (0, 2), (1, 2), (4, 2), (5, 2), (6, 2)}
CLOCKWISE = {(0, 1), (-1, 2), (-2, 0), (-2, 1), (-2, 2)}
LATER = {(26, 25), (27, 26), (25, 27), (26, 27), (27, 27)}

POPULATIONS = {
    "bgolly -m 1000 acorn.rle": [457],
    "bgolly -m 1000 -o out.rle acorn.rle": [457],
    "bgolly -m 100 -r B36/S23 acorn.rle": [59],
    "bgolly -m 100 -a HashLife acorn.rle": [76],
    "bgolly -m 100 -M 512 acorn.rle": [76],
    "bgolly -m 100 -s rules/ acorn.rle": [76],
    "bgolly -m 300 -i 100 acorn.rle": [7, 76, 169, 178],
}


def cells(pattern):
    return set(pattern.cells())


def saved_cells(_):
    return cells(hashlife.load("out.rle"))


def itself(value):
    return value


# For each call of theirs: what to take from our result, and what that was for them.
RESULTS = {
    'g.open("acorn.rle")': (cells, ACORN),
    'g.parse("bo$2bo$3o!")': (cells, GLIDER),
    'g.save("out.rle", "rle")': (saved_cells, GLIDER),
    "g.run(100)": (cells, LATER),
    "int(g.getpop())": (itself, 5),
    "int(g.getgen())": (itself, 0),
    "g.getrect()": (itself, Rect(0, 0, 3, 3)),
    "g.getcell(1, 0)": (itself, 1),
    "g.getcells([0, 0, 2, 3])": (set, {(1, 0), (0, 2), (1, 2)}),
    "g.transform(cells, 0, 0, 0, -1, 1, 0)": (cells, CLOCKWISE),
    'g.setrule("B36/S23")': (lambda pattern: str(pattern.rule), "B36/S23"),
    "g.randfill(50)": (lambda soup: soup.population, pytest.approx(128, abs=56)),  # seven deviations
    'lt.pattern("bo$2bo$3o!")': (cells, GLIDER),
    'lt.pattern("xq4_153")': (cells, {(0, 0), (1, 0), (1, 2), (2, 0), (2, 1)}),
    'lt.load("acorn.rle")': (cells, ACORN),
    'p.save("out.rle")': (saved_cells, GLIDER),
    "p.rle_string()": (lambda text: cells(hashlife.loads(text)), GLIDER),
    "p[100]": (cells, LATER),
    "p[-8]": (cells, {(-2, 0), (-1, -2), (-1, 0), (0, -1), (0, 0)}),
    "p(3, 4)": (cells, {(3, 6), (4, 4), (4, 6), (5, 5), (5, 6)}),
    'p("rcw")': (cells, CLOCKWISE),
    'p("rot90")': (cells, {(0, -1), (1, -2), (2, -2), (2, -1), (2, 0)}),
    'p("flip_x", 3, 4)': (cells, {(1, 5), (1, 6), (2, 4), (2, 6), (3, 6)}),
    'p("swap_xy")': (cells, {(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)}),
    "p[1, 0]": (itself, 1),
    "p[0:2, 0:3]": (cells, {(0, 2), (1, 0), (1, 2)}),
    "p.bounding_box": (itself, Rect(0, 0, 3, 3)),
    "p.coords()": (lambda array: set(map(tuple, array.tolist())), GLIDER),
    "p.period": (itself, 4),
    "p.displacement": (itself, (1, 1)),
    "p.apgcode": (itself, "xq4_153"),
    "p.octodigest() == q.octodigest()": (itself, False),
    "p(9, 0).match(p)": (cells, {(9, 0)}),
    "p(9, 0).replace(p, q)": (cells, {(9, 0), (9, 1), (10, 0), (10, 1)}),
    "p.stream([0, 40, 0])": (cells, GLIDER | {(-10, -8), (-9, -10), (-9, -8), (-8, -9), (-8, -8)}),
    'lt.hashsoup("b3s23", "C1", "k_test1")': (
        lambda soup: (soup.population, soup.advance(1000).population),
        (138, 431),
    ),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    shutil.copy(DOCS.parent / "patterns" / "acorn.rle", tmp_path)
    (tmp_path / "rules").mkdir()
    monkeypatch.chdir(tmp_path)


def test_every_row_has_an_expected_value():
    assert ROWS.keys() == POPULATIONS.keys() | RESULTS.keys()


@pytest.mark.parametrize("theirs", POPULATIONS)
def test_a_command_gives_the_populations_that_bgolly_does(theirs):
    command = [sys.executable, "-m", *shlex.split(ROWS[theirs])]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    populations = re.findall(r"^(?:population +|\d+,)(\d+)", printed, re.MULTILINE)
    assert list(map(int, populations)) == POPULATIONS[theirs]
    assert Path("out.rle").exists() == ("-o" in theirs)


@pytest.mark.parametrize("theirs", RESULTS)
def test_a_call_gives_what_theirs_does(theirs):
    glider, block = hashlife.loads("bo$2bo$3o!"), hashlife.loads("2o$2o!")
    take, expected = RESULTS[theirs]
    ours = eval(ROWS[theirs], {"hashlife": hashlife, "Pattern": Pattern, "p": glider, "q": block})
    assert take(ours) == expected
