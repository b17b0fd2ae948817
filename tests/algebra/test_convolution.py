"""Convolution, held to sums of cells."""

import threading
from collections import Counter

import pytest
from hypothesis import given, strategies as st
from life_facts import GRID_FORMS, grids

import hashlife
from hashlife import Cancelled, Engine, Pattern, RuleError

near = st.integers(-3, 3) | st.integers(-70, 70)
cells = st.tuples(near, near)
state_maps = st.dictionaries(
    cells | st.tuples(near.map(lambda x: x + 10**20), near), st.integers(1, 4), max_size=20
)


@given(state_maps, state_maps)
def test_against_sums(left, right):
    sums = [((x + dx, y + dy), max(left[x, y], right[dx, dy])) for x, y in left for dx, dy in right]
    one, other = Pattern(left, "23/3/5"), Pattern(right, "/2/9", engine=Engine(max_bytes=2**22))
    assert one.convolve(other) == Pattern(dict(sorted(sums)), one.rule)
    odd = [cell for cell, count in Counter(cell for cell, _ in sums).items() if count % 2]
    assert one.convolve(other, exclusive=True) == Pattern(odd, one.rule)


@given(grids(st.integers(2, 40), [form for form in GRID_FORMS if form[0] == "T"]), st.sets(cells, max_size=8))
def test_on_a_torus(grid, shifts):
    pattern = Pattern.soup(2, 2, f"B3/S23:{grid}", density=0.8, seed=1)
    union = odd = pattern - pattern
    for shift in shifts:
        union, odd = union | pattern.shift(*shift), odd ^ pattern.shift(*shift)
    assert pattern.convolve(Pattern(shifts)) == union
    assert pattern.convolve(Pattern(shifts), exclusive=True) == odd


def test_two_vast_lines_make_a_square():
    line = Pattern([(0, 0)])
    for doubling in range(100):
        line |= line.shift(2**doubling, 0)
    assert line.convolve(line.transform("transpose")).population == 4**100
    assert line.convolve(line, exclusive=True).population == 2**100  # squaring modulo 2 only spreads cells


def test_refusals():
    block = hashlife.loads("2o$2o!")
    with pytest.raises(RuleError, match="state 2"):
        block.convolve(Pattern({(0, 0): 2}, "/2/3"))
    with pytest.raises(RuleError, match="outside the grid"):
        block.replace(rule="B3/S23:P4,4").convolve(block)
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(Cancelled):
        Pattern.soup(400, 400, seed=1).convolve(Pattern.soup(400, 400, seed=2), cancel=cancel)


@given(
    st.lists(
        st.tuples(*[st.integers(-40, 40) | st.integers(-(10**30), 10**30)] * 2), unique=True, max_size=8
    ),
    st.sampled_from([(7, 5, 0, 0), (7, 5, 2, 0), (7, 5, 0, 3), (1, 1, 0, 0), (0, 5, 0, 0), (7, 0, 0, 0)]),
    st.booleans(),
)
def test_shifts_may_be_any_number_of_laps_of_a_torus_apart(shifts, sizes, exclusive):
    width, height, right, down = sizes
    dot = Pattern([(0, 0)], f"B3/S23:T{width}{f'+{right}' * bool(right)},{height}{f'+{down}' * bool(down)}")
    expected = dot - dot
    for shift in shifts:
        expected = expected ^ dot.shift(*shift) if exclusive else expected | dot.shift(*shift)
    assert dot.convolve(Pattern(shifts), exclusive=exclusive) == expected
