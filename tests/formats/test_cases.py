"""Every file in tests/cases, against the figures that Golly gives for it."""

import json
import re
from pathlib import Path

import pytest

import hashlife
from hashlife.formats._reading import read_file

FOLDER = Path(__file__).parents[1] / "cases"
CASES = json.loads((FOLDER / "cases.json").read_text())


def each(cases):
    return pytest.mark.parametrize("case", cases, ids=[case["file"] for case in cases])


@each([case for case in CASES if "error" not in case])
def test_a_good_file_loads(case):
    pattern, left_out = read_file(FOLDER / case["file"])
    assert len(left_out) == ("warns" in case)
    assert all(re.search(case["warns"], message.partition(": ")[2], re.IGNORECASE) for message in left_out)
    pattern = pattern.advance(case["generations"])
    box = pattern.bbox or hashlife.Rect(0, 0, 0, 0)
    assert (pattern.population, box.width, box.height) == (case["population"], case["width"], case["height"])
    if "x" in case:
        assert (box.x, box.y) == (case["x"], case["y"])


@each([case for case in CASES if "error" in case])
def test_a_bad_file_is_refused_with_its_name_and_the_cause(case):
    path = FOLDER / case["file"]
    with pytest.raises(hashlife.HashlifeError) as raised:
        hashlife.load(path)
    assert str(raised.value).startswith(f"{path}: ")
    assert re.search(case["mentions"], str(raised.value).removeprefix(str(path)), re.IGNORECASE)
