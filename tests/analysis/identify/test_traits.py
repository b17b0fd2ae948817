import json
import pickle
import random
from base64 import b64encode
from itertools import count, pairwise, product

import attrs
import pytest
from hypothesis import given, settings
from periodic_samples import HEXAGONAL, ISOTROPIC, TURNS, history, periodic, periods_of_cells, shape

import hashlife
from hashlife import Engine, Pattern, Rule, identify, load, loads
from hashlife.analysis._effort import Effort, OutOfTime
from hashlife.analysis.identify._budget import Budget
from hashlife.analysis.identify._identification import facts_of
from hashlife.analysis.identify._periodic import describe
from hashlife.rules import transition_of

RING = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
HEXAGON = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]
HEXAGONAL_TURNS = [
    (a, b, c, d)
    for a, b, c, d in product((-1, 0, 1), repeat=4)
    if {(a * x + b * y, c * x + d * y) for x, y in HEXAGON} == set(HEXAGON)
]


def flashes(rule):
    return transition_of(rule).phase_count == 2


@pytest.mark.parametrize(
    ("name", "mod", "symmetry", "box", "volatility", "strict"),
    [
        ("block", 1, "D8_4", (2, 2), 0, 0),
        ("beehive", 1, "D4_+2", (4, 3), 0, 0),
        ("blinker", 1, "D4_+1", (3, 3), 0.8, 0.8),
        ("beacon", 2, "D4_x4", (4, 4), 0.25, 0.25),
        ("toad", 2, "C2_4", (4, 4), 0.8, 0.8),
        ("xp2_2a54", 1, "C2_4", (4, 4), 0.8, 0.8),  # the clock
        ("xp4_37bkic", 2, "C1", (6, 6), 0.63, 0.53),  # the mold
        ("pulsar", 3, "D8_1", (15, 15), 0.73, 0.73),
        ("galaxy", 8, "C4_1", (13, 13), 1, 1),
        ("glider", 2, "C1", (3, 3), None, None),
        ("lwss", 2, "C1", (5, 4), None, None),
    ],
)
def test_published_traits_at_any_place_and_in_any_orientation(name, mod, symmetry, box, volatility, strict):
    for pattern in load(name).advance(1).shift(10**20, -(10**50)).orientations():
        found = identify(pattern)
        assert (found.mod, found.symmetry, sorted(found.box_size)) == (mod, symmetry, sorted(box))
        assert (found.volatility, found.strict_volatility) == pytest.approx((volatility, strict), abs=0.005)


def test_the_published_rule_range_of_the_glider():
    assert [*map(str, identify(load("glider")).rule_range)] == [
        "B3aijn/S2ae3jnr",
        "B2ikn34-r5-n678/S0234-k5678",
    ]


@pytest.mark.parametrize(
    "symmetry",
    [
        *("C1", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x"),
        *("D4_+1", "D4_+2", "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4"),
    ],
)
def test_each_of_catagolues_soups_has_the_symmetry_of_its_name(symmetry):
    for frozen in Pattern.catagolue_soup("k_1", symmetry, "B/S012345678").shift(-37, 5).orientations():
        assert identify(frozen).symmetry == symmetry


@settings(max_examples=60, deadline=None)
@given(periodic([*ISOTROPIC, *HEXAGONAL]))
def test_counts_and_mod_against_the_oracle(sample):
    pattern, (*phases, end) = sample
    found, period = identify(pattern), len(phases)
    turns = HEXAGONAL_TURNS if str(pattern.rule) in HEXAGONAL else TURNS
    images, stride = [shape(end, turn) for turn in turns], 1 + flashes(pattern.rule)
    assert found.mod == next(
        age for age in range(stride, 99, stride) if shape(phases[age % period]) in images
    )
    assert (found.min_population, found.max_population) == (min(map(len, phases)), max(map(len, phases)))
    boxed = phases if end != phases[0] else [frozenset().union(*phases)]
    sides = [[max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True)][:2] for cells in boxed]
    assert found.box_size == tuple(map(max, zip(*sides, strict=True)))
    if end != phases[0] or flashes(pattern.rule):
        assert found.volatility is found.strict_volatility is found.temperature is found.rotor_cells is None
        return
    periods = list(periods_of_cells(phases).values())
    stator, active = periods.count(1), len(periods)
    changes = sum(len({(x, y) for x, y, _ in a ^ b}) for a, b in pairwise([*phases, end]))
    assert (found.stator_cells, found.rotor_cells) == (stator, active - stator)
    assert found.volatility == (active - stator) / active
    assert found.strict_volatility == (period > 1) * periods.count(period) / active
    assert found.temperature == pytest.approx(changes / period / active)


