"""The window on a stand-in for macOS. Run as a program, this file plays one scene there."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import hashlife
from hashlife.player import Player

GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]])
X, Z, N, FIVE, TWO = 7, 6, 45, 23, 19  # macOS's codes for the keys where a US keyboard has these


@pytest.fixture
def play(desktop):
    def run(scene, loop="timer"):
        folders = filter(None, [str(Path(__file__).parents[3]), os.environ.get("PYTHONPATH")])
        environment = desktop.environment | {"PYTHONPATH": os.pathsep.join(folders)}
        command = [sys.executable, __file__, scene, loop]
        ended = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
        assert ended.stderr == ""
        return ended.returncode

    return run


@pytest.mark.parametrize("loop", ["timer", "blocking"])
@pytest.mark.parametrize(("ending", "status"), [("menu", 0), ("dock", 99), ("SIGTERM", 143), ("SIGINT", 130)])
def test_every_way_of_quitting_keeps_the_last_edits(play, ending, status, loop):
    assert play(ending, loop) == status
    player = Player(hashlife.Pattern())
    player.perform("recover")
    player.wait()
    player.close()
    assert np.array_equal(player.pattern.to_array(), np.fliplr(GLIDER))


@pytest.mark.parametrize("scene", ["no_listener", "no_removing", "no_events"])
def test_a_failure_in_cocoas_bridge_costs_a_mend_and_not_the_window(play, scene):
    assert play(scene) == 143


def test_the_loop_on_a_timer_ticks_for_every_frame_and_draws_none_while_idle(play):
    assert play("idling") == 0


def test_leaving_full_screen_on_a_retina_screen_restores_the_size(play):
    assert play("full_screen") == 0


def test_keys_work_in_any_layout_and_under_caps_lock(play):
    assert play("keys") == 0


def idling(mac, player):
    assert 0.001 < mac.timer.seconds <= 1 / 60
    while not mac.flips or player.is_active:
        yield
    yield
    flips = mac.flips
    yield from range(5)
    assert mac.flips == flips


def full_screen(mac, player):
    from pyglet.window import key

    size = mac.window.get_size()
    for _ in range(2):
        mac.window.dispatch_event("on_key_press", key.F11, 0)
        assert mac.window.get_size() == (2800, 1800)
        mac.window.dispatch_event("on_key_press", key.F11, 0)
        assert mac.window.get_size() == size
        yield


def keys(mac, player):
    for code, text, modifiers, cells in [
        (TWO, "é", {}, GLIDER),
        (X, "ч", {}, np.fliplr(GLIDER)),
        (Z, "Z", {"caps_lock": True}, GLIDER),
        (X, "x", {}, np.fliplr(GLIDER)),
        (Z, "я", {"command": True}, GLIDER),
        (N, ";", {"command": True}, GLIDER),
    ]:
        mac.press(code, text, **modifiers)
        assert np.array_equal(player.pattern.to_array(), cells), text
    mac.press(FIVE, "(", command=True)
    assert player.pattern.population > 50

    from pyglet.window import key

    names = []
    player.press = names.append
    mac.press_named(key.SPACE, text=" ", shift=True)
    mac.press_named(key.SPACE, text=" ", control=True)
    mac.press_named(key.BACKSPACE, motion=key.MOTION_BACKSPACE, shift=True)
    mac.press_named(key.LEFT, motion=key.MOTION_PREVIOUS_WORD, option=True)
    mac.press_named(key.P, motion=key.MOTION_UP, control=True)
    assert names == ["shift+space", "ctrl+space", "shift+backspace", "ctrl+left", "ctrl+p"]
    yield


def edit_and_end(mac, ending):
    mac.press(X, "x")
    if ending == "dock":
        mac.terminate()
    elif ending != "menu":
        os.kill(os.getpid(), signal.Signals[ending])
        while True:
            yield


def break_bridge(part):
    """Make a call raise, as pyglet's bridge does: with a bare Exception."""

    def fail(*arguments):
        raise Exception("unknown type encoding")

    cocoa = sys.modules["pyglet.libs.darwin"]
    if part == "no_listener":
        find = cocoa.ObjCClass
        cocoa.ObjCClass = lambda name: fail() if name == "HashlifeListener" else find(name)
    elif part == "no_removing":
        cocoa.ObjCClass("NSNotificationCenter").defaultCenter().removeObserver_ = fail
    else:
        cocoa.ObjCClass("NSApplication").sharedApplication().currentEvent = fail


def main(scene, loop):
    import pyglet
    from frontends.viewer.desktops.mac import Mac

    from hashlife.player.recovery._autosave import Autosave
    from hashlife.plugins import play

    Autosave.update = lambda self: None  # so that only closing keeps the edits
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    mac, player = Mac(has_timer_loop=loop == "timer"), Player(hashlife.Pattern.from_array(GLIDER))
    if scene.startswith("no_"):
        break_bridge(scene)
        scene = "SIGTERM"
    steps = globals()[scene](mac, player) if scene in globals() else edit_and_end(mac, scene)

    def step(seconds):
        if next(steps, "over") == "over":
            mac.command_q()

    pyglet.clock.schedule_interval(step, 0.05)
    try:
        play(player, "pyglet")
    except KeyboardInterrupt:
        sys.exit(130)
    assert signal.getsignal(signal.SIGTERM) == signal.SIG_DFL


if __name__ == "__main__":
    main(*sys.argv[1:])
