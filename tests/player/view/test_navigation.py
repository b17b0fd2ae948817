"""Getting about a pattern that is far bigger than the window."""

import numpy as np
import pytest
from hypothesis import given, strategies as st

import hashlife
from hashlife import Pattern
from hashlife.player import Camera, Player


def gun_at(generation):
    player = Player(hashlife.load("gosper"))
    player.go_to(generation)
    player.wait()
    return player


def pixel_of(player, cell, right=0, down=0):
    x, y = player.camera.pixel_of(cell)
    return int(x) + right, int(y) + down


def far_corner(player):
    box = player.pattern.bbox
    return box.x + box.width, box.y + box.height


def shows(player, cell):
    x, y = player.camera.pixel_of(cell)
    return 0 <= x <= player.camera.width and 0 <= y <= player.camera.height


def wheel_down_to_cells(player, pixel):
    notches = 0
    while player.camera.scale_log2 > -2:
        player.zoom(0.5, at=pixel)
        player.wait()
        notches += 1
    return notches


@pytest.mark.parametrize("miss", [(0, 0), (9, 9), (-12, -5), (14, -8)])
@pytest.mark.parametrize("end", ["gun", "leading glider"])
def test_the_wheel_homes_on_either_end_of_the_stream(end, miss):
    player = gun_at(2**100)
    target = (0, 0) if end == "gun" else far_corner(player)
    pixel = pixel_of(player, target)
    wheel_down_to_cells(player, pixel_of(player, target, *miss))
    x, y = player.camera.cell_at(pixel)
    assert max(abs(x - target[0]), abs(y - target[1])) <= 6  # gliders are 7 or 8 cells apart


def test_a_notch_the_wrong_way_does_not_spoil_the_homing():
    player = gun_at(2**100)
    pixel = pixel_of(player, far_corner(player), 5, -5)
    player.zoom(-0.5, at=pixel)
    wheel_down_to_cells(player, pixel)
    assert shows(player, far_corner(player))


def test_the_wheel_gathers_speed_over_empty_octaves(monkeypatch):
    player = gun_at(2**100)
    monkeypatch.setattr("time.monotonic", lambda: 0.0)
    assert wheel_down_to_cells(player, pixel_of(player, (0, 0))) < 40  # 180 at a steady pace
    assert player.camera.scale_log2 > -3


def test_zooming_by_key_ends_on_gliders():
    player = gun_at(2**100)
    while player.camera.scale_log2 > -2:
        player.press("]")
        player.wait()
    assert np.count_nonzero(player.camera.capture(player.pattern).values) > 50


def test_zooming_out_and_back_at_one_pixel_finds_the_same_cell():
    player = gun_at(0)
    before = player.camera
    for octaves in (-200, 200):
        player.zoom(octaves, at=(100, 100))
        player.wait()
        assert player.camera.cell_at((100, 100)) == before.cell_at((100, 100))
    assert player.camera == before


def test_a_zoom_glides_and_comes_to_rest(monkeypatch):
    player = gun_at(0)
    clock = iter(range(1000))
    monkeypatch.setattr("time.monotonic", lambda: next(clock) / 60)
    player.zoom(-1)
    scales = []
    while player.is_active:
        player.update()
        scales.append(player.camera.scale_log2)
    assert len(scales) > 3
    assert scales == sorted(scales)
    assert scales[-1] == -3


@pytest.mark.parametrize("generation_log2", [100, 20000])
def test_a_close_up_reaches_the_leading_glider_and_the_gun(generation_log2):
    player = gun_at(2**generation_log2)
    for target in (far_corner(player), (0, 0)):
        player.press("f")
        player.pointer = pixel_of(player, target, -6, 4)
        player.press("c")
        assert player.status()["Scale"] == "1:16"
        assert shows(player, target)


@given(st.sets(st.tuples(*[st.integers(-(2**70), 2**70)] * 2), min_size=1, max_size=6), st.integers(0, 1279))
def test_a_close_up_always_ends_on_a_live_cell(cells, pointer_x):
    player = Player(Pattern(cells))
    player.pointer = pointer_x, 300
    player.press("c")
    assert player.message == ""
    assert player.camera.scale_log2 == -4
    assert any(shows(player, cell) for cell in cells)


def test_the_view_keeps_fitting_until_it_is_moved_by_hand():
    player = gun_at(2**20)
    assert shows(player, far_corner(player))
    player.press("left")
    player.go_to(2**30)
    player.wait()
    assert not shows(player, far_corner(player))
    player.press("t")
    assert shows(player, far_corner(player))
    player.go_to(0)
    player.wait()
    assert player.camera.scale_log2 == -4


def test_reset_brings_the_pattern_back_into_view():
    player = gun_at(2**100)
    player.press("c")
    player.press("ctrl+r")
    assert player.camera == gun_at(0).camera


def test_the_origin_key_comes_home_from_anywhere():
    player = gun_at(0)
    player.camera = Camera(width=640, height=480, x=2**300, y=-5, scale_log2=-2)
    player.press("m")
    assert player.camera == Camera(width=640, height=480, scale_log2=-2)
