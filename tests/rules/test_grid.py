import pickle

import pytest

from hashlife import Grid, Rule, RuleError

SPELLINGS = {
    "T8,8": ["T8", "t8,8", " T 8, 8", "T8+0,8", "T8+16,8-8"],
    "T10+3,8": ["T10+13,8", "T10+3,8+8"],
    "T10,8-2": ["T10,8-10"],
    "T0,8": ["t00,8"],
    "P5,0": ["p5,0"],
    "K4,6*": ["K4,6", "k4,6*+6"],
    "K4*+1,6": ["K4*+2,6", "K4*-1,6"],
    "K5*,6": ["K5*+1,6"],
    "C3,3": ["c3"],
    "S9": ["s9"],
    "T2000000000,1": [],
}
CAUSES = {
    "one axis only": ["T10+1,10+1"],
    "takes no shift": ["P8+1,8", "C8,8-1", "S8+1", "T0,8+1", "T0+1,8"],
    "only on its twisted": ["K8+1,8", "K8*,8+1"],
    "one side only": ["K8*,8*"],
    "takes no twist": ["T8*,8", "P8*,0"],
    "one size": ["S10,10"],
    "cannot have an unlimited side": ["K0,8", "C8,0", "S0", "K"],
    "2,000,000,000": ["T2000000001,8"],
    "is not a grid": ["T8x8", "T-8,8", "T8,8,8", "T8,8:T8,8", "T٨,8", "T" + "9" * 5000],
}


@pytest.mark.parametrize("canonical", SPELLINGS)
def test_spellings(canonical):
    for text in canonical, *SPELLINGS[canonical]:
        assert str(Rule.parse(f"Life:{text}")) == f"B3/S23:{canonical}"


@pytest.mark.parametrize("cause", CAUSES)
def test_a_refusal_names_its_cause(cause):
    for text in CAUSES[cause]:
        with pytest.raises(RuleError, match=cause):
            Rule.parse(f"Life:{text}")


def test_a_grid_is_a_value():
    grid = Rule.parse("Life:K8*+1,5").grid
    assert {grid, pickle.loads(pickle.dumps(grid))} == {Grid("klein bottle", 8, 5, shift_x=1, twist="x")}
    assert Rule.parse("Life").grid is None
    with pytest.raises(AttributeError):
        grid.width = 9


@pytest.mark.parametrize("shape", [("cube", 3, 3), ("torus", -1, 3), ("torus", 0, 0), ("sphere", 3, 4)])
def test_an_impossible_grid_cannot_be_made(shape):
    with pytest.raises(RuleError):
        Grid(*shape)


def test_a_grid_is_centred():
    grid = Grid("plane", 4, 3)
    inside = {(x, y) for x in range(-9, 9) for y in range(-9, 9) if (x, y) in grid}
    assert inside == {(x, y) for x in (-2, -1, 0, 1) for y in (-1, 0, 1)}
    assert (grid.x, grid.y) == (-2, -1)


def test_a_tube_is_bounded_one_way():
    tube = Grid("torus", 0, 3)
    assert (-(2**100), 1) in tube
    assert (0, 2) not in tube