def classes_of(ring):
    """The indices of a table that are turns and flips of one another, in groups."""
    weights = [1 << 3 * (1 - y) + 1 - x for x, y in ring]
    groups = {}
    for index in range(512):
        cells = [bool(index & weight) for weight in weights]
        starts = range(0, len(ring), 1 if ring is HEXAGON else 2)
        images = [
            tuple(cells[(start + way * step) % len(ring)] for step in range(len(ring)))
            for start in starts
            for way in (1, -1)
        ]
        groups.setdefault((index & 16, min(images)), []).append(index)
    return list(groups.values())


def toggled(rule, indices):
    bits = "".join(str(entry ^ (index in indices)) for index, entry in enumerate(table_of(rule)))
    text = b64encode(int(bits, 2).to_bytes(64, "big")).decode().rstrip("=")
    return Rule.parse(f"MAP{text}" + f"/{rule.states}" * (rule.states > 2))


def table_of(rule):
    return transition_of(rule).logic(0).tables[0] if rule.states > 2 else transition_of(rule).table


@settings(max_examples=20, deadline=None)
@given(periodic([*ISOTROPIC, *HEXAGONAL]))
def test_a_pattern_runs_alike_at_both_ends_of_its_rule_range_and_not_beyond(sample):
    pattern, phases = sample
    least, greatest = identify(pattern).rule_range
    assert history(pattern, len(phases) - 1, least) == history(pattern, len(phases) - 1, greatest) == phases
    for indices in classes_of(HEXAGON if str(pattern.rule) in HEXAGONAL else RING):
        for end, is_beyond in (
            (least, table_of(least)[indices[0]]),
            (greatest, not table_of(greatest)[indices[0]]),
        ):
            if is_beyond and indices[0]:  # B0 changes the background, which the cells do not show
                other = pattern.replace(rule=toggled(end, indices))
                runs_alike = all(
                    set(other.advance(age).states()) == cells for age, cells in enumerate(phases)
                )
                assert not runs_alike or flashes(other.rule) != flashes(pattern.rule)


@pytest.mark.parametrize(
    ("code", "rule", "mod"), [("xp6_393", "B2o4p5/S2o3o4H", 1), ("xp9_3ro", "B2o3m5/S13o4H", 3)]
)
def test_a_hexagonal_oscillator_may_turn_by_a_sixth_or_a_third(code, rule, mod):
    pattern = loads(code, rule=rule)
    start, *later = history(pattern, mod)
    images = [shape(start, turn) for turn in HEXAGONAL_TURNS]
    assert [shape(cells) in images for cells in later] == [False] * (mod - 1) + [True]
    assert (identify(pattern).mod, identify(pattern).symmetry) == (mod, None)


def test_only_the_turns_that_keep_the_rule_count():
    lopsided = toggled(Rule.conways_life(), [0b111_101_000])  # which has only a flip from left to right
    found = identify(load("blinker").replace(rule=lopsided))
    assert (found.period, found.mod, found.symmetry, found.rule_range) == (2, 2, "D2_+1", None)


def test_other_families_have_what_makes_sense():
    marked = identify(load("pulsar").replace(rule="LifeHistory").advance(6))
    assert (marked.mod, marked.symmetry, marked.rotor_cells, marked.rule_range) == (3, "D8_1", 64, None)
    long_range = identify(load("glider").replace(rule="R1,C0,M0,S2..3,B3..3,NM"))
    assert (long_range.mod, long_range.symmetry, long_range.direction) == (2, "C1", "south-east")
    trail = identify(Pattern({(0, 0): 1}, "Langtons-Ant"))
    assert (trail.kind, trail.mod, trail.symmetry, trail.stator_cells) == ("still life", None, None, 1)


def test_on_a_grid_some_traits_need_room():
    glider = load("glider").replace(rule="B3/S23:T16,16")
    for age in range(0, 64, 3):
        found = identify(glider.advance(age))
        assert (found.mod, found.symmetry, found.box_size) == (2, "C1", (3, 3))
        assert str(found.rule_range[0]) == "B3aijn/S2ae3jnr:T16,16"
    stripe = identify(Pattern([(x, 0) for x in range(-2, 2)], "B3/S23:T4,2"))
    assert (stripe.stator_cells, stripe.mod, stripe.symmetry, stripe.rule_range) == (4, None, None, None)


