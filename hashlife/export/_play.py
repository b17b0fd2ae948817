"""A pattern that moves inside a notebook."""

import math
import threading
from collections.abc import Callable, Iterator
from time import monotonic

import attrs

from hashlife._support.errors import LimitError
from hashlife._support.limits import MAX_PLAY_BYTES
from hashlife._support.progress import part_of
from hashlife._support.rect import Rect, as_rect
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import brought_near
from hashlife.engine import checked_generations
from hashlife.export._animation import DEFAULT_FPS, Motion, images_of, velocity_of
from hashlife.export._showing import Showing, region_of_ash, showing_of
from hashlife.notebook._animation import Animation
from hashlife.pattern import Pattern
from hashlife.picture._theme import Theme, as_theme
from hashlife.picture.images._gif import Piece, gif_pieces
from hashlife.picture.images._look import Look
from hashlife.runs._sampling import advanced_by_each
from hashlife.runs._velocity import Velocity

# Unless a number of frames is asked for, they stop at so many bytes, or after so long stepping or drawing.
_AMPLE_BYTES, _AMPLE_SECONDS = 2**21, 4


def play(
    pattern: Pattern,
    *,
    generations: int = 0,
    region: Rect | tuple[int, int, int, int] | None = None,
    size: int | None = None,
    cell_size: int | None = None,
    theme: Theme | str = "dark",
    grid: bool = True,
    frames: int | None = None,
    step: int | None = None,
    doubling: bool = False,
    follow: bool | None = None,
    fps: float = DEFAULT_FPS,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> Animation:
    """An animation of a pattern, which shows itself if it ends a notebook's cell or is given to `display`.

    It starts `generations` later. The options are those of `render`, but the defaults suit the pattern. An
    oscillator or spaceship goes through one loop, and the view follows it unless `follow` is False or there
    is a `region`. A gun or puffer runs for four periods, and a pattern that dies or settles runs until it has
    done so. That takes at most 240 frames, and fewer if they would be slow or large.

    Raises `ArgumentError` as `render` does, and `LimitError` if the `frames` that you ask for take more than
    16 MiB.
    """
    generations = checked_generations(generations)
    look = Look("gif", None if region is None else as_rect(region), size, cell_size, as_theme(theme), grid)
    motion = Motion(frames, 1 if step is None else step, doubling, bool(follow), fps)
    look.check(motion.frames or 1)
    starting, identifying, stepping, drawing = (part_of(progress, stage, 1, 4) for stage in range(4))
    start, (right, down) = brought_near(pattern.advance(generations, progress=starting, cancel=cancel))
    if box := look.region:
        look = attrs.evolve(look, region=Rect(box.x - right, box.y - down, box.width, box.height))

    if doubling or (frames and region and not follow):  # nothing is left to choose
        showing = Showing()
    elif follow:
        velocity = velocity_of(start, identifying, cancel)
        showing = Showing(velocity.period, velocity)
    else:
        showing = showing_of(start, identifying, cancel)
        is_held = follow is not None or region is not None or start.rule.grid is not None
        if is_held and showing.velocity and (showing.velocity.dx or showing.velocity.dy):
            showing = Showing()
    if step is None and frames is None:
        motion = attrs.evolve(motion, step=showing.step())
    offsets = motion.offsets(
        motion.frames or (motion.default_frames if doubling else showing.frames(motion.step))
    )

    velocity, effort, patterns = showing.velocity or Velocity(), Effort(None, cancel), [start]
    with effort.at_most(_AMPLE_SECONDS if frames is None else math.inf):
        for offset, later in zip(
            offsets[1:], advanced_by_each(start, offsets[1:], stepping, effort), strict=True
        ):
            patterns.append(velocity.undone(later, offset))
    if showing.settles and region is None:
        look = attrs.evolve(look, region=region_of_ash(patterns, look.side, cancel))

    images = images_of(patterns, look, motion, velocity, drawing, cancel)
    pieces = _kept(gif_pieces(images, fps), may_stop=frames is None)
    if progress is not None:
        progress(1.0)
    shown = patterns[: sum(piece.images for piece in pieces)]
    return Animation(pieces, [each.generation for each in shown], fps, [pattern.name, str(pattern.rule)])


def _kept(pieces: Iterator[Piece], *, may_stop: bool) -> list[Piece]:
    """All the pieces of a GIF, or if it may stop early, as many as are ample."""
    kept, size, deadline = [], 0, monotonic() + _AMPLE_SECONDS
    for piece in pieces:
        kept.append(piece)
        size += len(piece.data)
        if size > MAX_PLAY_BYTES:
            raise LimitError(
                f"an animation in a notebook takes at most {MAX_PLAY_BYTES >> 20} MiB: "
                "ask for fewer frames or a smaller size, or render it to a file"
            )
        if may_stop and piece.images and (size > _AMPLE_BYTES or monotonic() > deadline):
            break
    return kept
