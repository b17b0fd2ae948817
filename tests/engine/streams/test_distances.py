"""The two distances in the proof: every case near each of them is right, and neither could be less."""

from functools import cache
from itertools import product

import pytest
from glider_scenes import DIRECTIONS, by_streams, by_tree, glider

from hashlife import Pattern
from hashlife.core.streams import epochs
from hashlife.dense import DenseLife

GENERATIONS = 50
SPACING = 61  # so that scenes keep apart, and lie differently on the leaves


def side_by_side(scenes):
    return [
        (x + number % 64 * SPACING, y + number // 64 * SPACING)
        for number, cells in enumerate(scenes)
        for x, y in cells
    ]


@cache
def pairs(first, second):
    """Two gliders that are within 7 cells of each other at generation 24, in every way."""
    return side_by_side(
        glider(first, 0, 0, phase - 24) | glider(second, x, y, other_phase - 24)
        for phase, other_phase, x, y in product(range(4), range(4), range(-7, 8), range(-7, 8))
    )


@cache
def beside_lines(direction):
    """A glider at every distance from a line of cells, whose middle grows at the speed of light."""
    across = {(x, 0) for x in range(-14, 15)}
    return side_by_side(
        line | glider(direction, *place, phase)
        for distance, phase, along in product(range(-22, 23), range(4), range(2))
        for line, place in ((across, (along, distance)), ({(y, x) for x, y in across}, (distance, along)))
    )


def agrees(cells, epoch):
    return by_streams(cells, epoch).advance(GENERATIONS) == by_tree(cells).advance(GENERATIONS)


@pytest.mark.parametrize("first", DIRECTIONS)
@pytest.mark.parametrize("second", DIRECTIONS)
def test_two_gliders_at_every_near_distance_and_phase(first, second):
    assert agrees(pairs(first, second), 4)
    assert agrees(pairs(first, second), 16)


@pytest.mark.parametrize("epoch", [4, 8, 12])
@pytest.mark.parametrize("direction", DIRECTIONS)
def test_a_glider_at_every_distance_from_a_change_at_the_speed_of_light(direction, epoch):
    assert agrees(beside_lines(direction), epoch)


def test_the_tree_is_right_about_these_scenes():
    start = by_tree(beside_lines((1, 1)) + [(x, y - 200) for x, y in pairs((1, 1), (-1, 1))[:1280]])
    box = start.bbox
    oracle = DenseLife(start.to_array(), "B3/S23", x=box.x, y=box.y)
    oracle.advance(GENERATIONS)
    assert start.advance(GENERATIONS) == Pattern.from_array(oracle.array, x=oracle.x, y=oracle.y)


# Head-on lanes are diagonal, so there a distance of 5 both ways has one to spare.
@pytest.mark.parametrize(("second", "less"), [((1, 1), 1), ((-1, 1), 1), ((1, -1), 1), ((-1, -1), 2)])
def test_gliders_could_not_be_let_any_nearer_to_each_other(monkeypatch, second, less):
    monkeypatch.setattr(epochs, "NEAR", epochs.NEAR - less)
    assert not agrees(pairs((1, 1), second), 4)


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_nor_any_nearer_to_a_source(monkeypatch, direction):
    monkeypatch.setattr(epochs, "CLEARANCE", epochs.CLEARANCE - 1)
    assert not agrees(beside_lines(direction), 4)
