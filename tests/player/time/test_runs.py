"""A run: its pace, the thread that steps between frames, and how it ends."""

import threading
import time
import types

import pytest
from life_facts import GLIDER, live_cells
from player.driving import cells, drag, go_to, look_at, press, settle, update_until

import hashlife
from hashlife import Engine, Pattern
from hashlife.player.time import _speed, _workers

BLOCK = {(-20, 0), (-19, 0), (-19, 1), (-20, 1)}
DIEHARD = "6bo$2o$bo3b3o!"  # It vanishes at generation 130.
DIED = "Stopped at generation {}, because every cell has died"


def glider(periods):
    return live_cells(GLIDER, periods, periods)


def timeline_of(player):
    return player._session.tab.timeline


def wait_until(condition):
    """Wait as a frontend does that is busy with a frame: with no `update`."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.001)


def run_ahead(player, generation):
    """Start a run, and let its thread reach a generation that has not been shown."""
    press(player, "enter")
    wait_until(lambda: timeline_of(player)._worker.latest.generation >= generation)


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A run goes on however long a loaded machine takes between two updates."""
    monkeypatch.setattr(_workers, "_UNWATCHED_SECONDS", 60)


@pytest.fixture
def clock(monkeypatch):
    clock = types.SimpleNamespace(now=1000, monotonic=lambda: clock.now)
    monkeypatch.setattr(_speed, "time", clock)
    return clock


# The pace


@pytest.mark.parametrize(
    ("keys", "name", "generations"),
    [
        ("", "10/s", 20),
        ("- " * 9, "1/s", 2),
        ("- - + +", "10/s", 20),
        ("+", "2^1/frame", 80),
        ("+ + +", "2^3/frame", 960),
        ("+ + + - - -", "10/s", 20),
        (") )", "30/s", 60),
        ("( + + +", "2^3, 5/s", 80),
        ("! -", "10/s", 20),
        ("! (", "1000/s", 2000),
    ],
)
def test_two_seconds_of_running(player, clock, keys, name, generations):
    press(player, keys)
    speed, taken = timeline_of(player).speed, 0
    for tick in range(7999):
        clock.now = 1000 + tick / 4000
        taken += speed.take_step()
    assert (player.speed, taken) == (name, generations)


def test_flat_out_comes_after_the_highest_rate(player):
    player.timeline.rate = 900
    assert (player.timeline.rate, player.speed) == (1000, "1000/s")
    press(player, ")")
    assert player.speed == "flat out"
    press(player, "+")
    assert player.speed == "2^1, flat out"
    player.timeline.rate = 0
    assert player.speed == "2^1, 1/s"
    press(player, "- ) - !")
    player.timeline.step_log2 = 3
    assert player.speed == "2^3, flat out"


def test_keep_doubling(start, clock):
    player = start(Pattern(BLOCK))
    player.press("d")
    player.press("enter")
    for _ in range(10):
        clock.now += 1
        player.update()
        player.wait()
    assert (player.pattern.generation, player.speed) == (1023, "doubling 2^10")


@pytest.mark.parametrize(("side", "speed"), [(16, "10/s"), (100, "30/s"), (512, "60/s")])
def test_larger_patterns_start_faster(start, player, side, speed):
    soup = Pattern.soup(side, side, seed=1)
    assert start(soup).speed == speed
    press(player, "+ + !")
    player.open_text(hashlife.dumps(soup, "rle"))
    player.wait()
    assert player.speed == speed


# Between frames


