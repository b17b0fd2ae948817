import io
import json
import threading
from base64 import b64decode
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import assume, given, settings
from periodic_samples import HEXAGONAL, ISOTROPIC, history, periodic, periods_of_cells
from PIL import Image

from hashlife import (
    ArgumentError,
    Cancelled,
    Identification,
    LimitError,
    Pattern,
    Rect,
    RuleError,
    load,
    loads,
    period_map,
)
from hashlife.cli.analysis._identify import identify
from hashlife.export._period_map import map_of
from hashlife.picture import Theme

MIXED = loads("xp4_37bkic") | load("pulsar").shift(10, 0)
STEADY = [rule for rule in ISOTROPIC + HEXAGONAL if not rule.startswith("B0") or rule.endswith("8")]


def periods_in(found):
    return {cell: period for period, cells in found.cells.items() for cell in cells.cells()}


@settings(max_examples=40, deadline=None)
@given(periodic(STEADY))
def test_against_the_oracle(sample):
    pattern, (*phases, end) = sample
    assume(end == phases[0])
    found, expected = period_map(pattern), periods_of_cells(phases)
    assert (found.period, periods_in(found)) == (len(phases), expected)
    assert all(found.period_at(*cell) == period for cell, period in expected.items())
    array, box = found.to_array(), found.bbox
    assert {(box.x + x, box.y + y): period for (y, x), period in np.ndenumerate(array) if period} == expected
    counts = sorted(Counter(expected.values()).items())
    assert found.to_dict()["cells"] == [{"period": period, "count": count} for period, count in counts]


def test_far_away_and_on_a_torus():
    near, far = period_map(MIXED), period_map(MIXED.shift(10**5000, 3))
    assert far.cells == {period: cells.shift(10**5000, 3) for period, cells in near.cells.items()}
    assert far._repr_mimebundle_() == near._repr_mimebundle_()
    across = period_map(Pattern([(3, 0), (-4, 0), (-3, 0)], "B3/S23:T8,8"))
    assert periods_in(across) == {(-4, 0): 1, (3, 0): 2, (-3, 0): 2, (-4, 1): 2, (-4, -1): 2}


def test_a_pattern_that_settles_gets_the_map_of_what_it_becomes():
    tetromino = loads("3o$bo!").advance(2)
    assert periods_in(period_map(tetromino)) == periods_of_cells(history(tetromino, 21)[20:])


def test_a_collection_is_mapped_object_by_object():
    codes = ["xp5_idiidiz01w1", "xp14_j9d0d9j", "xp8_gk2gb3z11", "xp15_4r4z4r4", "xp4_37bkic", "xs4_33"]
    collection, expected = Pattern(), {}
    for number, code in enumerate(codes):
        one = loads(code).advance(number).shift(30 * number, 10**20)
        collection |= one
        expected |= periods_in(period_map(one))
    assert periods_in(period_map(collection)) == expected
    found = Identification(kind="oscillator", period=840, generation=840)
    assert periods_in(map_of(collection, found, max_generations=15, max_cells=10**6)) == expected
    with pytest.raises(LimitError, match="budget of 14 generations"):
        map_of(collection, found, max_generations=14, max_cells=10**6)


@pytest.mark.parametrize("theme", [Theme.dark(), Theme.light()])
def test_each_period_has_a_colour_of_its_own_which_the_legend_shows(theme):
    found, stream, region = period_map(MIXED), io.BytesIO(), Rect(-2, -2, 30, 20)
    found.save(stream, format="png", region=region, cell_size=8, theme=theme)
    pixels = np.array(Image.open(stream))
    centres = map(tuple, pixels[4:160:8, 4:240:8].reshape(-1, 3))
    pairs = set(zip(found.to_array(region).flat, centres, strict=True))
    colors = dict(pairs)
    assert len(pairs) == len(colors) == len(set(colors.values())) == 5
    assert colors.pop(0) == theme.background
    assert set(colors.values()) <= set(map(tuple, pixels[:, 240:].reshape(-1, 3)))


def test_svg(tmp_path):
    period_map(MIXED).save(tmp_path / "map.svg")
    root = ElementTree.parse(tmp_path / "map.svg").getroot()
    texts = [text.text for text in root.iterfind("{*}text")]
    assert texts == [
        "Period 12",
        "cells",
        "period 4",
        "10",
        "period 3",
        "64",
        "period 2",
        "2",
        "stator",
        "31",
    ]
    swatches = {rect.get("fill") for rect in root.iterfind("{*}rect[@x]")}
    assert swatches == {path.get("fill") for path in root.iterfind("{*}g/{*}path")} - {"none"}


def test_a_wide_map_is_zoomed_out():
    bundle = period_map(MIXED | load("pentadecathlon").shift(10**30, 0))._repr_mimebundle_()
    assert Image.open(io.BytesIO(b64decode(bundle["image/png"]))).width < 800


@pytest.mark.parametrize(
    ("pattern", "error", "words"),
    [
        (load("glider"), ArgumentError, "spaceship"),
        (load("glider") | load("block").shift(-20, 0), ArgumentError, "never recurs"),
        (Pattern(), ArgumentError, "dies"),
        (loads("2o!", rule="B013468/S02"), RuleError, "flashes"),
    ],
)
def test_what_has_no_map(pattern, error, words):
    with pytest.raises(error, match=words):
        period_map(pattern)


def test_progress_and_cancelling():
    fractions, cancel = [], threading.Event()
    period_map(MIXED, progress=fractions.append)
    assert (fractions, fractions[-1]) == (sorted(fractions), 1)
    cancel.set()
    with pytest.raises(Cancelled):
        period_map(MIXED, cancel=cancel)


def test_the_command(tmp_path):
    path, expected = tmp_path / "map.png", io.BytesIO()
    result = CliRunner().invoke(identify, ["pulsar", "--json", "--period-map", str(path)])
    period_map(load("pulsar")).save(expected, format="png")
    assert (json.loads(result.stdout)["period"], path.read_bytes()) == (3, expected.getvalue())
    refused = CliRunner().invoke(identify, ["pulsar", "--period-map", str(tmp_path / "map.gif")])
    assert (refused.stdout, ".png" in str(refused.exception)) == ("", True)
