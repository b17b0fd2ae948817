import io
import json
import threading

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from notebook_pages import frames_in, page_of
from PIL import Image

import hashlife
from hashlife import ArgumentError, Cancelled, LimitError, Pattern, load, play
from hashlife.export import _play, _showing
from hashlife.picture import Theme
from hashlife.runs._velocity import Velocity

GLIDER = load("glider")


@pytest.fixture(autouse=True, scope="module")
def _no_hurry():
    """What is shown must not depend on how busy the machine is."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_showing, "_SECONDS_TO_IDENTIFY", 600)
        patch.setattr(_play, "_AMPLE_SECONDS", 600)
        yield


def live_cells(pixels):
    return {(int(x), int(y)) for y, x in np.argwhere((pixels == Theme.dark().cell).all(axis=2))}


def frames_of(animation):
    return frames_in(page_of(animation).file())


def controls_of(animation):
    return json.loads(page_of(animation).images[0]["data-animation"])


def generations_of(animation):
    return [int(label.split()[1].replace(",", "")) for _, label in controls_of(animation)["frames"]]


def stepped(cells, birth, survival):
    around = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]
    near = {(x + dx, y + dy) for x, y in cells for dx, dy in around}
    counts = {(x, y): sum((x + dx, y + dy) in cells for dx, dy in around) for x, y in near}
    return {cell for cell, count in counts.items() if str(count) in (survival if cell in cells else birth)}


@settings(max_examples=20)
@given(
    cells=st.sets(st.tuples(st.integers(8, 12), st.integers(8, 12)), min_size=4),
    rule=st.sampled_from([("3", "23"), ("36", "125"), ("2", "")]),
    far=st.sampled_from([0, -(10**20)]),
    start=st.integers(0, 2),
    step=st.integers(1, 3),
)
def test_the_frames_are_the_generations_and_the_controls_paint_the_same(cells, rule, far, start, step):
    pattern = Pattern(cells, "B{}/S{}".format(*rule)).shift(far, far)
    animation = play(pattern, generations=start, step=step, frames=4, region=(far, far, 20, 20), cell_size=1)
    history = [cells]
    for _ in range(start + 3 * step):
        history.append(stepped(history[-1], *rule))
    expected = [{(x, y) for x, y in each if 0 <= x < 20 and 0 <= y < 20} for each in history[start::step]]
    assert list(map(live_cells, frames_of(animation))) == expected
    assert generations_of(animation) == list(range(start, start + 4 * step, step))

    gif, controls = page_of(animation).file(), controls_of(animation)
    so_far = [gif[: controls["ends"][piece]] + b";" for piece, _ in controls["frames"]]
    assert [live_cells(frames_in(each)[-1]) for each in so_far] == expected


@pytest.mark.parametrize(
    ("name", "count"), [("block", 1), ("pulsar", 3), ("copperhead", 10), ("bug", 6), ("gosper", 120)]
)
def test_what_recurs_is_shown_for_whole_periods(name, count):
    assert len(frames_of(play(load(name), size=64))) == count


def test_a_spaceship_is_followed_unless_the_view_is_fixed():
    assert len(frames_of(play(GLIDER.shift(10**5000, 0), size=32))) == 4
    for fixed in (play(GLIDER, follow=False, size=32), play(GLIDER, region=(0, 0, 9, 9), size=32)):
        assert generations_of(fixed) == list(range(120))


@pytest.mark.parametrize(("name", "lifespan"), [("diehard", 130), ("r-pentomino", 1103), ("acorn", 5206)])
def test_a_methuselah_is_shown_to_its_end_in_a_view_that_gliders_leave(name, lifespan):
    animation = play(load(name), cell_size=1)
    shown, last = generations_of(animation), frames_of(animation)[-1]
    assert len(shown) <= 240
    assert lifespan <= shown[-1] < 1.2 * lifespan
    assert shown[1] % 2 == 1, "or blinkers would not blink"
    assert len(live_cells(last)) == {"diehard": 0, "r-pentomino": 116 - 6 * 5, "acorn": 633 - 13 * 5}[name]


@pytest.mark.parametrize("name", ["brians-brain", "wireworld", "marked-eater", "langtons-ant"])
def test_any_rule_plays_as_it_renders(name):
    options = {"frames": 5, "step": 3, "region": (-9, -9, 40, 40), "size": 80, "theme": "light"}
    hashlife.render(load(name, marks=True), stream := io.BytesIO(), format="gif", **options)
    assert page_of(play(load(name, marks=True), **options)).file() == stream.getvalue()


def test_doubling_and_an_empty_pattern():
    assert generations_of(play(load("gosper"), doubling=True, frames=5, size=32)) == [0, 1, 2, 4, 8]
    assert repr(play(Pattern())) == "<Animation: B3/S23, generation 0>"


def test_huge_generations_are_counted_from_the_first():
    animation = play(GLIDER.replace(generation=2**200), size=32)
    assert "generations 2^200 to 2^200 + 3 in 4 frames" in repr(animation)


def test_the_size_is_bounded(monkeypatch):
    monkeypatch.setattr(_play, "_AMPLE_BYTES", 20_000)
    monkeypatch.setattr(_play, "MAX_PLAY_BYTES", 40_000)
    monkeypatch.setattr(_showing, "_SECONDS_TO_IDENTIFY", 0)
    soup = Pattern.soup(100, 100, "B2/S:T100,100", seed=1)
    animation = play(soup, cell_size=1)
    assert 20_000 < len(page_of(animation).file()) < 25_000
    assert Image.open(io.BytesIO(page_of(animation).file())).n_frames == len(generations_of(animation)) > 1
    with pytest.raises(LimitError, match="fewer frames"):
        play(soup, cell_size=1, frames=100)


def test_slow_frames_are_left_out_unless_asked_for(monkeypatch):
    monkeypatch.setattr(_play, "_AMPLE_SECONDS", -1)  # over at once, even by a coarse clock
    assert len(frames_of(play(GLIDER, size=32))) == 1
    assert len(frames_of(play(GLIDER, size=32, frames=7))) == 7


@pytest.mark.parametrize(
    "options",
    [
        {"frames": 0},
        {"step": 0},
        {"fps": 0},
        {"theme": "blue"},
        {"size": 99, "cell_size": 2},
        {"follow": True},
    ],
)
def test_bad_options(options):
    with pytest.raises(ArgumentError):
        play(load("diehard"), **options)


def test_progress_and_cancelling():
    fractions, cancel = [], threading.Event()
    play(load("diehard"), size=32, progress=fractions.append)
    assert (fractions, fractions[-1]) == (sorted(fractions), 1)
    for stage in (0.25, 0.5, 0.75):
        cancel.clear()
        with pytest.raises(Cancelled):
            play(load("diehard"), progress=lambda done, at=stage: done > at and cancel.set(), cancel=cancel)


def test_a_life_of_trillions_of_generations_is_shown_to_its_end():
    oncoming = GLIDER.transform("rotate180").shift(10**12, 10**12 + 1)
    shown = generations_of(play(GLIDER | oncoming, size=32))
    assert len(shown) <= 240
    assert shown[-1] > 2 * 10**12  # when the gliders meet, since each covers a cell in four generations


@pytest.mark.parametrize(
    ("period", "step"), [(240, 1), (600, 3), (1000, 5), (241, 3), (200 * (2**61 - 1), 2**61 - 1)]
)
def test_a_long_loop_takes_a_step_that_divides_it_if_that_leaves_enough_frames(period, step):
    assert _showing.Showing(period, Velocity(1, 0, period)).step() == step
