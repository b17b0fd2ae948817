"""Frames as a GIF.

Pillow compresses each frame, but they are put together here. Its own `save_all` overflows when equal frames
last over eleven minutes, and takes a large frame for a decompression bomb.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import attrs
import numpy as np
from PIL import GifImagePlugin, Image

_MAX_DELAY = 2**16 - 1
_TRAILER = b";"


class Piece(NamedTuple):
    """The header of a GIF or one of its frames, and how many equal images that stands for."""

    data: bytes
    images: int


@attrs.define
class _Frame:
    """A part of the picture to paint over what is there, and how many equal images it lasts for."""

    image: Image.Image
    corner: tuple[int, int] = (0, 0)
    images: int = 1


def encode_gif(images: Iterator[Image.Image], fps: float) -> bytes:
    """A GIF that loops for ever, of images of one size that each have 256 colours."""
    return joined(gif_pieces(images, fps))


def gif_pieces(images: Iterator[Image.Image], fps: float) -> Iterator[Piece]:
    """The header of that GIF, and then each frame."""
    delay, header_palette = round(100 / float(fps)), None
    for frame in _frames(images, most_images=_MAX_DELAY // delay):
        palette = frame.image.getpalette()
        if header_palette is None:
            header_palette = palette
            yield Piece(b"".join(GifImagePlugin.getheader(frame.image, info={"loop": 0})[0]), 0)
        parts = GifImagePlugin.getdata(
            frame.image,
            frame.corner,
            duration=10 * delay * frame.images,
            include_color_table=palette != header_palette,
        )
        yield Piece(b"".join(parts), frame.images)


def joined(pieces: Iterable[Piece]) -> bytes:
    """The GIF of a header and the frames that follow it, which may stop early."""
    return b"".join([*(piece.data for piece in pieces), _TRAILER])


def _frames(images: Iterator[Image.Image], most_images: int) -> Iterator[_Frame]:
    """What changes in each image. One that changes nothing prolongs the frame before, if it can."""
    shown = next(images)
    frame = _Frame(shown)
    for image in images:
        change = _change(shown, image)
        if change is None and frame.images < most_images:
            frame.images += 1
        else:
            yield frame
            frame = change or _Frame(image.crop((0, 0, 1, 1)))
        shown = image
    yield frame


def _change(before: Image.Image, after: Image.Image) -> _Frame | None:
    """The frame that turns one image into the other, or None if they are equal."""
    palette = after.getpalette() or []
    if before.getpalette() != palette:
        return _Frame(after)
    pixels = np.asarray(after)
    differs = pixels != np.asarray(before)
    rows, columns = np.flatnonzero(differs.any(axis=1)), np.flatnonzero(differs.any(axis=0))
    if not rows.size:
        return None
    part = Image.fromarray(pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].copy())
    part.putpalette(palette)
    return _Frame(part, (int(columns[0]), int(rows[0])))
