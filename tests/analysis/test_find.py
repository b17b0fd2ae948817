import threading

import pytest
from hypothesis import given, settings, strategies as st
from life_facts import ACORN, GLIDER, GOSPER_GUN, live_cells, soups

import hashlife
from hashlife import ArgumentError, Cancelled, LimitError, Pattern, Rect, find

BLOCK = hashlife.loads("2o$2o!")


def places(*patterns, **options):
    return [(match.bbox.x, match.bbox.y) for match in find(*patterns, **options)]


@settings(max_examples=60, deadline=None)
@given(soups(3), soups(40), st.integers(0, 2))
def test_against_sets(small, large, margin):
    needle, haystack = live_cells(small) | {(0, 0)}, live_cells(large)
    near = range(-margin, margin + 1)
    region = {(x + dx, y + dy) for x, y in needle for dx in near for dy in near}
    expected = [
        (left, top)
        for top in range(40)
        for left in range(40)
        if {(x, y) for x, y in region if (left + x, top + y) in haystack} == needle
    ]
    assert places(Pattern(needle).shift(-9, 5), Pattern(haystack), margin=margin) == expected


@pytest.mark.parametrize(("code", "count"), [("xs4_33", 34), ("xp2_7", 41), ("xq4_153", 13), ("xs5_253", 8)])
def test_the_published_census_of_the_acorn(code, count):
    needle, ash = hashlife.loads(code), Pattern.from_array(ACORN).advance(5300)
    matches = find(needle, ash, any_orientation=True, any_phase=True)
    assert len(matches) == count
    for match in matches:
        shape = needle.advance(match.phase).transform(match.orientation)
        assert not shape.shift(match.bbox.x - shape.bbox.x, match.bbox.y - shape.bbox.y) - ash


def test_a_vast_haystack():
    stream = Pattern.from_array(GOSPER_GUN).advance(30 * 2**70)
    assert places(BLOCK, stream) == [(34, 2), (0, 4)]
    with pytest.raises(LimitError, match="too many"):
        find(Pattern.from_array(GLIDER), stream, any_phase=True, any_orientation=True)


def test_states_must_agree():
    needle = Pattern({(0, 0): 1, (1, 0): 2}, "/2/3")
    haystack = needle | needle.transform("flip_x").shift(10, 0)
    assert places(needle, haystack) == [(0, 0)]
    assert places(needle, haystack, any_orientation=True) == [(0, 0), (9, 0)]


def test_across_the_edge_of_a_torus():
    [match] = find(BLOCK, BLOCK.replace(rule="B3/S23:T10,10").shift(4, 4))
    assert match.bbox == Rect(4, 4, 2, 2)


def test_refusals():
    with pytest.raises(ArgumentError, match="empty"):
        find(Pattern(), BLOCK)
    with pytest.raises(ArgumentError, match="any phase"):
        find(hashlife.loads("2o$o!"), BLOCK, any_phase=True)
    with pytest.raises(LimitError):
        find(BLOCK, BLOCK | BLOCK.shift(5, 0), max_matches=1)
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        find(BLOCK, BLOCK, cancel=cancel)
