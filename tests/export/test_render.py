import re
import threading
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

import hashlife
from hashlife import ArgumentError, Cancelled, FileError, FormatError, LimitError, Pattern, Rect, render
from hashlife.picture import Theme

CELLS = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
GLIDER = Pattern(CELLS)
DARK = Theme.dark()
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def frames_of(path):
    with Image.open(path) as image:
        return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


def where(pixels, color=DARK.cell):
    return {(int(x), int(y)) for y, x in np.argwhere((pixels == color).all(axis=2))}


def moved(cells, dx, dy):
    return {(x + dx, y + dy) for x, y in cells}


def test_a_region_far_away_and_far_ahead():
    far = 2**200
    render(GLIDER, "a.png", generations=4 * far, region=Rect(far - 1, far - 2, 7, 6), cell_size=1)
    (pixels,) = frames_of("a.png")
    assert pixels.shape == (6, 7, 3)
    assert where(pixels) == moved(CELLS, 1, 2)


@pytest.mark.parametrize(("grid", "pixels_a_cell"), [(True, 81), (False, 100)])
def test_grid_and_theme(grid, pixels_a_cell):
    render(GLIDER, "a.PNG", size=70, theme="light", grid=grid)
    (pixels,) = frames_of("a.PNG")
    live = where(pixels, Theme.light().cell)
    assert {(x // 10, y // 10) for x, y in live} == moved(CELLS, 2, 2)
    assert len(live) == 5 * pixels_a_cell
    assert bool(where(pixels, Theme.light().grid)) == grid


def test_the_last_of_256_states_keeps_its_colour():
    render(Pattern({(0, 0): 255}, "B2/S/C256"), "a.png", cell_size=10)
    assert len(where(frames_of("a.png")[0], DARK.faded)) == 81


def test_density_shading_leaves_out_cells_beyond_the_region():
    full = [(x, y) for x in range(64) for y in range(1, 65)]
    render(Pattern([*full, (500, 500), (1020, 1020)]), "a.png", region=Rect(0, 1, 1000, 1000), size=16)
    (pixels,) = frames_of("a.png")
    assert (where(pixels), where(pixels, DARK.sparse)) == ({(0, 0)}, {(7, 7)})


@pytest.mark.parametrize("generations", [0, 500, 2**100])
@pytest.mark.parametrize("size", [16, 100])
def test_a_picture_fits_its_size(size, generations):
    render(hashlife.load("gosper"), "a.png", generations=generations, size=size)
    (pixels,) = frames_of("a.png")
    assert size // 2 <= max(pixels.shape) <= size
    assert (pixels != DARK.background).any()


def test_a_small_grid_is_shown_whole_and_an_empty_pattern_is_blank():
    render(Pattern([], "B3/S23:T20,10"), "a.png", cell_size=1)
    assert len(where(frames_of("a.png")[0], DARK.background)) == 200


def test_svg_holds_the_cells_and_keeps_text_as_text():
    text = '</title><script>alert("&")</script>'
    render(GLIDER.replace(name=text + "\x00\uffff", author="]]>", comments=[text]), "a.svg")
    root = ElementTree.parse("a.svg").getroot()
    assert [element.tag.removeprefix(SVG) for element in root] == ["title", "desc", "rect", "path", "path"]
    assert (root[0].text, root[1].text) == (text + "\\x00\ufffd", "]]>\n" + text)
    runs = [map(int, run) for run in re.findall(r"M(\d+) (\d+)h(\d+)", root[3].get("d"))]
    assert {(x + dx, y) for x, y, length in runs for dx in range(length)} == moved(CELLS, 2, 2)


def test_a_gif_keeps_one_view_of_all_its_frames():
    render(GLIDER, "a.gif", frames=3, step=4, cell_size=1, fps=25)
    assert [where(pixels) for pixels in frames_of("a.gif")] == [moved(CELLS, n, n) for n in (2, 3, 4)]
    with Image.open("a.gif") as image:
        assert (image.info["loop"], image.info["duration"]) == (0, 40)


@pytest.mark.parametrize(
    ("name", "fps", "count"),
    [("block", 0.05, 60), ("block", 0.01, 1000), ("diehard", 0.01, 150), ("toad", 0.01, 9)],
)
def test_a_slow_gif_lasts_as_long_as_asked_even_where_nothing_changes(name, fps, count):
    pattern = hashlife.load(name)
    render(pattern, "a.gif", fps=fps, frames=count, cell_size=1)
    with Image.open("a.gif") as image:
        delays = [frame.info["duration"] for frame in ImageSequence.Iterator(image)]
    assert sum(delays) == round(1000 * count / fps)
    starts = [round(sum(delays[:index]) * fps / 1000) for index in range(len(delays))]
    assert [len(where(pixels)) for pixels in frames_of("a.gif")] == [
        pattern.advance(n).population for n in starts
    ]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("doubling", [False, True])
def test_a_large_gif_is_not_taken_for_a_decompression_bomb(monkeypatch, doubling):
    with monkeypatch.context() as patch:
        patch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
        render(GLIDER, "a.gif", frames=2, doubling=doubling, size=100)
        assert Image.MAX_IMAGE_PIXELS == 100
    assert len(frames_of("a.gif")) == 2


def test_numpy_integers(tmp_path):
    numbers = {"generations": 100, "size": 100, "frames": 12, "step": 100, "fps": 5}
    render(GLIDER, "a.gif", doubling=True, **numbers)
    render(GLIDER, "b.gif", doubling=True, **{name: np.int8(number) for name, number in numbers.items()})
    assert (tmp_path / "a.gif").read_bytes() == (tmp_path / "b.gif").read_bytes()


def test_doubling():
    render(GLIDER, "a.gif", frames=5, step=4, doubling=True, region=Rect(0, 0, 12, 12), cell_size=1)
    assert [where(pixels) for pixels in frames_of("a.gif")] == [moved(CELLS, n, n) for n in (0, 1, 2, 4, 8)]


def test_doubling_zooms_from_cells_to_shades():
    render(hashlife.load("gosper"), "a.gif", frames=20, doubling=True, size=50)
    frames = frames_of("a.gif")
    assert {pixels.shape for pixels in frames} == {(50, 50, 3)}
    assert (len(where(frames[0])), len(where(frames[-1]))) == (36, 0)
    assert len(where(frames[-1], DARK.sparse)) > 20


@pytest.mark.parametrize(
    ("name", "step", "count"),
    [("glider", 1, 4), ("loafer", 1, 7), ("copperhead", 4, 5), ("pulsar", 1, 3), ("block", 1, 1)],
)
def test_following_loops_without_a_jump(name, step, count):
    pattern = hashlife.load(name)
    render(pattern, "a.gif", follow=True, step=step, cell_size=8)
    render(pattern, "b.gif", follow=True, step=step, cell_size=8, frames=count + 1)
    loop, longer = frames_of("a.gif"), frames_of("b.gif")
    assert len(loop) == count
    assert np.array_equal(longer[-1], loop[0])
    populations = [pattern.advance(step * index).population for index in range(count)]
    assert [len(where(pixels)) for pixels in loop] == [49 * population for population in populations]


def test_the_view_glides_between_whole_cells():
    render(GLIDER, "a.gif", follow=True, cell_size=8)
    lines = [min(x for x, y in where(pixels, DARK.grid) if y == 1) for pixels in frames_of("a.gif")]
    assert lines == [0, 6, 4, 2]  # a quarter of a cell in each generation


def test_only_what_recurs_can_be_followed():
    with pytest.raises(ArgumentError, match="'dies'"):
        render(hashlife.load("diehard"), "a.gif", follow=True)


@pytest.mark.parametrize(
    ("path", "options", "error"),
    [
        ("a.jpg", {}, FormatError),
        ("missing/a.png", {}, FileError),
        ("a.png", {"theme": "pink"}, ArgumentError),
        ("a.png", {"frames": 3}, ArgumentError),
        ("a.svg", {"follow": True}, ArgumentError),
        ("a.png", {"size": 0}, ArgumentError),
        ("a.png", {"cell_size": 0}, ArgumentError),
        ("a.png", {"size": 100, "cell_size": 2}, ArgumentError),
        ("a.png", {"region": Rect(0, 0, 0, 5)}, ArgumentError),
        ("a.png", {"size": 16_385}, LimitError),
        ("a.png", {"region": Rect(0, 0, 2**20000, 1), "cell_size": 1}, LimitError),
        ("a.svg", {"size": 4000}, LimitError),
        ("a.gif", {"frames": 0}, ArgumentError),
        ("a.gif", {"frames": 1001}, LimitError),
        ("a.gif", {"frames": 1000, "size": 1000}, LimitError),
        ("a.gif", {"step": 0}, ArgumentError),
        ("a.gif", {"step": 2**100_000}, LimitError),
        ("a.gif", {"fps": float("nan")}, ArgumentError),
        ("a.gif", {"follow": True, "doubling": True}, ArgumentError),
    ],
)
def test_refusals_come_before_the_work(tmp_path, path, options, error):
    with pytest.raises(error):
        render(GLIDER, path, generations=100, progress=lambda _: pytest.fail("it began"), **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("moment", [0, 0.5, 0.9, 1])
def test_cancelling_keeps_the_old_file(tmp_path, moment):
    (tmp_path / "a.gif").write_text("old")
    cancel = threading.Event()
    with pytest.raises(Cancelled):
        render(GLIDER, "a.gif", size=32, progress=lambda done: done >= moment and cancel.set(), cancel=cancel)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_region_may_be_four_numbers():
    render(GLIDER, "a.png", region=(-1, -2, 7, 6), cell_size=1)
    assert where(frames_of("a.png")[0]) == moved(CELLS, 1, 2)
    with pytest.raises(ArgumentError, match="four numbers"):
        render(GLIDER, "a.png", region=(5, 5))
