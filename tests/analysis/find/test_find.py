import random
import threading
from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from life_facts import ACORN, GLIDER, GOSPER_GUN, grids, live_cells, seeds, soup, soups, state_soup

import hashlife
from hashlife import ArgumentError, Cancelled, LimitError, Pattern, Rect, Rule, find
from hashlife.analysis._matching import Haystack
from hashlife.engine.grid_topology._edges import seen_at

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


@given(st.integers(1, 110), st.integers(1, 110), st.sampled_from([0, 1, 3, 16, 17]), seeds)
def test_needles_of_every_size_mind_each_cell(width, height, margin, seed):
    needle = Pattern.soup(width, height, density=0.02, seed=seed) | Pattern([(0, 0)])
    chance = random.Random(seed)
    x, y = chance.choice(sorted(needle.cells()))
    changed = x + chance.randint(-margin - 1, margin + 1), y + chance.randint(-margin - 1, margin + 1)
    matters = any(max(abs(x - changed[0]), abs(y - changed[1])) <= margin for x, y in needle.cells())
    found = places(needle, (needle ^ Pattern([changed])).shift(5, -70), margin=margin)
    assert ((5, -70) in found) != matters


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


def spaced(cell, count, gap):
    """A square of copies, whose `count` along each side is a power of two."""
    while count > 1:
        count //= 2
        cell |= cell.shift(count * gap, 0)
        cell |= cell.shift(0, count * gap)
    return cell


@pytest.mark.parametrize("margin", [1500, 10**9, 10**30])
def test_a_wide_margin_ends_at_its_last_cell(margin):
    assert places(BLOCK, BLOCK, margin=margin) == [(0, 0)]
    for right, down in [(1, 0), (0, 1), (-1, 1), (-1, -1)]:
        near, far = (BLOCK | BLOCK.shift(right * gap, down * gap) for gap in (margin + 1, margin + 2))
        assert (len(find(BLOCK, near, margin=margin)), len(find(BLOCK, far, margin=margin))) == (0, 2)


def test_a_wide_margin_among_very_many_near_misses():
    crowd = spaced(BLOCK, 2**20, 1024)
    assert places(BLOCK, crowd | BLOCK.shift(-1025, 9), margin=1023) == [(-1025, 9)]


def test_a_margin_beyond_the_limit_matters_only_in_a_haystack_as_wide():
    assert places(BLOCK, BLOCK, margin=2**20000) == [(0, 0)]
    with pytest.raises(LimitError, match="margin"):
        find(BLOCK, BLOCK | BLOCK.shift(2**200, 0), margin=2**20000)


@pytest.mark.parametrize(("rule", "rare", "common"), [("/2/3", 1, 2), ("/2/3", 2, 1), ("/2/256", 255, 127)])
def test_cells_in_other_states_do_not_count_as_matches(rule, rare, common):
    needle = Pattern({(0, 0): rare}, rule)
    haystack = needle.shift(400, 80) | spaced(Pattern({(0, 0): common}, rule), 2048, 4)
    assert places(needle, haystack, max_matches=1) == [(400, 80)]


@settings(max_examples=60)
@given(seeds, st.integers(1, 3), st.integers(1, 2), st.sampled_from([3, 5, 256]), st.integers(0, 1))
def test_many_states_against_arrays(seed, width, height, states, margin):
    array = state_soup(seed, 60, 60, states) * soup(seed, 60, 60, 0.3)
    array[0, 0] = states - 1
    haystack = Pattern.from_array(array, f"/2/{states}")
    needle = haystack.crop(Rect(0, 0, width, height))
    region = {(x + dx, y + dy) for x, y in needle.cells() for dx, dy in square(margin)}
    wanted, padded = [(x, y, needle.state(x, y)) for x, y in region], np.pad(array, 4)
    expected = [
        (left, top)
        for top, left in product(range(60), repeat=2)
        if all(padded[4 + top + y, 4 + left + x] == state for x, y, state in wanted)
    ]
    assert places(needle, haystack, margin=margin) == expected


