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
    """Draw a pattern, as it is `generations` later, in a .png, .svg or .gif file.

    `path` is a file to replace atomically, or a file object, which is left open. `format` is "png", "svg" or
    "gif", and is needed only if no suffix gives it.

    These options choose what is shown:

    - `region` is a `Rect` or (x, y, width, height). By default every cell is shown.
    - `size` is the most pixels on a side, by default 640. Where cells are smaller than pixels, they are
      shaded by density.
    - `cell_size` is the pixels on the side of a cell. Give it or `size`, but not both.
    - `theme` is "dark", "light" or a `hashlife.picture.Theme`.
    - `grid` draws lines between the cells, if they are large enough.

    These are only for a GIF:

    - `frames` is the number of frames, by default 60, and `step` is the generations between them.
    - `doubling` puts the frames 0, 1, 2, 4 and so on steps after the start, and widens the view to fit each.
      There are then 16 by default.
    - `follow` keeps the view on a spaceship or an oscillator. By default there are then just enough frames to
      loop without a jump.
    - `fps` is the frames in a second, from 0.01 to 50.

    `progress` and `cancel` are as for `Pattern.advance`.

    Raises `FormatError` for any other format, `FileError` if the file cannot be written, `ArgumentError` for
    options that do not go together, and `LimitError` if the picture would be too large.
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
