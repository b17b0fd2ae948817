"""Pictures made of pixels: PNG, and the frames of a GIF."""

import io

import attrs
import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from hashlife._support.rect import Rect
from hashlife._support.text import printable
from hashlife.picture._drawable import Drawable
from hashlife.picture._theme import Theme
from hashlife.picture.images._layout import Layout

_GRID_INDEX = 255


def draw(
    pattern: Drawable, layout: Layout, theme: Theme, *, grid: bool, pan: tuple[int, int] = (0, 0)
) -> Image.Image:
    """The picture of a pattern.

    `pan` moves the view right and down by so many pixels, fewer than a cell has.
    """
    width, height = layout.pixels
    if any(pan):
        region = layout.region
        layout = attrs.evolve(layout, region=Rect(region.x, region.y, region.width + 1, region.height + 1))
    raster = layout.raster(pattern)
    palette, side = theme.palette(raster), layout.block_pixels
    pixels = raster.values.repeat(side, axis=1).repeat(side, axis=0)
    if grid and layout.has_room_for_grid:
        # A rule with 256 states leaves no colour over, so its lines take the background's.
        line = _GRID_INDEX if raster.states <= _GRID_INDEX else 0
        if line:
            palette[line] = theme.for_rule(pattern.rule).grid
        pixels[::side] = pixels[:, ::side] = line
    left, top = pan
    image = Image.fromarray(np.ascontiguousarray(pixels[top : top + height, left : left + width]))
    image.putpalette(palette.tobytes())
    return image


def centred(image: Image.Image, side: int) -> Image.Image:
    """The image in the middle of a square of background."""
    # Cropping beyond the edges would do, but Pillow takes a large crop for a decompression bomb.
    square = Image.new("P", (side, side))
    square.putpalette(image.getpalette() or [])
    square.paste(image, ((side - image.width + 1) // 2, (side - image.height + 1) // 2))
    return square


def encode_png(image: Image.Image, pattern: Drawable) -> bytes:
    """The image as a PNG file, with the pattern's name and author in it."""
    notes = PngInfo()
    for key, text in {"Title": pattern.name, "Author": pattern.author}.items():
        if text:
            notes.add_text(key, printable(text))
    stream = io.BytesIO()
    image.save(stream, "PNG", pnginfo=notes)
    return stream.getvalue()
