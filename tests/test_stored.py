"""What release 0.1.0 stored opens, whole. The files in stored/0.1.0 were written by it, and never change."""

import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from life_facts import GLIDER, GOSPER_GUN, live_cells
from oracle_checks import assert_same

import hashlife
from hashlife import Census, Grid, Identification, Match, Rect, Rule, Sample
from hashlife.dense import DenseLife
from hashlife.picture import Theme
from hashlife.player import Camera, PickerEntry, Player, Prompt
from hashlife.plugins import NoDisplayError

STORED = Path(__file__).parent / "stored"
RELEASE = STORED / "0.1.0"


def opened(name):
    return (
        pickle.loads((RELEASE / name).read_bytes())
        if name.endswith(".pickle")
        else hashlife.load(RELEASE / name)
    )


@pytest.fixture
def copy(tmp_path):
    """Resuming and restoring change the files."""
    return Path(shutil.copytree(RELEASE, tmp_path / "copy"))


def ask(*words):
    command = [sys.executable, "-c", "from hashlife.cli import main; main()", *map(str, words), "--json"]
    return json.loads(subprocess.check_output(command))


@pytest.fixture
def gun():
    oracle = DenseLife(GOSPER_GUN, "B3/S23", x=-7, y=3)
    oracle.advance(101)
    return oracle


@pytest.mark.parametrize("name", ["gun.rle", "gun.rle.gz", "gun.mc", "gun.mc.gz", "pattern.pickle"])
def test_a_pattern_keeps_its_cells_place_generation_and_notes(name, gun):
    pattern = opened(name)
    assert_same(pattern, gun)
    assert (pattern.name, pattern.author, len(pattern.comments)) == ("Gosper glider gun", "Bill Gosper", 2)


@pytest.mark.parametrize(("name", "move"), [("gun.lif", (0, 0)), ("gun.cells", (-7, 3))])
def test_the_formats_that_hold_less(name, move, gun):
    assert set(opened(name).shift(*move).cells()) == set(gun.cells())


@pytest.mark.parametrize("name", ["brain.rle", "brain.mc", "pattern-generations.pickle"])
def test_a_generations_pattern_keeps_its_states(name):
    start = hashlife.load("brians-brain")
    oracle = DenseLife(start.to_array(), "/2/3", x=start.bbox.x, y=start.bbox.y)
    oracle.advance(7)
    assert_same(opened(name), oracle)


def test_a_far_pattern():
    far = opened("far.mc")
    assert (far.generation, set(far.cells())) == (2**100, live_cells(GLIDER, 2**98, 2**98))


@pytest.mark.parametrize(
    "name", ["gun.rle", "gun.mc", "gun.lif", "gun.cells", "brain.rle", "brain.mc", "far.mc"]
)
def test_a_file_is_written_as_it_was(name, tmp_path):
    hashlife.save(opened(name), tmp_path / name)
    assert (tmp_path / name).read_bytes() == (RELEASE / name).read_bytes()


def test_a_series_is_written_as_it_was():
    series = hashlife.series(hashlife.load("glider"), 8, samples=3)
    assert series.to_csv() == (RELEASE / "series.csv").read_text()
    assert series.to_json() == (RELEASE / "series.json").read_text()


def test_a_pickled_rule():
    assert opened("rule.pickle") == Rule.parse("B3/S2-i34q:T30+5,20")


def test_pickled_results():
    rect, grid, census, identification, match, series, search = opened("results.pickle")
    assert (rect, grid) == (Rect(0, 0, 3, 3), Grid("torus", 8, 8))
    assert census == Census(
        lifespan=0, generation=64, population=5, objects={"xq4_153": 1}, names={"xq4_153": "glider"}
    )
    assert identification == Identification(
        kind="spaceship",
        period=4,
        displacement=(1, 1),
        speed="c/4 diagonal",
        apgcode="xq4_153",
        name="glider",
        heat=4.0,
        generation=4,
    )
    assert match == Match(bbox=rect, orientation="identity", phase=0)
    assert (len(series.samples), series.samples[-1]) == (5, Sample(4, 5, Rect(1, 1, 3, 3)))
    assert (search.rule, search.longest, search.names["xs4_33"]) == (
        Rule.conways_life(),
        {1: 176, 0: 15},
        "block",
    )
    assert search.symmetry is None


def test_other_pickled_values():
    stored = opened("others.pickle")
    assert stored["theme"] == Theme.light()
    assert stored["camera"] == Camera(width=640, height=480, x=2**70, scale_log2=3)
    assert stored["prompt"] == Prompt(label="Rule", hint="Such as", text="B3")
    assert stored["entry"] == PickerEntry(title="Glider", kind="pattern", source="glider")
    stored["dense"].advance(28)  # which completes a lap of its torus
    assert set(stored["dense"].cells()) == live_cells(GLIDER)
    kinds = [
        hashlife.RuleError,
        MemoryError,
        hashlife.Cancelled,
        FileNotFoundError,
        ImportError,
        NoDisplayError,
        hashlife.FrontendError,
    ]
    assert [
        (isinstance(error, kind), str(error)) for error, kind in zip(stored["errors"], kinds, strict=True)
    ] == [(True, "why")] * 7


def test_a_field_that_a_pickle_lacks_has_its_default():
    raster, theme = opened("others.pickle")["raster"], Theme.dark()
    assert raster.rule is None
    assert live_cells((theme.palette(raster)[raster.values] == theme.cell).all(axis=2)) == live_cells(GLIDER)


def test_a_pickle_opens_in_a_process_that_has_imported_nothing():
    program = "import pickle, sys; print(pickle.load(open(sys.argv[1], 'rb'))[0])"
    printed = subprocess.check_output([sys.executable, "-c", program, RELEASE / "results.pickle"], text=True)
    assert printed.strip() == "Rect(x=0, y=0, width=3, height=3)"


# The populations are bgolly's.
@pytest.mark.parametrize(
    ("name", "rule", "generations", "population"),
    [("plane", "B34/S34", 4001, 604_652), ("klein", "B34/S34:K100*,80", 300_001, 3566)],
)
def test_a_run_resumes(copy, name, rule, generations, population):
    path = copy / f"run-{name}.checkpoint"
    assert 0 < hashlife.load(path).generation < generations
    assert (
        ask("run", "gosper", "--rule", rule, "-g", generations, "--checkpoint", path)["population"]
        == population
    )


def test_a_search_resumes(copy):
    expected = json.loads((copy / "search.expected.json").read_text())
    found = ask(
        "search", "--soups", 400, "--seed", "kept", "--workers", 1, "--checkpoint", copy / "search.checkpoint"
    )
    assert {key: found[key] for key in expected} == expected


def test_unsaved_edits_are_restored(copy, monkeypatch):
    monkeypatch.setenv("HASHLIFE_DATA_DIR", str(copy / "viewer-data"))
    player = Player()
    try:
        player.perform("recover")
        player.wait()
        assert (player.pattern.name, player.pattern.population) == ("Glider", 9)
    finally:
        player.close()


def test_no_line_has_left_the_list_of_promises():
    then, now = (set((folder / "surface.txt").read_text().splitlines()) for folder in (RELEASE, STORED))
    assert sorted(then - now) == []
