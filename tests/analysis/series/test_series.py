import csv
import io
import json
import sys
import threading
from xml.etree import ElementTree

import attrs
import numpy as np
import pytest
from PIL import Image

import hashlife
from hashlife import ArgumentError, Cancelled, FormatError, HashlifeError, LimitError, Pattern, Rect, series
from hashlife._support.numbers import from_decimal
from hashlife.analysis.series._plot import _Scale

GLIDER = hashlife.loads("bo$2bo$3o!")


def generations(result):
    return [sample.generation for sample in result.samples]


def test_published_populations():
    result = series(hashlife.load("r-pentomino"), 1103, samples=1104)
    peak = max(result.samples, key=lambda sample: sample.population)
    assert (peak.generation, peak.population) == (821, 319)
    assert (result.samples[0].population, result.samples[-1].population) == (5, 116)


@pytest.mark.parametrize(
    ("last", "samples", "logarithmic", "expected"),
    [
        (10, 4, False, [0, 3, 6, 10]),
        (3, 10**9, False, [0, 1, 2, 3]),
        (0, 5, False, [0]),
        (1, 5, True, [1]),
        (3, 50, True, [1, 2, 3]),
        (81, 5, True, [1, 3, 9, 27, 81]),
        (10**40, 5, True, [1, 10**10, 10**20, 10**30, 10**40]),
        (2**100, 101, True, [2**power for power in range(101)]),
    ],
)
def test_spacing(last, samples, logarithmic, expected):
    assert generations(series(GLIDER, last, samples=samples, logarithmic=logarithmic)) == expected


def test_samples_count_from_the_patterns_own_generation():
    result = series(GLIDER.advance(8), 8, samples=3)
    assert generations(result) == [8, 12, 16]
    assert [sample.bbox for sample in result.samples] == [Rect(n, n, 3, 3) for n in (2, 3, 4)]


def test_growth_exponents():
    def exponent(pattern, last):
        return series(pattern, last, logarithmic=True).growth_exponent

    square = Pattern([(0, 0)], "B12345678/S012345678")  # (2n + 1)^2 cells at generation n
    assert exponent(square, 2**40) == pytest.approx(2, abs=1e-3)
    assert exponent(hashlife.load("gosper"), 2**100) == pytest.approx(1, abs=1e-6)
    assert exponent(GLIDER, 10**30 + 7) == 0
    assert exponent(hashlife.load("diehard"), 1000) is None
    assert exponent(GLIDER.replace(generation=2**80), 1000) is None


@pytest.fixture
def steps(monkeypatch):
    """The length of each step that is taken."""
    lengths, advance = [], Pattern.advance
    monkeypatch.setattr(
        Pattern, "advance", lambda self, n, **options: lengths.append(n) or advance(self, n, **options)
    )
    return lengths


def test_a_glider_at_a_huge_generation_takes_no_huge_step(steps):
    result = series(GLIDER, 400 * 2**20000)
    assert [(sample.population, sample.bbox) for sample in result.samples] == [
        (5, Rect(n << 20000, n << 20000, 3, 3)) for n in range(101)
    ]
    assert 0 < max(steps) < 100


STEADY = {
    "an oscillator": hashlife.load("pentadecathlon"),
    "a gun": hashlife.load("gosper").replace(generation=7),
    "a gun far away": hashlife.load("gosper").shift(2**70, -(2**80)),
    "a puffer": hashlife.load("switch-engine"),
    "ash and gliders": hashlife.load("r-pentomino"),
    "a ship that overtakes": hashlife.load("loafer") | hashlife.load("lwss").shift(3000, 40),
    "a death": hashlife.load("diehard"),
    "a torus": GLIDER.replace(rule="B3/S23:T20+3,17"),
    "a tube": GLIDER.replace(rule="B3/S23:T0,12"),
    "a Klein bottle": GLIDER.replace(rule="B3/S23:K12,10"),
}


@pytest.mark.parametrize("logarithmic", [False, True])
@pytest.mark.parametrize("pattern", STEADY.values(), ids=STEADY)
def test_samples_that_are_worked_out_are_those_that_stepping_gives(pattern, logarithmic, steps):
    result = series(pattern, 3**900, samples=700, logarithmic=logarithmic)
    assert max(steps) < 2**64
    for sample in [*result.samples[: 30 if logarithmic else 2], result.samples[-1]]:
        later = pattern.advance(sample.generation - pattern.generation)
        assert (sample.population, sample.bbox) == (later.population, later.bbox)


def test_many_huge_steps_are_refused_without_a_proof():
    square = Pattern([(0, 0)], "B12345678/S012345678")
    with pytest.raises(LimitError, match="ask for 49 samples or fewer"):
        series(square, 2**20000)
    assert series(square, 2**2000, samples=2).samples[1].population == (2**2001 + 1) ** 2


@pytest.mark.parametrize("options", [{"logarithmic": True}, {"samples": 129}], ids=["ratios", "halvings"])
def test_huge_steps_to_round_numbers_need_no_proof(options):
    result = series(Pattern([(0, 0)], "B12345678/S012345678"), 2**4096, **options)
    assert len(result.samples) > 100
    assert all(sample.population == (2 * sample.generation + 1) ** 2 for sample in result.samples)


