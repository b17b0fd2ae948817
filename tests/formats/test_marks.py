"""History and Super files: when they keep their states, and when only their live cells."""

import pytest

from hashlife import FormatError, Rule, dumps, load, load_all, loads, loads_all, save

MARKED = "x = 5, y = 1, rule = LifeHistory\nABCDE!"
EVERY_STATE = {(x, 0, x + 1) for x in range(5)}
LIVE_CELLS = {(0, 0, 1), (2, 0, 1), (4, 0, 1)}


def seen(pattern):
    return str(pattern.rule), set(pattern.states())


@pytest.mark.parametrize(
    ("options", "rule", "states"),
    [
        ({}, "B3/S23", LIVE_CELLS),
        ({"marks": True}, "LifeHistory", EVERY_STATE),
        ({"rule": "LifeHistory"}, "LifeHistory", EVERY_STATE),
        ({"rule": Rule.parse("B36/S23Super")}, "B36/S23Super", EVERY_STATE),
        ({"rule": "B36/S23"}, "B36/S23", LIVE_CELLS),
        ({"rule": "B36/S23", "marks": True}, "B36/S23", LIVE_CELLS),
        ({"rule": "345/2/4"}, "345/2/4", LIVE_CELLS),
    ],
)
def test_every_way_of_loading_keeps_the_same_states(tmp_path, options, rule, states):
    (path := tmp_path / "marked.rle").write_text(MARKED)
    patterns = [load(path, **options), loads(MARKED, **options)]
    patterns += load_all(path, **options) + loads_all(MARKED, **options)
    assert list(map(seen, patterns)) == [(rule, states)] * 4


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 1, rule = LifeSuper\nABF!",
        "[M2]\n#R LifeHistory\n1 1 2 6 0\n",
    ],
)
def test_a_boundary_cell_keeps_the_states_unasked(text):
    assert sorted(state for _, _, state in loads(text).states()) == [1, 2, 6]
    with pytest.raises(FormatError, match=r"state 6 .boundary.* under B36/S23"):
        loads(text, rule="B36/S23")


def test_a_boundary_cell_far_down_a_long_file():
    pattern = loads("x = 2, y = 1, rule = LifeHistory\n" + "AB$\n" * 80_000 + "F!")
    assert (str(pattern.rule), pattern.population) == ("LifeHistory", 160_001)


def test_investigator_always_keeps_its_states():
    assert seen(loads(MARKED.replace("History", "Investigator"))) == ("LifeInvestigator", EVERY_STATE)


@pytest.mark.parametrize("marks", [False, True])
def test_a_flashing_background_is_reduced(marks):
    assert seen(loads(MARKED.replace("Life", "B03/S23"), marks=marks)) == ("B03/S23", LIVE_CELLS)


@pytest.mark.parametrize(
    "base",
    ["Life", "LifeH", "23/36", "Pseudo Life ", "W110", "B0123478/S01234678", "MAPFgFoF2gXgH5oF4B+gH4A6A"],
)
def test_the_live_cells_evolve_alike_with_marks_and_without(base):
    text = f"x = 5, y = 3, rule = {base}History\nABCAE$D2AC$.E2A!"
    live = {(x, y) for x, y, state in loads(text, marks=True).advance(3).states() if state % 2}
    assert live == set(loads(text).advance(3).cells())


@pytest.mark.parametrize("suffix", ["rle", "mc", "rle.gz"])
def test_marks_are_saved(tmp_path, suffix):
    save(loads(MARKED, marks=True), path := tmp_path / f"marked.{suffix}")
    assert seen(load(path, marks=True)) == ("LifeHistory", EVERY_STATE)
    assert seen(load(path)) == ("B3/S23", LIVE_CELLS)


@pytest.mark.parametrize("format", ["cells", "life106"])
def test_a_format_that_cannot_hold_marks_says_so(format):
    with pytest.raises(FormatError, match=r"cannot hold.*LifeHistory"):
        dumps(loads(MARKED, marks=True), format)
