"""A pattern as a picture file, still or moving."""

from __future__ import annotations

import math
import operator
import os
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import attrs

from hashlife._support.atomic import write_atomically
from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.files import as_theme, writable_format
from hashlife._support.limits import MAX_ANIMATION_PIXELS, MAX_FRAMES, MAX_PICTURE_SIDE, MAX_SVG_SIDE
from hashlife._support.numbers import abbreviated
from hashlife._support.rect import Rect
from hashlife.analysis.series._spacing import Progress, advanced_by_each, share
from hashlife.pattern import Pattern, _as_step
from hashlife.picture import Theme
from hashlife.picture._layout import Layout, region_around

if TYPE_CHECKING:
    import threading

    from PIL.Image import Image

DEFAULT_SIZE = 640
DEFAULT_FPS = 10
PICTURE_FORMATS = ("png", "svg", "gif")

_DEFAULT_FRAMES = 60
_DEFAULT_DOUBLING_FRAMES = 16
_LEAST_SIZE = 16
_SLOWEST_FPS, _FASTEST_FPS = 0.01, 50  # browsers slow a faster GIF right down


def render(
    pattern: Pattern,
    path: str | os.PathLike[str],
    *,
    generations: int = 0,
    region: Rect | None = None,
    size: int | None = None,
    cell_size: int | None = None,
    theme: Theme | str = "dark",
    grid: bool = True,
    frames: int | None = None,
    step: int = 1,
    doubling: bool = False,
    follow: bool = False,
    fps: float = DEFAULT_FPS,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> None:
    """Draw the pattern, `generations` later, in a .png, .svg or .gif file. The file is replaced atomically.

    The picture shows `region`, by default every cell. It has no side over `size` pixels (640), and where
    cells are smaller than pixels it is shaded by density. `cell_size` fixes the pixels to a cell instead.

    A GIF has `frames` frames (60), `step` generations apart. With `doubling` they are 0, 1, 2, 4, ... steps
    from the first (16 of them), and the view widens to fit each. With `follow`, the view keeps pace with a
    spaceship or stays on an oscillator, and there are by default just enough frames to loop without a jump.

    `progress` and `cancel` are as for `Pattern.advance`.
    """
    path, generations = os.fspath(path), _as_step(generations)
    image_format = writable_format(path, PICTURE_FORMATS)
    look = _Look(image_format, region, size, cell_size, as_theme(theme), grid)
    motion = _Motion(frames, step, doubling, follow, fps)
    if image_format == "gif":
        look.check(motion.frames or (1 if follow else motion.default_frames))
        data = _animation(pattern, generations, look, motion, progress, cancel)
    elif motion != _Motion():
        raise ArgumentError("only a .gif can move: frames, step, doubling, follow and fps need one")
    else:
        look.check(1)
        data = _still(pattern.advance(generations, progress=progress, cancel=cancel), look)
    stop_if_set(cancel)
    write_atomically(path, data)


@attrs.frozen
class _Look:
    """What each frame shows, and how."""

    image_format: str
    region: Rect | None
    size: int | None = attrs.field(converter=attrs.converters.optional(operator.index))
    cell_size: int | None = attrs.field(converter=attrs.converters.optional(operator.index))
    theme: Theme
    grid: bool

    def __attrs_post_init__(self) -> None:
        if self.size is not None and self.cell_size is not None:
            raise ArgumentError("give a size or a cell size, not both")
        if self.size is not None and self.size < _LEAST_SIZE:
            raise ArgumentError(f"the size must be at least {_LEAST_SIZE} pixels")
        if self.cell_size is not None and self.cell_size < 1:
            raise ArgumentError("the cell size must be at least 1 pixel")
        if not isinstance(self.region, Rect | None):
            raise ArgumentError("the region must be a Rect, such as hashlife.Rect(-50, -50, 100, 100)")
        if self.region is not None and not (self.region.width and self.region.height):
            raise ArgumentError("the region must be at least 1 cell wide and high")

    @property
    def side(self) -> int:
        return self.size or DEFAULT_SIZE

    def check(self, frames: int) -> None:
        """Refuse whatever is known to be too large before there are cells to look at."""
        if self.region is not None:
            self.layout([], frames)
        elif self.cell_size is not None:
            self._check_size(self.cell_size, self.cell_size, 1, frames)
        else:
            self._check_size(self.side, self.side, self.side, frames)

    def layout(self, patterns: Sequence[Pattern], frames: int) -> Layout:
        region = self.region or region_around(patterns, self.side)
        if self.cell_size is None:
            layout = Layout.fitting(region, self.side)
        else:
            layout = Layout(region=region, block_pixels=self.cell_size)
        self._check_size(*layout.pixels, max(layout.blocks), frames)
        return layout

    def _check_size(self, width: int, height: int, blocks_across: int, frames: int) -> None:
        asked = f"{abbreviated(width)} by {abbreviated(height)} pixels"
        if max(width, height) > MAX_PICTURE_SIDE:
            raise LimitError(f"a picture of {asked} is beyond the limit of {MAX_PICTURE_SIDE:,} on a side")
        if self.image_format == "svg" and blocks_across > MAX_SVG_SIDE:
            raise LimitError(f"an SVG is at most {MAX_SVG_SIDE:,} cells or blocks across: use a PNG")
        if width * height * frames > MAX_ANIMATION_PIXELS:
            raise LimitError(
                f"{frames:,} frames of {asked} are beyond the limit of {MAX_ANIMATION_PIXELS:,} pixels in all"
            )


@attrs.frozen
class _Motion:
    """Which generations a GIF shows."""

    frames: int | None = attrs.field(default=None, converter=attrs.converters.optional(operator.index))
    step: int = attrs.field(default=1, converter=operator.index)
    doubling: bool = False
    follow: bool = False
    fps: float = DEFAULT_FPS

    def __attrs_post_init__(self) -> None:
        if self.frames is not None and self.frames < 1:
            raise ArgumentError("a GIF needs at least 1 frame")
        if self.frames is not None and self.frames > MAX_FRAMES:
            raise LimitError(f"a GIF has at most {MAX_FRAMES:,} frames")
        if self.step < 1:
            raise ArgumentError("the step must be at least 1 generation")
        if self.doubling and self.follow:
            raise ArgumentError("a GIF can follow a spaceship or double its step, but not both")
        if not _SLOWEST_FPS <= self.fps <= _FASTEST_FPS:
            raise ArgumentError(f"a GIF plays at {_SLOWEST_FPS} to {_FASTEST_FPS} frames a second")
        _as_step(self.offsets(self.frames or self.default_frames)[-1])

    @property
    def default_frames(self) -> int:
        return _DEFAULT_DOUBLING_FRAMES if self.doubling else _DEFAULT_FRAMES

    def offsets(self, frames: int) -> list[int]:
        return [self.step * ((1 << index) // 2 if self.doubling else index) for index in range(frames)]


class _Velocity(NamedTuple):
    dx: int = 0
    dy: int = 0
    period: int = 1

    def undone(self, pattern: Pattern, generations: int) -> Pattern:
        """Moved back by the whole cells that it has covered in that time."""
        dx, dy = self.dx * generations // self.period, self.dy * generations // self.period
        return pattern.shift(-dx, -dy) if dx or dy else pattern

    def pan(self, generations: int, cell_size: int) -> tuple[int, int]:
        """The fraction of a cell that `undone` leaves, in pixels."""
        x, y = (d * generations % self.period * cell_size // self.period for d in (self.dx, self.dy))
        return x, y


def _still(pattern: Pattern, look: _Look) -> bytes:
    layout = look.layout([pattern], 1)
    if look.image_format == "svg":
        from hashlife.export._svg import encode_svg

        return encode_svg(pattern, layout, look.theme, grid=look.grid)
    from hashlife.picture._bitmap import draw, encode_png

    return encode_png(draw(pattern, layout, look.theme, grid=look.grid), pattern)


def _animation(
    pattern: Pattern,
    generations: int,
    look: _Look,
    motion: _Motion,
    progress: Progress,
    cancel: threading.Event | None,
) -> bytes:
    from hashlife.picture._bitmap import centred, draw, encode_gif

    starting, identifying, stepping, drawing = (share(progress, stage, 4) for stage in range(4))
    start = pattern.advance(generations, progress=starting, cancel=cancel)
    velocity, count = _Velocity(), motion.frames or motion.default_frames
    if motion.follow:
        velocity = _velocity_of(start, identifying, cancel)
        count = motion.frames or _frames_in_a_loop(velocity.period, motion.step)
        look.check(count)
    offsets = motion.offsets(count)
    later = advanced_by_each(start, offsets, stepping, cancel)
    patterns = list(map(velocity.undone, later, offsets))
    zooms = motion.doubling and look.region is None and look.cell_size is None
    shared = None if zooms else look.layout(patterns, count)

    def images() -> Iterator[Image]:
        for done, (pattern, offset) in enumerate(zip(patterns, offsets, strict=True), start=1):
            stop_if_set(cancel)
            layout = shared or look.layout([pattern], count)
            pan = velocity.pan(offset, layout.block_pixels)
            image = draw(pattern, layout, look.theme, grid=look.grid and not zooms, pan=pan)
            yield centred(image, look.side) if zooms else image
            if drawing is not None:
                drawing(done / count)

    return encode_gif(images(), motion.fps)


def _velocity_of(pattern: Pattern, progress: Progress, cancel: threading.Event | None) -> _Velocity:
    from hashlife.analysis.identify._identify import identify

    found = identify(pattern, progress=progress, cancel=cancel)
    if found.kind not in ("spaceship", "oscillator", "still life") or found.period is None:
        raise ArgumentError(
            f"only a spaceship or an oscillator can be followed, and this pattern's kind is '{found.kind}'"
        )
    dx, dy = found.displacement or (0, 0)
    return _Velocity(dx, dy, found.period)


def _frames_in_a_loop(period: int, step: int) -> int:
    frames = period // math.gcd(period, step)
    if frames > MAX_FRAMES:
        raise LimitError(
            f"a loop of period {abbreviated(period)} takes more than {MAX_FRAMES:,} frames at this step: "
            "choose a step that divides the period, or a number of frames"
        )
    return frames