def test_numpy_integers():
    assert generations(series(GLIDER, np.uint8(250), samples=np.int8(3))) == [0, 125, 250]


def test_tables_have_every_digit():
    far = 2**20000
    result = series(GLIDER, far, samples=2)
    _, row = csv.DictReader(io.StringIO(result.to_csv()))
    box = {"x": far // 4, "y": far // 4, "width": 3, "height": 3}
    assert {key: from_decimal(text) for key, text in row.items()} == {
        "generation": far,
        "population": 5,
        **box,
    }
    decoded = json.loads(result.to_json(), parse_int=from_decimal)
    assert decoded["samples"][-1] == {"generation": far, "population": 5, "bbox": box}
    assert repr(result) == "<Series: 2 samples, generations 0 to 2^20000>"


def test_a_dead_pattern_has_no_box():
    result = series(hashlife.load("diehard"), 130, samples=2)
    assert result.to_csv().endswith("\n130,0,,,,\n")
    assert json.loads(result.to_json())["samples"][-1]["bbox"] is None


@pytest.mark.parametrize(
    ("last", "options", "error"),
    [
        (-1, {}, ArgumentError),
        (10, {"samples": 1}, ArgumentError),
        (0, {"logarithmic": True}, ArgumentError),
        (10**9, {"samples": 100_001}, LimitError),
        (2**1000, {"samples": 100_000}, LimitError),
        pytest.param(2**100_001, {}, LimitError, id="too far"),
    ],
)
def test_refusals_come_before_the_work(last, options, error):
    with pytest.raises(error):
        series(GLIDER, last, progress=lambda _: pytest.fail("it began"), **options)


def test_progress_and_cancel():
    fractions, cancel = [], threading.Event()
    series(GLIDER, 1000, progress=fractions.append)
    assert fractions == sorted(fractions)
    assert (fractions[0] < 0.1, fractions[-1]) == (True, 1)
    with pytest.raises(Cancelled):
        series(GLIDER, 1000, progress=lambda _: cancel.set(), cancel=cancel)


def test_scales_place_numbers_beyond_floats():
    values = [0, 10**400, 25 * 10**399]
    assert _Scale(values, logarithmic=False).place(values) == [0, 1, 2.5]
    assert _Scale(values, logarithmic=True).place([1, 10**400]) == pytest.approx([0, 400])


@pytest.mark.parametrize("logarithmic", [False, True])
def test_a_plot_draws_its_curve_at_any_size(tmp_path, logarithmic):
    result = series(hashlife.load("gosper"), 2**1100, samples=4, logarithmic=logarithmic)
    result.plot(tmp_path / "gun.png")
    with Image.open(tmp_path / "gun.png") as image:
        counts = {color: count for count, color in image.convert("RGB").getcolors(2**20)}
    assert counts[hashlife.picture.Theme.light().accent] > 500


def test_a_name_is_only_text_in_a_plot(tmp_path):
    result = attrs.evolve(series(Pattern(), 10, logarithmic=True), name="--><script>$\\no{$\x1b\uffff生")
    result.plot(tmp_path / "empty.svg")
    tags = {element.tag.rpartition("}")[2] for element in ElementTree.parse(tmp_path / "empty.svg").iter()}
    assert "path" in tags
    assert "script" not in tags


def test_plot_refusals(tmp_path, monkeypatch):
    result = series(GLIDER, 10)
    with pytest.raises(FormatError, match=r"\.png or \.svg"):
        result.plot(tmp_path / "a.gif")
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(HashlifeError, match="pip install matplotlib"):
        result.plot(tmp_path / "a.png")
    assert not list(tmp_path.iterdir())


def test_the_results_have_public_types_that_print_at_any_generation():
    result = hashlife.series(hashlife.load("block").replace(generation=10**5000), 1)
    assert isinstance(result, hashlife.Series)
    assert isinstance(result.samples[0], hashlife.Sample)
    assert repr(result.samples[0]).startswith(f"Sample(generation=1{'0' * 5000}, population=4,")


def test_a_data_frame_has_a_row_for_each_sample():
    pytest.importorskip("pandas")
    frame = series(GLIDER, 8, samples=3).to_pandas()
    assert list(frame) == ["generation", "population", "x", "y", "width", "height"]
    assert frame.to_numpy().tolist() == [[0, 5, 0, 0, 3, 3], [4, 5, 1, 1, 3, 3], [8, 5, 2, 2, 3, 3]]
    assert set(map(str, frame.dtypes)) == {"int64"}


@pytest.mark.parametrize("far", [2**53 + 1, 2**63 - 1, 2**63, -(2**63) - 1, 10**5000 + 1], ids=int.bit_length)
def test_a_data_frame_keeps_every_digit_even_beside_a_gap(far):
    pytest.importorskip("pandas")
    frame = series(Pattern([(far, 0)], generation=abs(far)), 1).to_pandas()
    assert frame["generation"].tolist() == [abs(far), abs(far) + 1]
    assert (int(frame["x"][0]), frame["x"].isna().tolist()) == (far, [False, True])


def test_a_data_frame_needs_pandas(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(HashlifeError, match="pip install pandas") as caught:
        series(GLIDER, 4).to_pandas()
    assert isinstance(caught.value, ImportError)
