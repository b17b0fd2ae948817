"""Pattern algebra, held to Python's sets and dicts."""

import hashlib
import operator

import pytest
from hypothesis import given, strategies as st

import hashlife
from hashlife import ArgumentError, Engine, LimitError, Pattern, Rect, RuleError

MANY_STATES = "23/3/256"
MAPPINGS = {
    "identity": lambda x, y: (x, y),
    "rotate90": lambda x, y: (-y, x),
    "rotate180": lambda x, y: (-x, -y),
    "rotate270": lambda x, y: (y, -x),
    "flip_x": lambda x, y: (-x, y),
    "flip_y": lambda x, y: (x, -y),
    "transpose": lambda x, y: (y, x),
    "antitranspose": lambda x, y: (-y, -x),
}

near = st.integers(-40, 40) | st.integers(-3, 3)
anywhere = st.builds(operator.add, near, st.sampled_from([0, 64, -1024, 2**32, -(10**30)]))
state_maps = st.dictionaries(
    st.tuples(near, near) | st.tuples(anywhere, anywhere), st.just(1) | st.integers(1, 255), max_size=60
)


def check(pattern, expected):
    assert {(x, y): state for x, y, state in pattern.states()} == expected
    assert pattern == Pattern(expected, pattern.rule)  # so the tree is canonical too


@given(state_maps, anywhere, anywhere)
def test_shift(cells, dx, dy):
    check(
        Pattern(cells, MANY_STATES).shift(dx, dy),
        {(x + dx, y + dy): state for (x, y), state in cells.items()},
    )


@given(state_maps)
def test_orientations(cells):
    for turned, mapping in zip(Pattern(cells, MANY_STATES).orientations(), MAPPINGS.values(), strict=True):
        check(turned, {mapping(*cell): state for cell, state in cells.items()})


@pytest.mark.parametrize("combine", [operator.or_, operator.and_, operator.xor, operator.sub])
@given(state_maps, state_maps, state_maps)
def test_set_operations(combine, left, right, shared):
    left, right = left | shared, right | shared
    expected = {cell: (right | left)[cell] for cell in combine(set(left), set(right))}
    check(combine(Pattern(left, MANY_STATES), Pattern(right, MANY_STATES)), expected)


@pytest.mark.parametrize("compare", [operator.le, operator.lt, operator.ge, operator.gt])
@given(state_maps, state_maps | st.just({}), st.sampled_from([0, 0, 1]))
def test_order(compare, cells, more, change):
    other = {cell: state ^ change or 2 for cell, state in cells.items()} | more
    for left, right in (cells, other), (other, cells), (cells, more):
        expected = compare(left.items(), right.items())
        assert compare(Pattern(left, MANY_STATES), Pattern(right, MANY_STATES)) is expected


def test_order_needs_one_rule_but_not_one_engine():
    dot = Pattern([(0, 0)])
    assert dot < Pattern([(0, 0), (1, 1)], engine=Engine())
    with pytest.raises(RuleError, match="B36/S23"):
        assert dot <= dot.replace(rule="B36/S23")
    with pytest.raises(TypeError):
        assert dot <= {(0, 0)}


@given(state_maps, anywhere, anywhere, anywhere, anywhere)
def test_crop_and_look_up(cells, x, y, end_x, end_y):
    rect = Rect(min(x, end_x), min(y, end_y), abs(end_x - x), abs(end_y - y))
    cropped = Pattern(cells, MANY_STATES).crop(rect)
    check(cropped, {cell: state for cell, state in cells.items() if cell in rect})
    for cell, state in cells.items():
        assert (cropped.state(*cell), cell in cropped) == ((state, True) if cell in rect else (0, False))


def test_algebra_on_a_pattern_of_ten_to_the_thirty_cells():
    gun = hashlife.load("gosper")
    far = gun.advance(6 * 10**30)
    assert far.population == 36 + 10**30
    assert far.crop(gun.bbox) == gun
    assert (far - gun).population == 10**30
    assert (far | far.shift(-101, 3)).population == 2 * far.population
    assert far.transform("rotate90").transform("rotate270") == far
    assert not far ^ far


def test_the_left_pattern_gives_engine_and_generation():
    left, right = Pattern([(0, 0)], generation=5, engine=Engine()), Pattern([(1, 0)], generation=8)
    both = left | right
    assert (both.engine, both.generation, set(both.cells())) == (left.engine, 5, {(0, 0), (1, 0)})


def test_unlike_patterns_do_not_combine():
    with pytest.raises(RuleError, match="B3/S23 and B36/S23"):
        Pattern() | Pattern(rule="HighLife")
    even, odd = (Pattern([(0, 0)], "B03/S23", generation=generation) for generation in (0, 1))
    assert even != odd
    assert even == even.replace(generation=2)
    with pytest.raises(RuleError, match="odd generation"):
        even & odd
    with pytest.raises(TypeError):
        Pattern() | {(0, 0)}


def test_a_new_rule_must_hold_the_cells():
    dying = Pattern({(0, 0): 1, (40, 0): 2}, "/2/4")
    assert dying.replace(rule="/2/3").state(40, 0) == 2
    with pytest.raises(RuleError, match="state 2"):
        dying.replace(rule="Life")
    with pytest.raises(RuleError, match="x = 40 is outside"):
        dying.replace(rule="/2/4:T80,80")
    with pytest.raises(ArgumentError, match="0 to 1"):
        Pattern({(0, 0): 2})


def test_moving_on_a_grid():
    corner = Pattern([(3, 2)], "B3/S23:T8,5")
    assert set(corner.shift(1 + 8 * 10**20, 1).cells()) == {(-4, -2)}
    assert set(corner.transform("rotate180").cells()) == {(-4, -2)}
    with pytest.raises(RuleError, match="outside"):
        corner.replace(rule="B3/S23:P8,5").shift(1, 0)
    with pytest.raises(ArgumentError, match="rotate90"):
        corner.transform("spin")


def test_a_seed_means_the_same_soup_for_good():
    noise = hashlib.shake_128(b"0:42").digest(2 * 20 * 10)
    expected = {(index % 20, index // 20) for index in range(200) if noise[2 * index + 1] < 64}
    assert set(Pattern.soup(20, 10, density=0.25, seed=42).cells()) == expected
    assert Pattern.soup(20, 10) != Pattern.soup(20, 10)


def test_soup_extremes():
    assert Pattern.soup(7, 4, "B3/S23:T7,4", density=1).bbox == Rect(-3, -2, 7, 4)
    assert not Pattern.soup(50, 50, density=0)
    assert not Pattern.soup(0, 5)
    with pytest.raises(ArgumentError, match="density"):
        Pattern.soup(5, 5, density=50)
    with pytest.raises(LimitError):
        Pattern.soup(10**6, 10**6)
