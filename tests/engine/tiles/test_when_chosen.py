"""When `auto` moves a pattern to tiles and back to the tree. It goes by counts, so nothing is timed."""

import numpy as np
import pytest
from glider_scenes import passing_streams
from life_facts import PENTADECATHLON, soup

import hashlife
from hashlife import Engine, Pattern
from hashlife.engine.stepping_methods import _choice, _tiles
from hashlife.picture import rasterize
from hashlife.runs._strides import advance_in_strides


def methods_for(make, *steps, **options):
    """The methods that `auto` takes for these steps. Its cells must be those that the tree gives."""
    pattern, expected = make(Engine(**options)), make(Engine(method="tree"))
    for step in steps:
        pattern = pattern.advance(step)
    assert pattern == expected.advance(sum(steps))
    return pattern.engine.methods_used


def a_soup(side, rule="Life", density=0.5, x=None):
    return lambda engine: Pattern.soup(side, side, rule, density=density, seed=1, x=x, y=x, engine=engine)


@pytest.fixture
def loads(monkeypatch):
    """The trees that have been laid on tiles, in order."""
    trees, tiles = [], _tiles.Tiles
    monkeypatch.setattr(_tiles, "Tiles", lambda tree, *rest: trees.append(tree) or tiles(tree, *rest))
    return trees


@pytest.mark.parametrize("corner", [0, 1, -1, -511, 2**70])
def test_a_soup_starts_on_tiles_wherever_it_lies(corner):
    assert methods_for(a_soup(512, x=corner), 100) == ("tiles",)


@pytest.mark.parametrize("rule", ["Life", "B36/S23", "Life:T0,400", "Life:P2000000000,0"])
def test_its_ash_goes_back_to_the_tree(rule):
    generations = 2**100 if rule == "Life" else 2**22 if ":" not in rule else 2**16
    pattern = a_soup(300, rule)(Engine()).advance(generations)
    assert pattern.engine.methods_used[0] == "tiles"
    assert pattern == a_soup(300, rule)(Engine(method="tree")).advance(generations)
    assert ":" in rule or pattern.engine.methods_used == ("tiles", "tree")


def test_so_it_does_in_many_short_steps():
    assert methods_for(a_soup(300), *[512] * 400) == ("tiles", "tree")


@pytest.mark.parametrize(
    ("make", "steps"),
    [
        (a_soup(8, "B2/S"), [1500]),
        (a_soup(1200, density=0.08), [3000]),
        (a_soup(16, "B34/S34"), [1] * 2000),
        (a_soup(30, "B34/S34:K2000*,300"), [1500]),
    ],
    ids=["a seed that explodes", "a thin soup", "single steps", "a roomy grid"],
)
def test_chaos_that_begins_in_the_tree_moves_to_tiles(make, steps):
    assert methods_for(make, *steps)[-1] == "tiles"


@pytest.mark.parametrize(
    ("make", "generations"),
    [
        (lambda engine: hashlife.load("gosper", engine=engine), 2**100),
        (lambda engine: hashlife.load("puffer-train", engine=engine), 2**60),
        (lambda engine: Pattern(passing_streams(600, lanes=2), "B38/S23", engine=engine), 8000),
        (lambda engine: Pattern.from_array(np.tile(soup(1, 64, 64), (48, 48)), engine=engine), 300),
    ],
    ids=["a gun", "a puffer", "gliders", "copies of one soup"],
)
def test_what_is_regular_stays_in_the_tree(loads, make, generations):
    assert methods_for(make, generations) == ("tree",)
    assert not loads


def test_a_soup_under_a_linear_rule_starts_in_the_tree(loads):
    """Each cell makes copies of itself, so the tree reaches any power of two."""
    assert methods_for(a_soup(200, "B1357/S1357"), 2**100) == ("tree",)
    assert not loads


def test_chaos_whose_end_is_far_off_is_given_back_whole(monkeypatch, loads):
    monkeypatch.setattr(_choice, "is_linear", lambda logic: False)
    assert methods_for(a_soup(200, "B1357/S1357"), 2**100) == ("tree",)
    assert len(loads) == 1


@pytest.mark.parametrize("seed", range(5, 15))
def test_ash_of_any_period_goes_back_even_if_no_sample_sees_it_change(seed):
    def make(engine):
        return Pattern.soup(200, 200, "DayAndNight", seed=seed, engine=engine)

    assert methods_for(make, 2**100)[0] == "tiles"


def test_a_machine_that_looks_like_chaos_at_first_is_soon_given_back(monkeypatch):
    """No two of these guns are in the same phase at the same place in a tile, or in a leaf."""
    runs, tiles = [], _tiles.Tiles
    monkeypatch.setattr(_tiles, "Tiles", lambda *arguments: runs.append(tiles(*arguments)) or runs[-1])
    monkeypatch.setattr(_choice, "looks_like_soup", lambda tree: tree.population > 1000)

    def make(engine):
        gun, guns = hashlife.load("gosper", engine=engine), Pattern(engine=engine)
        for index in range(60):
            guns |= gun.advance(index).replace(generation=0).shift(67 * index, -index)
        return guns

    assert "tiles" in methods_for(make, 2**20)
    assert 0 < sum(run.work for run in runs) < 2**20


def test_the_frames_of_a_soup_build_no_tree(loads):
    pattern = a_soup(400)(Engine())
    for _ in range(100):
        pattern = pattern.advance(1).replace(name="as a viewer would")
        rasterize(pattern, pattern.bbox, scale_log2=1)
        assert pattern.population
        assert not pattern._cells.has_tree
    assert len(loads) == 1


def test_a_script_that_reads_the_cells_after_each_generation_is_left_to_the_tree():
    pattern = a_soup(400)(Engine()).advance(1)
    pattern.state(0, 0)
    assert pattern.advance(64).engine.methods_used == ("tiles",)
    assert pattern.advance(1).engine.methods_used == ("tiles", "tree")


def test_only_what_is_awake_costs_anything():
    blocks = {(x, y) for x in range(900) if x % 5 < 2 for y in range(900) if y % 5 < 2}
    engine = Engine(method="tiles")
    pattern = Pattern(blocks, engine=engine) | Pattern.from_array(PENTADECATHLON, x=-100, engine=engine)
    pattern = pattern.advance(60)
    tiles = engine._store.kept_for[pattern._cells].tiles
    before = tiles.work
    pattern.advance(600)
    assert tiles.tile_count > 300
    assert 100 <= tiles.work - before <= 100 * 10


def test_a_crowded_grid_that_the_cap_has_no_room_for_is_left_to_the_tree():
    assert methods_for(a_soup(1000, "Life:T1000,1000"), 3, max_bytes=2**20) == ("tree",)


def test_progress_rises_through_the_change_of_method(monkeypatch):
    monkeypatch.setattr("hashlife._support.progress._SECONDS_BETWEEN_REPORTS", 0)
    fractions = []
    a_soup(1000)(Engine()).advance(2**18, progress=fractions.append)
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1
    assert len({fraction for fraction in fractions if 0 < fraction < 0.01}) > 3


def test_a_long_run_keeps_whole_patterns_on_the_way():
    kept, start = [], a_soup(700)(Engine())
    advance_in_strides(start, 3001, 0, kept.append, None)
    generations = [pattern.generation for pattern in kept]
    assert generations == sorted(generations)
    assert (len(kept) > 3, generations[-1], start.engine.methods_used) == (True, 3001, ("tiles",))
    for pattern in kept[:: len(kept) // 3]:
        assert pattern == a_soup(700)(Engine(method="tree")).advance(pattern.generation)
