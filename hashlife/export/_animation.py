"""A GIF: which generations it shows, and how its view follows or fits them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import attrs

from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.limits import MAX_FRAMES
from hashlife._support.numbers import abbreviated, as_int
from hashlife._support.progress import Progress, part_of
from hashlife.engine import checked_generations
from hashlife.pattern import Pattern
from hashlife.picture.images._look import Look
from hashlife.runs._sampling import advanced_by_each
from hashlife.runs._velocity import Velocity

if TYPE_CHECKING:
    import threading

    from PIL.Image import Image

DEFAULT_FPS = 10

_DEFAULT_FRAMES = 60
_DEFAULT_DOUBLING_FRAMES = 16
_SLOWEST_FPS, _FASTEST_FPS = 0.01, 50  # browsers slow a faster GIF right down


@attrs.frozen
class Motion:
    """Which generations a GIF shows."""

    frames: int | None = attrs.field(default=None, converter=attrs.converters.optional(as_int))
    step: int = attrs.field(default=1, converter=as_int)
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
        checked_generations(self.offsets(self.frames or self.default_frames)[-1])

    @property
    def default_frames(self) -> int:
        return _DEFAULT_DOUBLING_FRAMES if self.doubling else _DEFAULT_FRAMES

    def offsets(self, frames: int) -> list[int]:
        return [self.step * ((1 << index) // 2 if self.doubling else index) for index in range(frames)]


def encode_animation(
    pattern: Pattern,
    generations: int,
    look: Look,
    motion: Motion,
    progress: Progress,
    cancel: threading.Event | None,
) -> bytes:
    """The GIF of a pattern, from so many generations later."""
    from hashlife.picture.images._gif import encode_gif

    starting, identifying, stepping, drawing = (part_of(progress, stage, 1, 4) for stage in range(4))
    start = pattern.advance(generations, progress=starting, cancel=cancel)
    velocity, count = Velocity(), motion.frames or motion.default_frames
    if motion.follow:
        velocity = velocity_of(start, identifying, cancel)
        count = motion.frames or _frames_in_a_loop(velocity.period, motion.step)
        look.check(count)
    offsets = motion.offsets(count)
    later = advanced_by_each(start, offsets, stepping, cancel)
    patterns = list(map(velocity.undone, later, offsets))
    return encode_gif(images_of(patterns, look, motion, velocity, drawing, cancel), motion.fps)


def images_of(
    patterns: Sequence[Pattern],
    look: Look,
    motion: Motion,
    velocity: Velocity,
    progress: Progress,
    cancel: threading.Event | None,
) -> Iterator[Image]:
    """The picture of each frame's pattern, from which the velocity has been undone."""
    from hashlife.picture.images._bitmap import centred, draw

    count = len(patterns)
    zooms = motion.doubling and look.region is None and look.cell_size is None
    shared = None if zooms else look.layout(patterns, count)
    for done, (pattern, offset) in enumerate(zip(patterns, motion.offsets(count), strict=True), start=1):
        stop_if_set(cancel)
        layout = shared or look.layout([pattern], count)
        pan = velocity.pan(offset, layout.block_pixels)
        image = draw(pattern, layout, look.theme, grid=look.grid and not zooms, pan=pan)
        yield centred(image, look.side) if zooms else image
        if progress is not None:
            progress(done / count)


def velocity_of(pattern: Pattern, progress: Progress, cancel: threading.Event | None) -> Velocity:
    from hashlife.analysis._states import reduced
    from hashlife.analysis.identify._identification import RECURRING_KINDS
    from hashlife.analysis.identify._identify import identify

    found = identify(reduced(pattern), traits=False, progress=progress, cancel=cancel)
    if found.kind not in RECURRING_KINDS or found.period is None:
        raise ArgumentError(
            f"only a spaceship or an oscillator can be followed, and this pattern's kind is '{found.kind}'"
        )
    dx, dy = found.displacement or (0, 0)
    return Velocity(dx, dy, found.period)


def _frames_in_a_loop(period: int, step: int) -> int:
    frames = period // math.gcd(period, step)
    if frames > MAX_FRAMES:
        raise LimitError(
            f"a loop of period {abbreviated(period)} takes more than {MAX_FRAMES:,} frames at this step: "
            "choose a step that divides the period, or a number of frames"
        )
    return frames
