"""A pattern as a picture file, still or moving."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hashlife._support.cancelling import stop_if_set
from hashlife._support.destination import PathOrFile, checked_destination
from hashlife._support.errors import ArgumentError
from hashlife._support.rect import Rect, as_rect
from hashlife.engine import checked_generations
from hashlife.export._animation import DEFAULT_FPS, Motion, encode_animation
from hashlife.pattern import Pattern
from hashlife.picture import Theme
from hashlife.picture._theme import as_theme
from hashlife.picture.images._look import Look

if TYPE_CHECKING:
    import threading


PICTURE_FORMATS = ("png", "svg", "gif")


def render(
    pattern: Pattern,
    path: PathOrFile,
    *,
    format: str | None = None,
    generations: int = 0,
    region: Rect | tuple[int, int, int, int] | None = None,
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

    `path` may instead be a file object, which is left open. `format` is "png", "svg" or "gif", and is needed
    if no suffix gives it.

    The picture shows `region`, a Rect or (x, y, width, height), and by default every cell. It has no side
    over `size` pixels (640), and where cells are smaller than pixels it is shaded by density. `cell_size`
    fixes the pixels to a cell instead.

    A GIF has `frames` frames (60), `step` generations apart. With `doubling` they are 0, 1, 2, 4, ... steps
    from the first (16 of them), and the view widens to fit each. With `follow`, the view keeps pace with a
    spaceship or stays on an oscillator, and there are by default just enough frames to loop without a jump.

    `progress` and `cancel` are as for `Pattern.advance`.
    """
    generations = checked_generations(generations)
    destination = checked_destination(path, format, PICTURE_FORMATS)
    image_format = destination.format
    look = Look(
        image_format, None if region is None else as_rect(region), size, cell_size, as_theme(theme), grid
    )
    motion = Motion(frames, step, doubling, follow, fps)
    if image_format == "gif":
        look.check(motion.frames or (1 if follow else motion.default_frames))
        data = encode_animation(pattern, generations, look, motion, progress, cancel)
    elif motion != Motion():
        raise ArgumentError("only a .gif can move: frames, step, doubling, follow and fps need one")
    else:
        look.check(1)
        data = _encode_still(pattern.advance(generations, progress=progress, cancel=cancel), look)
    stop_if_set(cancel)
    destination.write(data)


def _encode_still(pattern: Pattern, look: Look) -> bytes:
    layout = look.layout([pattern], 1)
    if look.image_format == "svg":
        from hashlife.picture.images._svg import encode_svg

        return encode_svg(pattern, layout, look.theme, grid=look.grid)
    from hashlife.picture.images._bitmap import draw, encode_png

    return encode_png(draw(pattern, layout, look.theme, grid=look.grid), pattern)
