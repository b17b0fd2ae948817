import json
import pickle
from collections import Counter
from functools import reduce
from operator import or_

import attrs
import pytest
from hypothesis import given, settings, strategies as st

from hashlife import ArgumentError, Census, Engine, Pattern, census, load, loads

GLIDER = loads("bo$2bo$3o!")
BLOCK = loads("2o$2o!")


@settings(max_examples=25, deadline=None)
@given(st.sampled_from(["B3/S23", "B36/S23", "B2/S34H", "B3/S23/C3", "B017/S1"]), st.integers(0, 10**6))
def test_the_parts_make_up_the_ash_and_each_is_the_object_of_its_code(rule, seed):
    soup = Pattern.soup(6, 6, rule, seed=seed)
    result = census(soup, max_generations=600, max_population=600)
    assert Counter(part.apgcode for part in result.parts) == result.objects
    if not result.parts:
        return
    ash = soup.advance(result.lifespan)
    for later in 0, 1, 61:
        parts = [part.pattern.advance(later) for part in result.parts]
        assert reduce(or_, parts) == ash.advance(later)
        assert sum(part.population for part in parts) == ash.advance(later).population
    for part in result.parts:
        alone = census(part.pattern)
        assert (alone.lifespan, alone.objects) == (0, {part.apgcode: 1})
        assert part.pattern.generation == ash.generation


def test_a_bi_block_is_two_parts_in_order_and_with_names():
    parts = census(GLIDER.shift(20, -9) | BLOCK.shift(3, 0) | BLOCK).parts
    assert [(part.apgcode, part.name, part.pattern) for part in parts] == [
        ("xs4_33", "block", BLOCK),
        ("xs4_33", "block", BLOCK.shift(3, 0)),
        ("xq4_153", "glider", GLIDER.shift(20, -9)),
    ]


def test_parts_far_away_survive_a_pickle_and_leave_the_fields_plain():
    far = GLIDER.shift(-(10**5000), 10**20).replace(generation=10**5000)
    result = census(far)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, hash(copy), copy.parts[0].pattern) == (result, hash(result), far)
    assert json.loads(json.dumps(attrs.asdict(result)))["objects"] == {"xq4_153": 1}


def test_parts_are_on_the_patterns_engine():
    engine = Engine()
    assert census(load("glider", engine=engine)).parts[0].pattern.engine is engine


def test_a_census_made_without_places_says_so():
    with pytest.raises(ArgumentError, match="take it again"):
        _ = Census(lifespan=0, generation=0, population=4, objects={"xs4_33": 1}).parts


def test_as_a_dict():
    assert census(GLIDER.shift(5, -7)).to_dict(parts=True) | {"generation": 0} == {
        "settled": True,
        "lifespan": 0,
        "generation": 0,
        "population": 5,
        "objects": {"xq4_153": 1},
        "names": {"xq4_153": "glider"},
        "rule": "B3/S23",
        "parts": [
            {
                "apgcode": "xq4_153",
                "name": "glider",
                "bbox": {"x": 5, "y": -7, "width": 3, "height": 3},
                "rle": "bo$2bo$3o!",
            }
        ],
    }
