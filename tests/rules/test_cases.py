"""Small files in every family of rules, each with the states that Golly 5 ran it to, or why it is refused."""

import hashlib
import json
from pathlib import Path

import pytest
from oracle_checks import assert_same

from hashlife import HashlifeError, Rect, load
from hashlife.dense import DenseLife

FOLDER = Path(__file__).parents[1] / "cases" / "rules"
CASES = {case["file"]: case for case in json.loads((FOLDER / "cases.json").read_text())}


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "error" not in case])
def test_the_engine_and_the_oracle_give_what_golly_does(name):
    case, start = CASES[name], load(FOLDER / name, marks=True)
    end, box = start.advance(case["generations"]), start.bbox
    assert end.bbox == Rect(case["x"], case["y"], case["width"], case["height"])
    cells = sorted((y - case["y"], x - case["x"], state) for x, y, state in end.states())
    lines = "".join(f"{x} {y} {state}\n" for y, x, state in cells)
    assert hashlib.sha256(lines.encode()).hexdigest() == case["states_sha256"]

    oracle = DenseLife(start.to_array(), start.rule, x=box.x, y=box.y, generation=start.generation)
    oracle.advance(case["generations"])
    assert_same(end, oracle)


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "error" in case])
def test_a_refusal_names_the_cause(name):
    with pytest.raises(HashlifeError, match=f"(?i){CASES[name]['mentions']}"):
        load(FOLDER / name)