@pytest.mark.parametrize("keys", ["+ + +", "+ + !"])
def test_a_frame_shows_the_latest_of_many_whole_steps_which_are_one_undo_step(player, keys):
    press(player, keys)
    step = 2**player.timeline.step_log2
    run_ahead(player, 5 * step)
    assert player.pattern.generation == 0
    player.update()
    shown = player.pattern.generation
    assert (shown >= 5 * step, shown % step, cells(player)) == (True, 0, glider(shown // 4))
    wait_until(lambda: timeline_of(player)._worker.latest.generation > shown)
    press(player, "enter")
    settle(player)
    assert (player.pattern.generation, player.message) == (shown, "")
    press(player, "z")
    assert player.pattern.generation == 0


def test_an_edit_acts_on_what_is_shown_and_the_run_goes_on_from_it(player):
    press(player, "+ + !")
    look_at(player, 0, 0)
    run_ahead(player, 400)
    drag(player, "draw", (-20, 0), (-19, 0), (-19, 1), (-20, 1))
    update_until(player, lambda: player.pattern.generation)
    assert cells(player) == glider(player.pattern.generation // 4) | BLOCK
    press(player, "ctrl+r")
    assert cells(player) == glider(0) | BLOCK


def test_a_run_passes_through_the_edits_ahead_between_frames(player):
    go_to(player, "42")
    player.wait()
    look_at(player, 0, 0)
    drag(player, "draw", (-20, 0), (-19, 0), (-19, 1), (-20, 1))
    press(player, "ctrl+r + + !")
    run_ahead(player, 100)
    player.update()
    assert cells(player) == glider(player.pattern.generation // 4) | BLOCK


def test_the_thread_ends_when_the_frontend_stops_looking_and_the_run_resumes(player, monkeypatch):
    monkeypatch.setattr(_workers, "_UNWATCHED_SECONDS", 0.02)
    press(player, "! enter")
    wait_until(lambda: timeline_of(player)._worker.is_done)
    player.update()
    rested_at = player.pattern.generation
    update_until(player, lambda: player.pattern.generation > rested_at > 0)


def test_closing_ends_a_run_that_is_flat_out(player):
    press(player, "!")
    run_ahead(player, 10)
    player.close()
    assert "hashlife-step" not in [thread.name for thread in threading.enumerate()]


def test_a_run_that_is_flat_out_keeps_to_a_tiny_cap(start):
    player = start(hashlife.load("acorn", engine=Engine(max_bytes=2**20, method="tree")))
    press(player, "+ + + + + + ! enter")
    update_until(player, lambda: player.pattern.generation > 5206)
    assert (player.pattern.population, player.has_error, player.is_running) == (633, False, True)


def test_a_step_that_fails_stops_the_run_on_the_last_good_one(start):
    seeds = Pattern([(0, 0), (1, 0), (0, 2), (3, 1), (2, 3)], "B2/S", engine=Engine(max_bytes=2**20))
    player = start(seeds)
    press(player, "+ " * 8 + "! enter")
    settle(player)
    assert (player.has_error, player.is_running, player.pattern.generation % 256) == (True, False, 0)
    assert "memory" in player.message.lower()
    assert player.pattern.generation > 0


def test_a_smaller_step_replaces_one_that_cannot_end(start):
    player = start(Pattern([(0, 0), (1, 0), (0, 2), (3, 1), (2, 3)], "B2/S"))
    player.timeline.step_log2 = 40
    press(player, "enter")
    update_until(player, lambda: player.progress is not None)
    player.timeline.step_log2 = 0
    update_until(player, lambda: player.pattern.generation)
    assert (player.is_running, player.message) == (True, "")


# The end


@pytest.mark.parametrize("step_log2", [0, 3, 7, 1000])
@pytest.mark.parametrize("rule", ["B3/S23", "LifeHistory", "LifeSuper", "AntiLife", "B3/S23:T99,99"])
def test_a_run_stops_at_the_generation_when_every_cell_has_died(start, rule, step_log2):
    player = start(hashlife.loads(DIEHARD).replace(rule=rule))
    player.timeline.step_log2 = step_log2
    press(player, "! enter")
    settle(player)
    assert (player.pattern.generation, player.message, player.has_error) == (130, DIED.format(130), False)
    press(player, "z")
    assert player.pattern.generation == 0


@pytest.mark.parametrize(
    ("rule", "generation"),
    [
        ("/2/5", 4),  # The cell passes through three dying states.
        ("R2,C0,M0,S5..9,B5..9,NM", 1),
        ("B012345678/S01234567", 1),  # All the plane is alive at 1, as the background is.
    ],
)
def test_a_lone_cell_under_other_rules(start, rule, generation):
    player = start(Pattern([(0, 0)], rule))
    press(player, "! enter")
    settle(player)
    assert player.message == DIED.format(generation)


def test_a_flashing_background_does_not_end_a_run(start):
    player = start(Pattern([(0, 0)], "B012345678/S"))  # Every cell changes in every generation.
    press(player, "! enter")
    update_until(player, lambda: player.pattern.generation > 10)
    assert (player.is_running, cells(player)) == (True, {(0, 0)})


def test_an_empty_plane_does_not_run_until_it_is_drawn_on_but_steps_and_jumps(start):
    player = start(Pattern())
    press(player, "enter")
    settle(player)
    assert (player.pattern.generation, "there are no live cells" in player.message) == (0, True)
    press(player, "space tab")
    go_to(player, "+1000")
    player.wait()
    assert (player.pattern.generation, player.message) == (1002, "")
    look_at(player, 0, 0)
    drag(player, "draw", (0, 0), (2, 0))
    press(player, "! enter")
    update_until(player, lambda: player.pattern.generation > 1010)
    assert (player.is_running, player.pattern.population) == (True, 3)


def test_a_run_goes_on_to_an_edit_that_comes_after_a_death(start):
    player = start(Pattern([(0, 0)]))
    go_to(player, "20")
    player.wait()
    look_at(player, 0, 0)
    drag(player, "draw", (0, 0), (1, 0))
    press(player, "ctrl+r + + + ! enter")
    settle(player)
    assert player.message == DIED.format(21)


def test_a_run_with_a_count_outlasts_its_cells(start):
    player = start(Pattern([(0, 0)], "B3/S23:T8,8"), stop_at=1001)
    press(player, "+ + + !")
    settle(player)
    assert (player.pattern.generation, player.is_running) == (1001, False)
    assert player.message.startswith("Finished at generation 1,001")
