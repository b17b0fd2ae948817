"""Small pictures of patterns, which move if they recur and that is cheap."""

import attrs

from hashlife._support.rect import Rect
from hashlife.notebook._html import Picture
from hashlife.pattern import Pattern
from hashlife.picture._theme import Theme
from hashlife.picture.images._bitmap import centred, draw, encode_png
from hashlife.picture.images._gif import encode_gif
from hashlife.picture.images._layout import Layout, region_around
from hashlife.runs._sampling import advanced_by_each
from hashlife.runs._velocity import Velocity

_PORTRAIT_SIZE, _LARGEST_PORTRAIT_CELL = 208, 16
_ICON_SIZE, _LARGEST_ICON_CELL = 56, 7
_MAX_PERIOD = 120
_MAX_CELLS = 2**16  # in all phases together
_MAX_COORDINATE_BITS = 128  # every step pays for each bit of the distance from the origin
_SLOW_FPS, _FAST_FPS = 3, 10


def portrait(pattern: Pattern, period: int | None = None) -> Picture:
    """The picture that stands beside a result's facts."""
    phases, velocity = _loop(pattern, period)
    layout = _layout(phases, _PORTRAIT_SIZE, _LARGEST_PORTRAIT_CELL)
    return Picture(_encoded(phases, velocity, layout, None), pattern.name or "the pattern")


def icon(pattern: Pattern, period: int | None, description: str) -> Picture:
    """A square picture for a row of a table. Small objects all have cells of one size."""
    phases, velocity = _loop(pattern, period)
    layout = _layout(phases, _ICON_SIZE, _LARGEST_ICON_CELL)
    if layout.has_room_for_grid:  # which should fill the square
        box, side = layout.region, _ICON_SIZE // layout.block_pixels
        square = Rect(box.x - (side - box.width) // 2, box.y - (side - box.height) // 2, side, side)
        layout = attrs.evolve(layout, region=square)
    return Picture(_encoded(phases, velocity, layout, _ICON_SIZE), description)


def _layout(phases: list[Pattern], size: int, largest_cell: int) -> Layout:
    layout = Layout.fitting(region_around(phases, size), size)
    return attrs.evolve(layout, block_pixels=min(layout.block_pixels, largest_cell))


def _loop(pattern: Pattern, period: int | None) -> tuple[list[Pattern], Velocity]:
    """Each phase, held in place, and the velocity. If they cost too much or make no loop, only the first."""
    box, still = pattern.bbox, ([pattern], Velocity())
    if not (box and period and 1 < period <= min(_MAX_PERIOD, _MAX_CELLS // pattern.population)):
        return still
    if max(map(abs, attrs.astuple(box))).bit_length() > _MAX_COORDINATE_BITS:
        return still
    *phases, last = advanced_by_each(pattern, range(period + 1), None, None)
    end = box if pattern.rule.grid else last.bbox or box
    velocity = Velocity(end.x - box.x, end.y - box.y, period)
    if velocity.undone(last, period) != pattern:
        return still
    return list(map(velocity.undone, phases, range(period))), velocity


def _encoded(phases: list[Pattern], velocity: Velocity, layout: Layout, side: int | None) -> bytes:
    images = [
        draw(phase, layout, Theme.dark(), grid=True, pan=velocity.pan(age, layout.block_pixels))
        for age, phase in enumerate(phases)
    ]
    if side:
        images = [centred(image, side) for image in images]
    if len(images) == 1:
        return encode_png(images[0], phases[0].replace(name="", author=""))
    return encode_gif(iter(images), min(max(len(images), _SLOW_FPS), _FAST_FPS))
