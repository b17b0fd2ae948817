"""Substitution, and the cells that must be dead round a match, held to a search of every place."""

from itertools import product

import pytest
from hypothesis import given, settings, strategies as st
from life_facts import grids, seeds
from oracle_runs import states_of

import hashlife
from hashlife import LimitError, Pattern, Rule, RuleError, find, find_shifts, substitute
from hashlife.engine.grid_topology._edges import seen_at

BLOCK, GLIDER = hashlife.loads("2o$2o!"), hashlife.loads("bo$2bo$3o!")
TURNS, MIRRORS = (
    ["identity", "rotate90", "rotate180", "rotate270"],
    ["flip_x", "flip_y", "transpose", "antitranspose"],
)
ANYHOW = {"any_orientation": True, "any_phase": True}

small = st.tuples(st.integers(-2, 2), st.integers(-2, 2))
needles = st.dictionaries(
    st.tuples(st.integers(0, 1), st.integers(0, 2)), st.integers(1, 2), min_size=1, max_size=3
)


def shifts_of(needle, dead, margin, haystack):
    cells, near = states_of(needle), range(-margin, margin + 1)
    wanted = {(x + dx, y + dy): 0 for x, y in cells for dx in near for dy in near}
    wanted |= dict.fromkeys(dead.cells(), 0) | cells
    left, top = next(iter(cells))
    shifts = [(x - left, y - top) for x, y in haystack]
    return [
        (right, down)
        for right, down in shifts
        if all(haystack.get((x + right, y + down), 0) == state for (x, y), state in wanted.items())
    ]


@settings(max_examples=40)
@given(
    needles,
    st.dictionaries(small, st.integers(1, 2), max_size=4),
    st.sets(small | st.tuples(st.integers(26, 34), st.just(0)), max_size=3),
    st.integers(0, 1),
    seeds,
    st.sampled_from([0, -(10**20)]),
)
def test_against_every_place(old, new, dead, margin, seed, offset):
    old, new, dead = Pattern(old, "/2/3"), Pattern(new, "/2/3"), Pattern(dead)
    young, dying = (Pattern.soup(40, 20, density=0.15, seed=seed + more, x=-9).cells() for more in (0, 1))
    haystack = dict.fromkeys(young, 1) | dict.fromkeys(dying, 2)
    pattern = Pattern(haystack, "/2/3").shift(offset, 0)
    found = find_shifts(old, pattern, margin=margin, dead=dead)
    assert set(found.shift(-offset, 0).cells()) == set(shifts_of(old, dead, margin, haystack))

    matched, added = set(), []
    for name in TURNS + MIRRORS:
        for shift in shifts_of(old.transform(name), dead.transform(name), margin, haystack):
            if (cells := old.transform(name).shift(*shift)) not in matched:
                matched.add(cells)
                added += states_of(new.transform(name).shift(*shift)).items()
    removed = {cell for cells in matched for cell in cells.cells()}
    expected = {cell: state for cell, state in haystack.items() if cell not in removed} | dict(sorted(added))
    options = {"margin": margin, "dead": dead, "any_orientation": True}
    assert substitute(pattern, old, new, **options) == Pattern(expected, "/2/3").shift(offset, 0)
    assert len(find(old, pattern, **options)) == len(matched)


@settings(max_examples=100)
@given(
    grids(st.integers(2, 6)),
    st.sets(st.tuples(st.integers(0, 1), st.integers(0, 1)), min_size=1),
    small,
    seeds,
)
def test_dead_cells_across_joins(grid, needle, dead, seed):
    rule = Rule.conways_life().with_grid(grid)
    grid = rule.grid
    pattern = Pattern.soup(grid.width or 6, grid.height or 6, rule, seed=seed)
    dead = (max(dead[0], -1), max(dead[1], -1))
    needle = Pattern(needle | {(0, 0)})

    def on_grid(cells, x, y):
        if grid.kind == "torus":
            return set(Pattern([(0, 0)], rule).shift(x, y).convolve(cells).cells())
        return {(x + dx, y + dy) for dx, dy in cells.cells()}

    matched, unsure = set(), False
    for name, (x, y) in product(TURNS + MIRRORS, pattern.cells()):
        cells = on_grid(needle.transform(name), x, y)
        if len(cells) == needle.population and cells <= set(pattern.cells()):
            probes = on_grid((Pattern([dead]) - needle).transform(name), x, y)
            # The table of joins knows only the first ring of cells round a grid.
            unsure |= any(
                not any((x + dx, y + dy) in grid for dx, dy in product((-1, 0, 1), repeat=2))
                for x, y in probes
            )
            if not {seen_at(grid, *cell) for cell in probes} & set(pattern.cells()):
                matched.add(frozenset(cells))
    if not unsure or grid.kind == "plane":
        assert len(find(needle, pattern, margin=0, dead=Pattern([dead]), any_orientation=True)) == len(
            matched
        )


@pytest.mark.parametrize("name", TURNS + MIRRORS)
@pytest.mark.parametrize("age", range(4))
def test_new_cells_get_the_move_that_is_no_mirror(name, age):
    new = hashlife.loads("3o!").shift(9, 2) | GLIDER.shift(-20, 0)
    glider = GLIDER.advance(age).transform(name).shift(5, 6)
    [expected] = [
        new.advance(phase).transform(turn).shift(glider.bbox.x - old.bbox.x, glider.bbox.y - old.bbox.y)
        for phase, turn in product(range(4), TURNS)
        if (old := GLIDER.advance(phase).transform(turn)).to_array().tolist() == glider.to_array().tolist()
    ]
    assert substitute(glider, GLIDER, new, **ANYHOW) == expected


def test_a_vast_stream():
    gun = hashlife.load("gosper")
    periods = 2**70
    cleared = substitute(gun.advance(30 * periods), GLIDER, Pattern(), **ANYHOW)
    assert cleared == gun
    assert substitute(gun.advance(30 * periods), GLIDER, BLOCK, **ANYHOW).population == 36 + 4 * periods
    with pytest.raises(LimitError):
        substitute(gun.advance(3000), GLIDER, BLOCK, max_matches=9, **ANYHOW)


def test_grids():
    across = BLOCK.replace(rule="B3/S23:T10,10").shift(4, 4)
    assert substitute(across, BLOCK, GLIDER) == GLIDER.replace(rule=across.rule).shift(4, 4)
    with pytest.raises(RuleError, match="outside the grid"):
        substitute(BLOCK.replace(rule="B3/S23:P4,4"), BLOCK, GLIDER)


def test_other_marks_stay():
    marked = Pattern({**states_of(BLOCK), (2, 0): 2, (9, 9): 4}, "LifeHistory")
    assert states_of(substitute(marked, BLOCK, Pattern([(0, 1)]))) == {(0, 1): 1, (2, 0): 2, (9, 9): 4}
    later = GLIDER.advance(3).replace(rule="LifeHistory")
    assert substitute(later, GLIDER, GLIDER, any_phase=True) == later
