"""The time of a picture, a frame and a paste, each beside something plain that is timed with it."""

import statistics
from functools import partial

import numpy as np
import pytest
from peers import needs_gollys_patterns
from timing import timed
from viewer.scenes import GALAXY, GALAXY_IF_INSTALLED, HEIGHT, LARGE_SOUP, WIDTH, make_pattern

import hashlife
from hashlife.picture import rasterize
from hashlife.player import Camera, Player

RASTER_BUDGET = 3  # in `plain_colouring`s
FRAME_BUDGETS = {"panning": 3, "jumping": 4, "identifying": 4}  # in `plain_frame`s


def plain_colouring():
    """A function that looks up a colour for each pixel of a window, in NumPy."""
    states = np.random.default_rng(1).integers(0, 256, (HEIGHT, WIDTH), dtype=np.uint8)
    colours = np.arange(256, dtype=np.uint32)
    return lambda: colours[states]


@pytest.mark.parametrize("name", [GALAXY_IF_INSTALLED, LARGE_SOUP])
def test_rasterising_at_every_zoom(results, name):
    pattern = make_pattern(name)
    # The galaxy's middle is empty, so close up, look at the fullest of its blocks.
    blocks = rasterize(pattern, pattern.bbox, scale_log2=8)
    row, column = divmod(int(blocks.values.argmax()), blocks.values.shape[1])
    x, y = blocks.x + 256 * column + 128, blocks.y + 256 * row + 128
    middle = Camera(width=WIDTH, height=HEIGHT).fitted(pattern.bbox)
    medians, plain_times, colour = [], [], plain_colouring()
    for scale_log2 in range(-6, 17):
        place = {"x": x, "y": y} if scale_log2 <= 0 else {"x": middle.x, "y": middle.y}
        camera = Camera(width=WIDTH, height=HEIGHT, scale_log2=scale_log2, **place)
        captures = [
            partial(camera.panned(7 * step, 3 * step).capture, pattern, glow=True) for step in range(15)
        ]
        medians.append(statistics.median(timed(capture).seconds for capture in captures))
        plain_times += [timed(colour).seconds for _ in range(3)]
    slowest, plain = max(medians), statistics.median(plain_times)
    seconds = {"slowest zoom": slowest, "plain colouring": plain}
    results.add("Rasterising", name, zooms=len(medians), seconds=seconds)
    label = f"rasterising, {name}: time at the slowest zoom over plain colouring"
    results.at_most(label, slowest / plain, RASTER_BUDGET)


@pytest.mark.parametrize(
    ("activity", "name"),
    [
        *(pytest.param(activity, GALAXY, marks=needs_gollys_patterns) for activity in ("panning", "jumping")),
        *((activity, LARGE_SOUP) for activity in FRAME_BUDGETS),
        ("identifying", "256×256 soup"),
    ],
)
def test_a_whole_frame(results, in_window, activity, name):
    seen, plain = in_window("frames", activity, name), in_window("plain_frame")
    seconds = {"median frame": seen["median"], "worst frame": seen["worst"], "plain frame": plain}
    results.add("Frames", name, activity=activity, seconds=seconds)
    label = f"{activity}, {name}: median frame over a plain frame"
    results.at_most(label, seen["median"] / plain, FRAME_BUDGETS[activity])


def test_starting_a_big_paste_costs_little_more_than_reading_it(results, monkeypatch, tmp_path):
    monkeypatch.setenv("HASHLIFE_DATA_DIR", str(tmp_path))
    text = hashlife.dumps(make_pattern(LARGE_SOUP), "rle")
    reading = timed(lambda: hashlife.loads(text, engine=hashlife.Engine())).seconds
    player = Player(hashlife.Pattern(engine=hashlife.Engine()))
    pasting = timed(lambda: player.paste(text)).seconds
    assert player.editor.floating_rect.width == 4096
    player.close()
    results.add("Pasting", LARGE_SOUP, seconds={"pasting": pasting, "reading": reading})
    results.at_most("a big paste: time to start it over time to read it", pasting / reading, 3)
