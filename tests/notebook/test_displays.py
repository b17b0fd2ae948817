import pickle

import numpy as np
import pytest
from notebook_pages import frames_in, page_of

import hashlife
from hashlife import Census, Pattern, Rule, census, identify, load, play, series
from hashlife.analysis.identify import _display
from hashlife.picture import Theme

GLIDER = load("glider")
NAME = '"><script src="x.js"></script> $x^2$ \\(y\\) &amp;'
TAGS = {"div", "figure", "figcaption", "img", "code", "table", "thead", "tbody", "tr", "th", "td"}
RESULTS = [identify, census, lambda pattern: series(pattern, 8), lambda pattern: play(pattern, size=32)]


def cell_count(pixels, color=None):
    """The cells in a picture of a small object, where each is 6 pixels square inside its grid lines."""
    return (pixels == (color or Theme.dark().cell)).all(axis=2).sum() / 36


@pytest.mark.parametrize("result_of", RESULTS)
def test_a_name_stays_text_and_nothing_is_fetched(result_of):
    result = result_of(GLIDER.replace(name=NAME + "\x1b[2J\udc80"))
    page, plain = page_of(result), result._repr_mimebundle_()["text/plain"]
    assert NAME + r"\x1b[2J\udc80" in page.literal
    assert NAME + r"\x1b[2J\udc80" in plain
    assert page.typeset.strip(" ·") == ""
    assert {tag for tag, _ in page.tags} <= TAGS
    assert {image["src"][:11] for image in page.images} == {"data:image/"}


def test_the_name_of_a_rule_stays_text_and_a_long_name_is_cut():
    rule = "@RULE <b>a\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n0,1,0,0,0,0,0,0,0,1\n"
    pattern = hashlife.loads(f"x = 1, y = 1, rule = <b>a\no!\n{rule}").replace(name="n" * 10**6)
    assert page_of(identify(pattern)).rows[:2] == [["pattern", "n" * 500 + "…"], ["rule", "<b>a"]]


def test_an_oscillator_moves_beside_its_facts_and_its_period_map(monkeypatch):
    monkeypatch.setattr(_display, "_MAX_SECONDS", 600)
    page = page_of(identify(load("pulsar")))
    assert {("kind", "oscillator"), ("period", "3")} <= set(map(tuple, page.rows))
    assert len({frame.tobytes() for frame in frames_in(page.file("Pulsar"))}) == 3
    assert [image["alt"] for image in page.images] == ["Pulsar", "the period of each cell"]
    monkeypatch.setattr(_display, "_MAX_SECONDS", 0)
    assert [image["alt"] for image in page_of(identify(load("pulsar"))).images] == ["Pulsar"]


@pytest.mark.parametrize(("name", "count"), [("gosper", "1"), ("r-pentomino", "6")])
def test_what_is_emitted_or_left_has_pictures(name, count):
    page = page_of(identify(load(name)))
    assert [count, "glider", "xq4_153"] in page.rows
    assert len(frames_in(page.file("xq4_153"))) > 1


@pytest.mark.parametrize(
    "pattern",
    [
        Pattern(),
        load("gosper"),
        load("bug"),
        load("marked-eater", marks=True),
        GLIDER.replace(rule="B3/S23:T8,8"),
        GLIDER.shift(10**5000, 0).replace(generation=10**5000),
        Pattern([(0, 0)], "B0/S"),
    ],
    ids=["empty", "gun", "long range", "marks", "torus", "far", "B0"],
)
def test_any_pattern_has_a_picture_and_a_pickle_keeps_the_table(pattern):
    for result in identify(pattern), series(pattern, 9), series(pattern, 9, logarithmic=True):
        page, unpickled = page_of(result), page_of(pickle.loads(pickle.dumps(result)))
        assert ["rule", str(pattern.rule)] in page.rows
        assert frames_in(page.file(pattern.name or "the pattern"))
        assert unpickled.rows[-1] == page.rows[-1]


def test_a_census_has_a_picture_of_each_object():
    page = page_of(census(load("r-pentomino")))
    assert ["lifespan", "1,103"] in page.rows
    assert page.rows[-7:-5] == [["8", "block", "xs4_33"], ["6", "glider", "xq4_153"]]
    for code, population, phases in [("xs4_33", 4, 1), ("xs7_2596", 7, 1), ("xp2_7", 3, 2)]:
        frames = frames_in(page.file(code))
        assert (set(map(cell_count, frames)), len({each.tobytes() for each in frames})) == (
            {population},
            phases,
        )


def test_an_object_of_many_states_is_drawn_in_them():
    ship = Pattern({(0, 0): 1, (1, 0): 1, (0, 1): 2, (1, 1): 2}, Rule.parse("/2/3"))
    result = census(ship)
    for each in result, pickle.loads(pickle.dumps(result)):
        (pixels,) = frames_in(page_of(each).file(*result.objects))
        assert (cell_count(pixels), cell_count(pixels, Theme.dark().dying)) == (2, 2)


def test_an_unsettled_census_says_so():
    assert ["lifespan", "unsettled at generation 64"] in page_of(
        census(load("acorn"), max_generations=64)
    ).rows


def test_a_long_table_keeps_its_ends():
    objects = {f"ov_s{number}": 100 - number for number in range(100)}
    rows = page_of(Census(lifespan=0, generation=0, population=1, objects=objects)).rows
    assert rows[-32:-29] == [["71", "ov_s29"], ["…", "40 more kinds"], ["30", "ov_s70"]]


def test_a_series_has_its_peak_its_ends_and_its_curve():
    page = page_of(series(load("r-pentomino"), 1103, samples=1104))
    assert ["largest sample", "319 cells at generation 821"] in page.rows
    assert page.rows[-1][:2] == ["1,103", "116"]
    (pixels,) = frames_in(page.file("population against generation"), "RGBA")
    ys, xs = np.nonzero((pixels[..., 2] > 200) & (pixels[..., 0] < 60) & (pixels[..., 3] > 200))
    assert (xs[ys.argmin()] - xs.min()) / np.ptp(xs) == pytest.approx(821 / 1103, abs=0.01)
    assert pixels[0, 0, 3] == 0, "the page shows through"


@pytest.mark.parametrize("logarithmic", [False, True])
def test_a_curve_of_numbers_that_no_float_holds(logarithmic):
    page = page_of(series(load("gosper"), 2**2000, samples=9, logarithmic=logarithmic))
    assert page.rows[-1][0] == "2^2000"
    assert frames_in(page.file("population against generation"))


def test_a_search_shows_its_objects_and_its_longest_soups():
    result = hashlife.search(3, seed="$a$", workers=1)
    page = page_of(result)
    assert ["seed", "$a$"] in page.rows
    assert [image["alt"] for image in page.images] == [
        *result.objects,
        *(f"soup {n}" for n in result.longest),
    ]
