"""The real window on any system, with no tool from outside: pyglet gives it keys, and OpenGL its pixels.

Run as a program, this file is the process that has the window.
"""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import hashlife
from hashlife.player import Player

GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
NEXT_PHASE = [[1, 0, 1], [0, 1, 1], [0, 1, 0]]


@pytest.fixture
def environment(request):
    return request.getfixturevalue("desktop").environment if sys.platform == "linux" else dict(os.environ)


def test_the_window_draws_what_its_keys_ask_for(environment, tmp_path):
    command = [sys.executable, __file__, str(tmp_path)]
    ended = subprocess.run(command, env=environment, input="", capture_output=True, text=True, timeout=240)
    assert ended.returncode == 0, ended.stderr
    assert "Traceback" not in ended.stderr
    for name, cells in [("opened", GLIDER), ("stepped", NEXT_PHASE), ("reset", GLIDER)]:
        with np.load(tmp_path / f"{name}.npz") as frame:
            lit, side, (left, top) = frame["lit"], frame["side"], frame["corner"]
        expected = np.zeros_like(lit)
        expected[top : top + 3 * side, left : left + 3 * side] = np.kron(cells, np.ones((side, side), bool))
        assert side >= 8
        assert np.array_equal(lit, expected), name


def watch(folder):
    """Open a glider, press keys, and save the pixels of the picture that are lit after each."""
    import pyglet
    from hashlife_viewer import run

    player = Player(hashlife.Pattern.from_array(np.array(GLIDER)))
    player.perform("grid")  # whose lines would cut into the cells

    def press(window, symbol, modifiers=0, text=""):
        window.dispatch_event("on_key_press", symbol, modifiers)
        if text:
            window.dispatch_event("on_text", text)
        window.dispatch_event("on_key_release", symbol, modifiers)

    def save_frame(window, name, generation):
        from hashlife_viewer.drawing._widgets import RAIL_WIDTH, TABS_HEIGHT, TOOLBAR_HEIGHT
        from hashlife_viewer.opengl._context import read_pixels

        while not window.caption.endswith(f"generation {generation}") or player.is_active:
            yield
        frames, flip = [], window.flip
        window.flip = lambda: (frames.append(read_pixels(*window.get_framebuffer_size())), flip())
        window.dispatch_event("on_expose")
        while not frames:
            yield
        del window.flip
        camera, box = player.camera, player.pattern.bbox
        left, top = round(RAIL_WIDTH * window.scale), round((TOOLBAR_HEIGHT + TABS_HEIGHT) * window.scale)
        picture = frames[-1][top : top + camera.height, left : left + camera.width]
        corner = [-int(-edge // 1) for edge in camera.pixel_of((box.x, box.y))]
        lit = (picture == player.theme.cell).all(axis=2)
        np.savez(folder / name, lit=lit, side=int(1 / camera.cells_per_pixel), corner=corner)

    def script():
        from pyglet.window import key

        (window,) = pyglet.app.windows
        yield from save_frame(window, "opened", 0)
        player.perform("graph")  # which would cover a corner of the picture
        press(window, key.SPACE, text=" ")
        yield from save_frame(window, "stepped", 1)
        press(window, key.R, key.MOD_ACCEL)
        yield from save_frame(window, "reset", 0)
        press(window, key.Q, key.MOD_ACCEL)

    steps = script()
    pyglet.clock.schedule_interval(lambda _: next(steps, None), 0.05)
    run(player)
    assert player.is_closed


if __name__ == "__main__":
    watch(Path(sys.argv[1]))
