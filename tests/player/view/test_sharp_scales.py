"""The view rests only where equal cells have equal pixels."""

import itertools
from fractions import Fraction

import pytest
from hypothesis import given, strategies as st

import hashlife
from hashlife import Pattern, Rect
from hashlife.player import Camera, Player


def is_sharp(camera):
    cells, pixels = camera.cells_per_pixel.as_integer_ratio()
    return cells == 1 or (pixels == 1 and cells.bit_count() == 1)


def player_at(scale_log2):
    player = Player(Pattern())
    player.camera = Camera(width=640, height=480, scale_log2=scale_log2)
    return player


@pytest.fixture
def turn(monkeypatch):
    """`turn(player, octaves)` zooms too slowly to gather speed, and gives the cells in a pixel after it."""
    monkeypatch.setattr("time.monotonic", itertools.count().__next__)

    def turn(player, octaves):
        player.zoom(octaves, at=(100, 100), sharp=True)
        player.wait()
        return player.camera.cells_per_pixel

    return turn


actions = st.one_of(
    st.sampled_from("[]ftcm124863"), st.floats(-9, 9), st.tuples(st.integers(1, 3000), st.integers(1, 2000))
)


@given(st.integers(1, 5000), st.lists(actions, max_size=8))
def test_whatever_is_done_the_view_rests_on_a_sharp_scale(length, actions):
    player = Player(Pattern([(0, 0), (length, length // 3)]))
    assert is_sharp(player.camera)
    for action in actions:
        if isinstance(action, str):
            player.press(action)
        elif isinstance(action, float):
            player.zoom(action, at=(10, 20), sharp=True)
        else:
            player.resize(*action)
        player.wait()
        assert is_sharp(player.camera)


def test_each_notch_reaches_another_scale_and_the_way_back_is_the_same(turn):
    player = player_at(-4)
    start = player.camera
    scales = [Fraction(1, pixels) for pixels in (16, 11, 8, 6, 4, 3, 2, 1)] + [2, 4, 8]
    assert [turn(player, -0.5) for _ in scales[1:]] == scales[1:]
    assert [turn(player, 0.5) for _ in scales[1:]] == scales[-2::-1]
    assert player.camera == start


@pytest.mark.parametrize("notch", [0.5, -0.5])
@pytest.mark.parametrize("scale_log2", [-4, -1, 0, 3])
def test_the_fractions_from_a_touchpad_add_up_to_notches(turn, scale_log2, notch):
    by_wheel, by_touch = player_at(scale_log2), player_at(scale_log2)
    for _ in range(3):
        assert [turn(by_touch, notch / 10) for _ in range(10)][-1] == turn(by_wheel, notch)


def test_an_octave_doubles_the_cells_even_after_a_notch(turn):
    player = player_at(5)
    assert [turn(player, octaves) for octaves in (-0.5, 1, 1, -1, 0.5, -1)] == [64, 32, 16, 32, 16, 32]


def test_a_zoom_that_is_not_sharp_is_by_just_so_much(turn):
    player = player_at(3)
    for octaves, scale_log2 in ((0.5, 2.5), (0.125, 2.375), (-0.25, 2.625)):
        player.zoom(octaves)
        player.wait()
        assert player.camera.scale_log2 == scale_log2
    assert turn(player, 0.5) == 4


def test_a_scale_that_a_program_sets_is_kept_until_a_zoom(turn):
    player = player_at(1.3)
    player.pan(5, 5)
    player.resize(700, 500)
    player.press("m")
    player.wait()
    assert player.camera.scale_log2 == 1.3
    assert turn(player, -0.5) == 4


@given(st.integers(30, 3000) | st.integers(30, 2**120), st.integers(30, 3000))
def test_a_sharp_fit_is_inside_and_nearly_as_large_as_can_be(width, height):
    camera = Camera(width=640, height=480).fitted(Rect(-(10**30), 7, width, height), sharp=True)
    share = max(Fraction(width, 640), Fraction(height, 480)) / camera.cells_per_pixel
    assert is_sharp(camera)
    assert (0.46 if camera.scale_log2 >= 0 else 0.62) < share < 0.94


def test_keeping_a_growing_pattern_fitted_seldom_moves_the_view():
    player = Player(hashlife.load("gosper"))
    cameras = []
    for generation in range(0, 20_000, 97):
        player.go_to(generation)
        player.wait()
        cameras.append(player.camera)
    scales = [camera.scale_log2 for camera in cameras]
    assert scales == sorted(scales)
    assert all(map(is_sharp, cameras))
    assert len(set(cameras)) < 3 * len(set(scales))


def test_the_scale_keys_keep_the_middle():
    player = Player(hashlife.load("gosper"))
    middle = player.camera.x, player.camera.y
    for key, pixels in zip("124863", (1, 2, 4, 8, 16, 32), strict=True):
        player.press(key)
        assert (player.status()["Scale"], player.camera.x, player.camera.y) == (f"1:{pixels}", *middle)