def test_a_large_needle_does_not_move_the_haystack_for_each_of_its_cells(monkeypatch):
    needle = Pattern.soup(100, 100, seed=1)
    flawed = needle ^ Pattern([(57, 61)])
    haystack = spaced(needle, 16, 111) | spaced(flawed, 16, 111).shift(0, 2000)
    sifts, sifted = [], Haystack._sifted
    monkeypatch.setattr(Haystack, "_sifted", lambda *arguments: sifts.append(1) or sifted(*arguments))
    assert places(needle, haystack) == [(111 * x, 111 * y) for y in range(16) for x in range(16)]
    assert 0 < len(sifts) < 100


def square(margin):
    return list(product(range(-margin, margin + 1), repeat=2))


def within(cells, margin, grid):
    """The cells that are at most `margin` steps from these, across any join."""
    for _ in range(margin):
        cells = {seen_at(grid, x + dx, y + dy) for x, y in cells for dx, dy in square(1)} - {None}
    return cells


def covered(shape, left, top, grid):
    """The cells under a shape with its corner here, or None if it cannot lie there."""
    box = shape.bbox
    if 0 < grid.width < box.width or 0 < grid.height < box.height:
        return None
    cells = [(left + x - box.x, top + y - box.y) for x, y in shape.cells()]
    if grid.kind != "torus" and not all(cell in grid for cell in cells):
        return None
    return frozenset(seen_at(grid, *cell) for cell in cells)


@settings(max_examples=400)
@given(grids(st.integers(1, 7)), seeds, soups(4), st.sampled_from([0, 0, 1, 1, 2, 3, 9]), st.booleans())
def test_every_topology_against_sets(grid_text, seed, small, margin, any_orientation):
    rule, chance = Rule.parse(f"B3/S23:{grid_text}"), random.Random(seed)
    grid, needle = rule.grid, Pattern(live_cells(small) | {(0, 0)})
    shapes = needle.orientations() if any_orientation else [needle]
    everywhere = [(x, y) for y in range(-4, 12) for x in range(-4, 12) if (x, y) in grid]
    planted = covered(chance.choice(shapes), *chance.choice(everywhere[: len(everywhere) // 2 + 1]), grid)
    noise = chance.sample(everywhere, min(chance.choice([0, 1, 2, 30]), len(everywhere)))
    haystack = {*(planted or ()), *noise}
    expected = {
        cells
        for shape, corner in product(shapes, everywhere)
        if (cells := covered(shape, *corner, grid))
        and cells <= haystack
        and within(cells, margin, grid) & haystack == cells
    }
    matches = find(needle, Pattern(haystack, rule), margin=margin, any_orientation=any_orientation)
    found = [covered(needle.transform(m.orientation), m.bbox.x, m.bbox.y, grid) for m in matches]
    assert Counter(found) == Counter(expected)


def test_a_stripe_round_a_torus_is_found_once_in_any_phase():
    stripe = Pattern(product(range(2), range(-1, 2)), "B3/S23:T8,3")
    for margin in (0, 1, 10**9):
        assert places(stripe, stripe, margin=margin, max_matches=1) == [(0, -1)]
    [match] = find(stripe, stripe.advance(2), any_phase=True)
    assert match.phase == 2


def test_a_wide_margin_on_a_long_thin_torus():
    blocks = BLOCK.shift(0, -1).replace(rule="B3/S23:T2000000000,3")
    blocks |= blocks.shift(10**9 - 2, 1)
    assert [len(find(BLOCK, blocks, margin=10**9 - less)) for less in (4, 3)] == [2, 0]


def test_numpy_integers():
    assert places(BLOCK, BLOCK | BLOCK.shift(300, 0), margin=np.uint8(200), max_matches=np.int8(2)) == [
        (0, 0),
        (300, 0),
    ]


def test_a_needle_must_recur_within_the_budget_although_leaps_could_find_its_period():
    # These two bars have the periods 1,022 and 8,190, and so 597,870 together.
    bars = hashlife.loads("36o$36o!", rule="B36/S125") | hashlife.loads("68o$68o!", rule="B36/S125").shift(
        200, 0
    )
    with pytest.raises(ArgumentError, match="has not recurred by generation 131,072"):
        find(bars, bars, any_phase=True)
