"""What the analysis says under rules whose states are more than alive, dead and dying."""

import pickle

import numpy as np
import pytest

import hashlife
from hashlife import ArgumentError, Pattern, Rect, RuleError, census, find, identify, load, loads, series
from hashlife.dense import DenseLife

ANT = Pattern({(0, 0): 2}, "Langtons-Ant")
CLOCK = loads("x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!")  # one electron in a ring of eight
marked_rules = pytest.mark.parametrize("rule", ["LifeHistory", "LifeSuper"])


def test_the_ant_builds_its_highway():
    """The highway is known to repeat every 104 steps, two cells further along a diagonal."""
    found = identify(ANT)
    assert (found.kind, found.period, tuple(map(abs, found.displacement))) == ("puffer", 104, (2, 2))


def test_a_series_follows_the_highway_to_any_distance():
    """It gains 12 black squares in each period."""
    first, *_, last = series(ANT.advance(20_000), 104 * 100 * 2**300).samples
    assert last.population - first.population == 12 * 100 * 2**300


def test_a_wire_that_grows_by_swallowing_signals_is_neither_a_gun_nor_a_puffer():
    """A ring sends 10000, which builds one more arrow. Each signal has a cell further to go than the last."""
    builder = Pattern({(0, 0): 13, (1, 0): 25, (2, 0): 9, (1, 1): 11, (0, 1): 10}, "JvN29")
    assert builder.advance(6 * 100).population == 5 + 100
    assert identify(builder, max_generations=500).kind == "unknown"


def test_a_clock_recurs_only_when_its_states_do():
    found = identify(CLOCK)
    # The head, the tail and the wire behind change in every generation.
    assert (found.kind, found.period, found.heat, found.apgcode) == ("oscillator", 8, 3, None)


def test_a_wire_settles_once_its_electron_has_left():
    assert identify(loads("x = 9, y = 1, rule = WireWorld\nBA7C!")).kind == "settles"
    assert identify(loads("x = 9, y = 1, rule = WireWorld\n9C!")).kind == "still life"


def test_heat_counts_each_cell_whose_state_changes():
    ship = loads("x = 2, y = 2, rule = /2/3\nBA$BA!")
    before = ship.to_array(Rect(-3, -3, 8, 8))
    oracle = DenseLife(before, "/2/3:T8,8", x=-4, y=-4)
    oracle.advance(1)
    assert identify(ship).heat == np.count_nonzero(before != oracle.array)


@marked_rules
def test_marks_are_cells_so_a_glider_is_a_puffer_and_a_gun_is_still_a_gun(rule):
    glider, gun = (identify(load(name).replace(rule=rule)) for name in ("glider", "gosper"))
    assert (glider.kind, glider.period, glider.displacement) == ("puffer", 4, (1, 1))
    assert (gun.kind, gun.period) == ("gun", 30)


@marked_rules
def test_a_census_counts_the_live_cells(rule):
    ash = census(loads("3o$bo!").replace(rule=rule).advance(2))
    assert (ash.lifespan, ash.objects, ash.names) == (9 - 2, {"xp2_7": 4}, {"xp2_7": "blinker"})


def test_what_cannot_be_counted_says_why():
    with pytest.raises(RuleError, match="boundary cells"):
        census(Pattern({(0, 0): 1, (9, 9): 6}, "LifeHistory"))
    with pytest.raises(RuleError, match=r"cannot tell objects apart under the rule WireWorld$"):
        census(CLOCK)
    with pytest.raises(RuleError, match="use B3/S23, which has the same live cells"):
        hashlife.search(1, rule="LifeHistory")


@marked_rules
def test_plain_gliders_are_found_among_marks(rule):
    gun, options = load("gosper"), {"any_phase": True, "any_orientation": True}
    plain = find(load("glider"), gun.advance(300), **options)
    assert len(plain) == 10
    assert find(load("glider"), gun.replace(rule=rule).advance(300), **options) == plain
    assert find(load("glider").replace(rule=rule).advance(4), gun.advance(300), **options) == plain
    assert find(load("glider", rule=rule), gun.replace(rule=rule).advance(300), **options) == plain


@marked_rules
@pytest.mark.parametrize("grid", ["", ":T20,20"])
def test_a_pattern_without_its_marks_is_its_odd_states_under_the_base_rule(rule, grid):
    marked = Pattern({(state, 0): state for state in range(1, 7)}, rule + grid).replace(
        generation=5, name="a"
    )
    plain = marked.without_marks()
    assert (plain, plain.generation, plain.name) == (Pattern([(1, 0), (3, 0), (5, 0)], "Life" + grid), 5, "a")
    assert CLOCK.without_marks() == CLOCK


def test_a_needle_with_marks_must_match_them():
    plain, marked = (Pattern({(0, 0): state, (1, 0): 1}, "LifeHistory") for state in (1, 3))
    assert [match.bbox.x for match in find(marked, plain | marked.shift(9, 0))] == [9]


def test_a_clock_is_found_in_any_phase_and_orientation():
    haystack = CLOCK.advance(3).transform("rotate90").shift(20, 7)
    assert [match.bbox for match in find(CLOCK, haystack, any_phase=True, any_orientation=True)] == [
        haystack.bbox
    ]
    assert not find(CLOCK, CLOCK.advance(1))


@pytest.mark.parametrize("rule", ["Langtons-Ant", "JvN29"])
def test_states_that_face_a_way_are_not_looked_for_turned(rule):
    needle = Pattern({(0, 0): 9}, rule)
    assert len(find(needle, needle)) == 1
    with pytest.raises(ArgumentError, match="changing its states"):
        find(needle, needle, any_orientation=True)


@pytest.mark.parametrize("rule", ["WireWorld", "Hutton32", "LifeSuper", "LifeInvestigator", "/2/256"])
def test_the_algebra_keeps_states_as_arrays_do(rule):
    random = np.random.default_rng(1)
    shape, frame = (2, 40, 50), Rect(0, 0, 50, 40)
    left, right = random.integers(hashlife.Rule.parse(rule).states, size=shape) * random.integers(
        2, size=shape
    )
    one, other = Pattern.from_array(left, rule), Pattern.from_array(right, rule)
    for result, expected in [
        (one | other, np.where(left, left, right)),
        (one & other, left * (right > 0)),
        (one - other, left * (right == 0)),
        (one ^ other, left * (right == 0) + right * (left == 0)),
        (one.crop((0, 0, 7, 40)), left * (np.arange(50) < 7)),
        (one.transform("flip_x").shift(49, 0), left[:, ::-1]),
        (pickle.loads(pickle.dumps(one)), left),
    ]:
        assert np.array_equal(result.to_array(frame), expected)


def test_rules_that_share_only_a_name_do_not_combine(tmp_path):
    patterns = []
    for outcome in "01":
        settings = "n_states:2\nneighborhood:oneDimensional\nsymmetries:none"
        (tmp_path / "Mine.rule").write_text(f"@RULE Mine\n@TABLE\n{settings}\n0,1,0,{outcome}\n")
        patterns.append(Pattern([(0, 0)], hashlife.Rule.load(tmp_path / "Mine.rule")))
    with pytest.raises(RuleError, match="two different rules named Mine"):
        patterns[0] | patterns[1]
