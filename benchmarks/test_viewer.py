"""The window's speed and memory, against their budgets. Run with -s to see the times.

A window is measured in a process of its own, on an X server of its own, with Mesa's software renderer.
To compare frames with another version's, set OTHER_CHECKOUT to a copy of it that has been built in place.
"""

import json
import math
import os
import shutil
import statistics
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from peers import GOLLY_PATTERNS

import hashlife
from hashlife._support.machine import usable_cores
from hashlife.picture import rasterize
from hashlife.player import Camera, Player

GALAXY = GOLLY_PATTERNS / "HashLife/metapixel-galaxy.mc.gz"
# Made once: a Path interns its parts, and one a frame would grow Python's table of them by megabytes.
STATM = Path("/proc/self/statm")
WIDTH, HEIGHT = 1280, 800
RASTER_BUDGET = 3  # in `plain_colouring`s
FRAME_BUDGETS = {"panning": 3, "jumping": 4, "identifying": 4}  # in `plain_frames`
SMALL_CAP = 32 * 2**20
LONG_RUN_SECONDS = float(os.environ.get("LONG_RUN_SECONDS", "60"))
OTHER_CHECKOUT = os.environ.get("OTHER_CHECKOUT")
ROUNDS = int(os.environ.get("ROUNDS", "3"))

needs_galaxy = pytest.mark.skipif(not GALAXY.exists(), reason="Golly's patterns are not installed")
both_patterns = pytest.mark.parametrize("name", [pytest.param("galaxy", marks=needs_galaxy), "soup"])


def make_pattern(name, engine=None):
    if name == "galaxy":
        return hashlife.load(GALAXY, engine=engine)
    if name == "gun":
        return hashlife.load("gosper", engine=engine)
    side = {"tiny soup": 256, "small soup": 1024, "soup": 4096}[name]
    return hashlife.Pattern.soup(side, side, seed=1, engine=engine)


def milliseconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return 1000 * (time.perf_counter() - start)


def plain_colouring():
    """A function that looks up a colour for each pixel of a window, in NumPy."""
    states = np.random.default_rng(1).integers(0, 256, (HEIGHT, WIDTH), dtype=np.uint8)
    colours = np.arange(256, dtype=np.uint32)
    return lambda: colours[states]


@both_patterns
def test_rasterising_at_every_zoom(figures, name):
    pattern = make_pattern(name)
    # The galaxy's middle is empty, so close up, look at the fullest of its blocks.
    blocks = rasterize(pattern, pattern.bbox, scale_log2=8)
    row, column = divmod(int(blocks.values.argmax()), blocks.values.shape[1])
    x, y = blocks.x + 256 * column + 128, blocks.y + 256 * row + 128
    middle = Camera(width=WIDTH, height=HEIGHT).fitted(pattern.bbox)
    medians, plain_times, colour = {}, [], plain_colouring()
    for scale_log2 in range(-6, 17):
        place = {"x": x, "y": y} if scale_log2 <= 0 else {"x": middle.x, "y": middle.y}
        camera = Camera(width=WIDTH, height=HEIGHT, scale_log2=scale_log2, **place)
        times = []
        for step in range(15):
            times.append(milliseconds(partial(camera.panned(7 * step, 3 * step).capture, glow=True), pattern))
        plain_times += [milliseconds(colour) for _ in range(3)]
        medians[scale_log2] = round(statistics.median(times), 1)
    plain = statistics.median(plain_times)
    print(f"\n{name}, milliseconds by log2 of the cells in a pixel: {medians}; plain colouring: {plain:.1f}")
    label = f"rasterising the {name}: time at the slowest zoom over plain colouring"
    figures.at_most(label, max(medians.values()) / plain, RASTER_BUDGET)


@pytest.fixture(scope="module")
def measure(tmp_path_factory):
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", f"{WIDTH}x{HEIGHT}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        environment = os.environ | {
            "DISPLAY": ":" + server.stdout.readline().strip(),
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "HASHLIFE_DATA_DIR": str(tmp_path_factory.mktemp("data")),
        }

        def run(*arguments, checkout=None):
            command = [sys.executable, __file__, *arguments]
            paths = {"PYTHONPATH": f"{checkout}{os.pathsep}{checkout / 'frontends'}"} if checkout else {}
            seen = json.loads(
                subprocess.check_output(command, env=environment | paths, timeout=LONG_RUN_SECONDS + 300)
            )
            print(f"\n{', '.join(arguments)}: {seen}")
            return seen

        yield run
        server.terminate()


