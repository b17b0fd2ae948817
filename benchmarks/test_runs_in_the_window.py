"""The generations a second of a run in the real window. Run with -s to see them.

Each run has a process and an X server of its own, with Mesa's software renderer.
"""

import json
import os
import shutil
import subprocess
import sys
import time

import pytest
from peers import GOLLY_PATTERNS

import hashlife
from hashlife.player import Player

GALAXY = GOLLY_PATTERNS / "HashLife/metapixel-galaxy.mc.gz"
SECONDS = 3
SLOW_FRAME_SECONDS = 0.2


@pytest.fixture
def measure(tmp_path):
    if not shutil.which("xvfb-run"):
        pytest.skip("Xvfb is not installed")
    environment = os.environ | {"LIBGL_ALWAYS_SOFTWARE": "1", "HASHLIFE_DATA_DIR": str(tmp_path)}

    def run(name, commands, frame_seconds=0):
        command = ["xvfb-run", "-a", "-s", "-screen 0 1280x800x24", sys.executable, __file__]
        command += [name, commands, str(frame_seconds)]
        seen = json.loads(subprocess.check_output(command, env=environment, timeout=120))
        print(f"\n{name}, {commands}, {frame_seconds} s added to each frame: {seen}")
        return seen

    return run


def test_slow_frames_do_not_slow_a_run(figures, measure):
    quick, slow = (measure("gosper", "faster " * 3, seconds) for seconds in (0, SLOW_FRAME_SECONDS))
    ratio = slow["generations_per_second"] / quick["generations_per_second"]
    figures.at_least("a run: its speed at 5 frames a second over that at full frame rate", ratio, 0.9)


@pytest.mark.parametrize(
    "name",
    [
        "gosper",
        "soup",
        pytest.param(
            "galaxy", marks=pytest.mark.skipif(not GALAXY.exists(), reason="Golly is not installed")
        ),
    ],
)
def test_flat_out(figures, measure, name):
    paced = measure(name, "raise_rate " * 3 if name == "gosper" else "")  # the others open at 60 a second
    flat_out = measure(name, "flat_out")
    steps = flat_out["generations_per_second"] / flat_out["frames_per_second"]
    figures.at_least(f"flat out, {name}: steps for each frame", steps, 3)
    frames = flat_out["frames_per_second"] / paced["frames_per_second"]
    figures.at_least(f"flat out, {name}: frame rate over that of a run at 60 steps a second", frames, 0.4)


def make_pattern(name):
    engine = hashlife.Engine(threads=1, max_bytes=2**30)
    if name == "soup":
        return hashlife.Pattern.soup(512, 512, seed=1, engine=engine)
    return hashlife.load(GALAXY if name == "galaxy" else name, engine=engine)


def watch(name, commands, frame_seconds):
    """The generations and frames in each second of a run, after some commands."""
    import pyglet

    pyglet.options.shadow_window = pyglet.options.debug_gl = False
    from hashlife_viewer._window import Viewer

    player = Player(make_pattern(name))
    frames = []

    class WatchedViewer(Viewer):
        def _draw(self):
            if player.is_running:
                frames.append((time.perf_counter(), player.pattern.generation))
            super()._draw()
            time.sleep(float(frame_seconds))

    def begin(_):
        for command in (*commands.split(), "run"):
            player.perform(command)
        viewer.on_expose()
        pyglet.clock.schedule_once(lambda _: pyglet.app.exit(), SECONDS)

    viewer = WatchedViewer(player)
    pyglet.clock.schedule_once(begin, 1)
    viewer.run()
    player.close()
    (began, first), (ended, last) = frames[0], frames[-1]
    return {
        "generations_per_second": round((last - first) / (ended - began)),
        "frames_per_second": round((len(frames) - 1) / (ended - began), 1),
    }


if __name__ == "__main__":
    print(json.dumps(watch(*sys.argv[1:])))
