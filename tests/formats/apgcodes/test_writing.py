import pytest
from analysis.census.slow_census import at_origin, likeness, oracle_history
from hypothesis import given, strategies as st

from hashlife import Rule, loads
from hashlife.analysis._names import NAMES, common_name
from hashlife.formats.apgcodes._writing import apgcode, spell_rows

LIFE = Rule.conways_life()


def still(cells, rule=LIFE):
    return apgcode([[(x, y, 1) for x, y in cells]], rule, moves=False)


@pytest.mark.parametrize("code", NAMES, ids=NAMES.values())
def test_each_named_code_is_the_canonical_one_of_a_real_object(code):
    start, *later = oracle_history(frozenset(loads(code).cells()), LIFE, 30)
    period = 1 + [at_origin(cells) for cells in later].index(at_origin(start))
    phases = [[(-y, x, 1) for x, y in cells] for cells in later[:period]]
    assert apgcode(phases, LIFE, moves=later[period - 1] != start) == code


@pytest.mark.parametrize(
    ("gap", "text"), [(1, "0"), (2, "w"), (3, "x"), (4, "y0"), (39, "yz"), (40, "yz0"), (82, "yzyzy0")]
)
def test_gaps(gap, text):
    upright = Rule.parse("W30")  # no symmetry, so the picture is not turned
    assert still([(0, 0), (gap + 1, 0)], upright) == f"xs2_1{text}1"


@given(st.sets(st.tuples(st.integers(-50, 50), st.integers(-12, 12)), min_size=1, max_size=12))
def test_a_code_loads_as_the_same_cells(cells):
    assert likeness([cells]) == likeness([set(loads(still(cells)).cells())])


def test_only_the_symmetries_of_the_rule_are_used():
    falling, rising = [(0, 0), (1, 1)], [(0, 1), (1, 0)]
    assert still(falling) == still(rising) == "xs2_12"
    hexagonal = Rule.parse("B2/S34H")
    assert (still(falling, hexagonal), still(rising, hexagonal)) == ("xs2_12", "xs2_21")


def test_a_flashing_background_is_spelt_at_an_even_generation():
    dot, pair, rule = [(0, 0, 1)], [(0, 0, 1), (0, 1, 1)], Rule.parse("B03/S23")
    assert apgcode([pair, dot], rule, moves=False) == "xp2_3"
    assert apgcode([dot, pair], rule, moves=False, generation=1) == "xp2_3"


def test_names_belong_to_life():
    assert common_name("xs4_33", LIFE) == "block"
    assert common_name("xs4_33", Rule.parse("23/3/3")) is None


@pytest.mark.parametrize(
    ("rows", "spelling"),
    [
        (["111", "001", "010"], "153"),
        (["0100000010", *["0" * 10] * 9, "0001000000", *["0" * 10] * 9], "01y21zzx1"),
        (["00", "00"], "0"),
    ],
)
def test_rows_are_spelt_where_they_lie(rows, spelling):
    assert spell_rows(bytes(map(int, "".join(rows))), len(rows[0])) == spelling