@pytest.mark.parametrize(
    ("activity", "name"),
    [
        *(pytest.param(activity, "galaxy", marks=needs_galaxy) for activity in ("panning", "jumping")),
        *((activity, "soup") for activity in FRAME_BUDGETS),
        ("identifying", "tiny soup"),
    ],
)
def test_a_whole_frame(figures, measure, activity, name):
    ratio = measure(activity, name)["median_ms"] / measure("plain frames")["median_ms"]
    figures.at_most(f"{activity}, {name}: median frame over a plain frame", ratio, FRAME_BUDGETS[activity])


@pytest.mark.skipif(not OTHER_CHECKOUT, reason="OTHER_CHECKOUT is not set")
@pytest.mark.parametrize("name", ["gun", pytest.param("galaxy", marks=needs_galaxy), "soup"])
@pytest.mark.parametrize("activity", ["panning", "zooming", "running", "jumping"])
def test_a_frame_beside_another_version(figures, measure, activity, name):
    other, ratios = Path(OTHER_CHECKOUT).resolve(), []
    for round_ in range(ROUNDS):
        order = (other, None) if round_ % 2 else (None, other)
        seen = {checkout: measure(activity, name, checkout=checkout) for checkout in order}
        assert seen[other]["checkout"] == str(other) != seen[None]["checkout"]
        ratios.append(seen[None]["median_ms"] / seen[other]["median_ms"])
    label = f"{activity}, {name}: median frame over that of the other checkout"
    figures.at_most(label, statistics.median(ratios), 1)


def test_a_paused_window_is_idle(figures, measure):
    figures.at_most("a paused window: percent of a core", measure("paused", "small soup")["cpu_percent"], 1)


def test_a_long_run_stays_within_a_small_cap(figures, measure):
    seen = measure("long run", "small soup")
    figures.at_most("a long run: the engine's memory over its cap", seen["engine_mib"] * 2**20 / SMALL_CAP, 1)
    # This is all that the process gains over the paused window, drawing included.
    growth = max(seen["growth_mib_by_quarter"]) * 2**20
    figures.at_most("a long run: the process's growth over the cap", growth / SMALL_CAP, 1.25)
    # Resident memory rises and falls with each collection, which would hide a slow leak of objects.
    *_, third, fourth = seen["python_blocks_by_quarter"]
    figures.at_most("a long run: Python's blocks in the last quarter over the third", fourth / third, 1.01)
    assert seen["is_running"]
    assert seen["engine_mib"] * 2**20 > SMALL_CAP / 2, "the run never came near its cap"


def test_a_changing_title_takes_no_memory(figures, measure):
    """A leak of 200 bytes a frame takes most of an hour to show in a run, and seconds to show here."""
    figures.at_most("bytes kept for each change of title", measure("retitling")["bytes_per_title"], 20)


def test_starting_a_big_paste_costs_little_more_than_reading_it(figures, monkeypatch, tmp_path):
    monkeypatch.setenv("HASHLIFE_DATA_DIR", str(tmp_path))
    text = hashlife.dumps(make_pattern("soup"), "rle")
    start = time.perf_counter()
    hashlife.loads(text, engine=hashlife.Engine())
    reading = time.perf_counter() - start
    player = Player(hashlife.Pattern(engine=hashlife.Engine()))
    start = time.perf_counter()
    player.paste(text)
    pasting = time.perf_counter() - start
    assert player.editor.floating_rect.width == 4096
    player.close()
    print(f"\nreading the soup: {1000 * reading:.0f} ms; starting to paste it: {1000 * pasting:.0f} ms")
    figures.at_most("a big paste: time to start it over time to read it", pasting / reading, 3)