def test_a_huge_regular_oscillator_is_measured_on_its_tree():
    field = loads("xp4_37bkic")
    for doubling in range(12):
        field |= field.shift(16 << doubling, 0)
        field |= field.shift(0, 16 << doubling)
    found, one = identify(field), identify(loads("xp4_37bkic"))
    assert (found.rotor_cells, found.strict_volatility) == (12 * 4**12, pytest.approx(10 / 19))
    assert (found.rule_range, found.mod) == (one.rule_range, 2)


def test_parts_that_are_far_apart():
    found = identify(load("blinker") | load("blinker").shift(10**5000, 0))
    assert (found.symmetry, found.mod, found.box_size) == ("D4_+1", 2, (10**5000 + 3, 3))
    assert facts_of(found)["box"].endswith("003 by 3")
    assert "oscillator" in repr(found)


@pytest.mark.parametrize("budget", [Budget(max_generations=2), Budget(max_cells=10), Budget(max_cells=175)])
def test_what_needs_every_phase_is_left_out_past_the_budget(budget):
    found = describe(load("pulsar"), 3, (0, 0), 3, budget, Effort(None, None))
    assert {name for name, value in found.to_dict().items() if value} >= {"kind", "period"}
    assert found.apgcode is found.heat is found.mod is found.volatility is found.rule_range is None


def test_the_budget_is_the_sum_of_the_populations():
    fullest = load("pulsar").advance(2)
    assert describe(fullest, 3, (0, 0), 3, Budget(3, 48 + 56 + 72), Effort(None, None)).mod == 3


def test_what_is_finished_when_the_time_ends_is_kept():
    class Hurried(Effort):
        def check(self):
            self.checks_left -= 1
            if self.checks_left < 0:
                raise OutOfTime

    seen = []
    for checks in range(200):
        effort = Hurried(None, None)
        effort.checks_left = checks
        found = describe(load("pulsar"), 3, (0, 0), 3, Budget(), effort)
        seen.append((found.period, found.name, bool(found.heat), bool(found.rule_range)))
    assert list(dict.fromkeys(seen)) == [
        (3, None, False, False),
        (3, "pulsar", False, False),
        (3, "pulsar", True, False),
        (3, "pulsar", True, True),
    ]


def test_phases_that_cannot_be_finished_in_time_are_given_up_early(monkeypatch):
    clock = count(step=600)
    monkeypatch.setattr("hashlife.analysis.identify.traits._phases.monotonic", lambda: next(clock))
    found = describe(load("queen-bee"), 30, (0, 0), 30, Budget(), Effort(None, None, seconds=3600))
    assert (found.period, found.heat, next(clock)) == (30, None, 1200)


def test_phases_that_do_not_fit_in_memory_are_stepped_again(monkeypatch):
    shuttle = hashlife.load("queen-bee", engine=Engine())
    expected = identify(shuttle).to_dict() | {"strict_volatility": None}
    monkeypatch.setattr("hashlife.analysis.identify.traits._phases._BYTES_FOR_A_SQUARE", 2**60)
    assert identify(shuttle).to_dict() == expected


def test_the_traits_are_plain_data():
    found = identify(load("glider"))
    assert json.dumps(attrs.asdict(found))
    assert pickle.loads(pickle.dumps(found)).rule_range == found.rule_range
    assert found.to_dict()["rule_range"] == list(map(str, found.rule_range))
    assert found.to_dict()["direction"] == facts_of(found)["direction"] == "south-east"


def test_the_rule_range_needs_no_room_for_many_phases_at_once():
    dice, codes = random.Random(1), ("pulsar", "xp15_4r4z4r4", "xp4_37bkic")
    shapes = [list(load(code).advance(age).cells()) for code in codes for age in range(15)]
    # Uneven places leave the tree little to share, so a few phases fill the cap.
    corners = [
        (40 * x + dice.randrange(12), 40 * y + dice.randrange(12)) for x in range(24) for y in range(24)
    ]
    cells = [(left + x, top + y) for left, top in corners for x, y in dice.choice(shapes)]
    found = identify(Pattern(cells, engine=Engine(max_bytes=2**20)), max_generations=60)
    one_of_each = load(codes[0]) | load(codes[1]).shift(40, 0) | load(codes[2]).shift(80, 0)
    assert (found.period, found.rule_range) == (60, identify(one_of_each).rule_range)
