"""Frames as a GIF.

Pillow compresses each frame, but they are put together here. Its own `save_all` overflows when equal frames
last over eleven minutes, and takes a large frame for a decompression bomb.
"""

from collections.abc import Iterator

import attrs
import numpy as np
from PIL import GifImagePlugin, Image

_MAX_DELAY = 2**16 - 1
_TRAILER = b";"


@attrs.define
class _Frame:
    """A part of the picture to paint over what is there, and the hundredths of a second until the next."""

    image: Image.Image
    corner: tuple[int, int]
    delay: int


def encode_gif(images: Iterator[Image.Image], fps: float) -> bytes:
    """A GIF that loops for ever, of images of one size that each have 256 colours."""
    parts: list[bytes] = []
    for frame in _frames(images, delay=round(100 / float(fps))):
        is_first = not parts
        if is_first:
            parts += GifImagePlugin.getheader(frame.image, info={"loop": 0})[0]
        parts += GifImagePlugin.getdata(
            frame.image, frame.corner, duration=10 * frame.delay, include_color_table=not is_first
        )
    return b"".join([*parts, _TRAILER])


def _frames(images: Iterator[Image.Image], delay: int) -> Iterator[_Frame]:
    """What changes in each image. One that changes nothing prolongs the frame before, if it can."""
    shown = next(images)
    frame = _Frame(shown, (0, 0), delay)
    for image in images:
        change = _change(shown, image, delay)
        if change is None and frame.delay + delay <= _MAX_DELAY:
            frame.delay += delay
        else:
            yield frame
            frame = change or _Frame(image.crop((0, 0, 1, 1)), (0, 0), delay)
        shown = image
    yield frame


def _change(before: Image.Image, after: Image.Image, delay: int) -> _Frame | None:
    """The frame that turns one image into the other, or None if they are equal."""
    palette = after.getpalette() or []
    if before.getpalette() != palette:
        return _Frame(after, (0, 0), delay)
    pixels = np.asarray(after)
    differs = pixels != np.asarray(before)
    rows, columns = np.flatnonzero(differs.any(axis=1)), np.flatnonzero(differs.any(axis=0))
    if not rows.size:
        return None
    part = Image.fromarray(pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].copy())
    part.putpalette(palette)
    return _Frame(part, (int(columns[0]), int(rows[0])), delay)