def resident_mib():
    return int(STATM.read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 2**20


def retitle(count=30_000):
    from hashlife_viewer.desktops import window_class

    window = window_class().open("")
    sizes = []
    for _ in range(2):
        for generation in range(count):
            window.set_caption(f"Untitled - generation {generation:,}")
            window.dispatch_events()
        sizes.append(resident_mib() * 2**20)
    window.close()
    return {"bytes_per_title": round((sizes[1] - sizes[0]) / count)}


def plain_frames(count=100):
    """The median time of the least that a frame can do: upload a window's pixels, and show them."""
    import pyglet

    window = pyglet.window.Window(WIDTH, HEIGHT, vsync=False)
    picture = pyglet.image.ImageData(WIDTH, HEIGHT, "RGBA", os.urandom(4 * WIDTH * HEIGHT))
    sprite = pyglet.sprite.Sprite(texture := picture.get_texture())

    def draw():
        texture.blit_into(picture, 0, 0, 0)
        window.clear()
        sprite.draw()
        window.flip()
        window.dispatch_events()

    return {"median_ms": round(statistics.median(milliseconds(draw) for _ in range(count)), 1)}


def watch(activity, name):
    """Open the real window, and look on from pyglet's clock."""
    import pyglet

    pyglet.options.shadow_window = pyglet.options.debug_gl = False
    from hashlife_viewer._window import Viewer

    threads = max(usable_cores() - 1, 1)  # as in hashlife-view
    # Tiles alone would never come near the small cap.
    options = {"max_bytes": SMALL_CAP, "method": "tree"} if activity == "long run" else {"max_bytes": 2**30}
    engine = hashlife.Engine(threads=threads, **options)
    player = Player(make_pattern(name, engine))
    frames, figures = [], {}
    # Only the extremes of each quarter of a long run are kept, since a list of samples would itself grow.
    peak_mib, fewest_blocks = {}, {}

    class TimedViewer(Viewer):
        def _tick(self, seconds):
            start = time.perf_counter()
            if activity in ("panning", "jumping", "identifying"):
                player.pan(3 if len(frames) % 200 < 100 else -3, 0)
            elif activity == "zooming" and len(frames) % 4 == 0:  # before the last glide has ended
                player.zoom(1 if len(frames) % 16 < 8 else -1, at=(WIDTH // 2, HEIGHT // 2))
            generation = player.pattern.generation
            super()._tick(seconds)
            has_stepped = activity == "running" and player.pattern.generation != generation
            is_identifying = activity == "identifying" and player.findings and player.is_active
            is_jumping = activity == "jumping" and player.progress is not None
            if activity in ("panning", "zooming") or has_stepped or is_identifying or is_jumping:
                frames.append(1000 * (time.perf_counter() - start))
            if activity == "long run":
                quarter = min(int(4 * (start - opened) / LONG_RUN_SECONDS), 3)
                peak_mib[quarter] = max(peak_mib.get(quarter, 0), resident_mib())
                fewest_blocks[quarter] = min(fewest_blocks.get(quarter, math.inf), sys.getallocatedblocks())
                figures["engine_mib"] = max(figures.get("engine_mib", 0), round(engine.used_bytes / 2**20))

    def begin(_):
        frames.clear()
        if activity in ("running", "long run"):
            for _ in range(3):
                player.perform("faster")
            player.perform("run")
        elif activity == "jumping":
            player.go_to(10**3000)  # The galaxy reaches any lesser goal too soon to be watched.
        elif activity == "identifying":
            player.perform("identify")
        elif activity == "panning":
            player.zoom(2)
        if activity != "paused":
            viewer.on_expose()
        seconds = LONG_RUN_SECONDS if activity == "long run" else 4
        pyglet.clock.schedule_once(end, seconds, time.process_time(), resident_mib())

    def end(seconds, cpu_before, mib_before):
        if activity == "paused":
            figures["cpu_percent"] = round(100 * (time.process_time() - cpu_before) / seconds, 2)
        elif activity == "long run":
            figures["is_running"], figures["generation"] = player.is_running, player.pattern.generation
            figures["growth_mib_by_quarter"] = [round(peak - mib_before) for peak in peak_mib.values()]
            figures["python_blocks_by_quarter"] = list(fewest_blocks.values())
        else:
            figures["checkout"] = str(Path(hashlife.__file__).resolve().parents[1])
            figures["frames"], figures["message"] = len(frames), player.message
            figures["median_ms"] = round(statistics.median(frames), 1)
            figures["p95_ms"] = round(statistics.quantiles(frames, n=20)[-1], 1)
            figures["worst_ms"] = round(max(frames), 1)
        pyglet.app.exit()

    opened = time.perf_counter()
    viewer = TimedViewer(player)
    pyglet.clock.schedule_once(begin, 1.5)
    viewer.run()
    player.close()
    return figures


if __name__ == "__main__":
    activity = {"retitling": retitle, "plain frames": plain_frames}.get(sys.argv[1])
    print(json.dumps(activity() if activity else watch(*sys.argv[1:])))
