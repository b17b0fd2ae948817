import numpy as np
import pytest
from hypothesis import given, strategies as st

from hashlife import Pattern, Rect
from hashlife.player import Camera

places = st.sampled_from([0, -7, 100, 20000]).map(lambda bits: 2**bits if bits > 0 else bits)
pixels = st.tuples(st.integers(0, 639), st.integers(0, 479))
scales = st.floats(-6, 300)


def camera_at(place=0, scale_log2=-3):
    return Camera(width=640, height=480, x=place, y=-place, scale_log2=scale_log2)


def test_pixels_map_to_cells_with_y_downwards():
    camera = camera_at()
    assert camera.cell_at((320, 240)) == camera.cell_at((327, 247)) == (0, 0)
    assert camera.cell_at((319, 248)) == (-1, 1)
    assert camera.pixel_of((2, -1)) == (336, 232)


@given(places, pixels)
def test_zooming_out_200_octaves_and_back_finds_the_same_cell(place, pixel):
    start = camera = camera_at(place)
    for octaves in [-12.5] * 16 + [12.5] * 16:
        camera = camera.zoomed(octaves, about=camera.point_at(pixel))
        assert camera.cell_at(pixel) == start.cell_at(pixel)
    assert camera == start


@given(places, scales, pixels)
def test_the_picture_follows_a_drag_exactly(place, scale_log2, pixel):
    camera = camera_at(place, scale_log2)
    assert camera.panned(13, -7).pixel_of(camera.point_at(pixel)) == (pixel[0] + 13, pixel[1] - 7)


@given(places, st.integers(30, 2**120), st.integers(30, 2**120))
def test_a_fitted_rectangle_is_inside_and_large(place, width, height):
    camera = camera_at().fitted(Rect(place, place, width, height))
    left, top = camera.pixel_of((place, place))
    right, bottom = camera.pixel_of((place + width, place + height))
    assert 0 < left < right < 640
    assert 0 < top < bottom < 480
    assert max((right - left) / 640, (bottom - top) / 480) > 0.65


@given(scales, pixels)
def test_a_cell_in_view_is_captured_at_its_pixel(scale_log2, pixel):
    camera = camera_at(2**100, scale_log2)
    raster = camera.capture(Pattern([camera.cell_at(pixel)]))
    ((row, column),) = np.argwhere(raster.values).tolist()
    side = 2**raster.scale_log2
    left, top = camera.pixel_of((raster.x + column * side, raster.y + row * side))
    block_pixels = side / camera.cells_per_pixel
    assert block_pixels >= 1
    assert left <= pixel[0] < left + block_pixels
    assert top <= pixel[1] < top + block_pixels


@pytest.mark.parametrize(("octaves", "scale_log2"), [(1e9, -6), (-1e9, 2**17)])
def test_zoom_has_ends(octaves, scale_log2):
    assert camera_at().zoomed(octaves).scale_log2 == scale_log2
