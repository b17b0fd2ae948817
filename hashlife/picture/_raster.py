"""A rectangle of the plane as one byte for each square block of cells."""

from __future__ import annotations

import functools
import math
import operator
from typing import TYPE_CHECKING

import attrs

from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.limits import MAX_RASTER_PIXELS
from hashlife._support.numbers import to_decimal
from hashlife._support.pickling import accepts_older_pickles
from hashlife._support.rect import Rect, as_rect
from hashlife.picture._drawable import Drawable, block_states, block_values
from hashlife.rules import Rule, transition_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

FAINTEST_SHADE = 128
"""The shade of the emptiest block that holds a live cell. Lower shades are only ever glow."""

_GLOW_SHADE = 56
_GLOW_VALUE = 255  # where values are tints

# Most of Life happens below a density of one tenth, so a logarithm spends the shades there.
_SHADES = b"\0" + bytes(
    round(FAINTEST_SHADE + (255 - FAINTEST_SHADE) * math.log(density, 255)) for density in range(1, 256)
)


@accepts_older_pickles
@attrs.frozen(eq=False, kw_only=True)
class Raster:
    """A picture of part of a pattern, with one byte for each square block of cells. `rasterize` makes it."""

    x: int = attrs.field(repr=to_decimal)
    """The x of the top-left cell of the first block."""
    y: int = attrs.field(repr=to_decimal)
    """The y of that cell."""
    scale_log2: int
    """Each block is 2 to this power cells across, so at 0 a block is one cell."""
    values: NDArray[np.uint8]
    """The byte of each block, by row and column. `Theme.palette` turns these into colours.

    At scale 0 it is the cell's state. At any other scale it is a shade: 0 for an empty block, 128 for the
    sparsest and 255 for a full one, with glow below 128. Under a rule with colours of its own, it is instead
    a code for both a shade and one of the block's states, still with 0 for an empty block.
    """
    states: int = 2
    """The number of states that the pattern's rule has."""
    rule: Rule | None = attrs.field(default=None, repr=False)
    """The pattern's rule, which may have colours of its own."""


def rasterize(
    pattern: Drawable, rect: Rect | tuple[int, int, int, int], *, scale_log2: int = 0, glow: bool = False
) -> Raster:
    """The picture of `rect`, which is a `Rect` or (x, y, width, height), with a byte for each block of cells.

    A block is 2 to the power `scale_log2` cells across. Blocks lie on a fixed grid, so the raster may begin
    before `rect` and end after it.

    With `glow`, the empty blocks round a nearly empty one get a faint shade if nothing else is within 16
    blocks. That makes a lone glider easy to spot when zoomed out, and fills no gap in a pattern.

    Raises `ArgumentError` for a negative scale, and `LimitError` if there would be too many blocks.
    """
    import numpy as np

    from hashlife.picture._glow import glowing_blocks

    scale_log2 = operator.index(scale_log2)
    if scale_log2 < 0:
        raise ArgumentError("a block cannot be smaller than a cell: scale_log2 must be 0 or more")
    x, y, columns, rows = covering_blocks(as_rect(rect), scale_log2)
    if columns * rows > MAX_RASTER_PIXELS:
        raise LimitError(f"a picture has at most {MAX_RASTER_PIXELS:,} pixels: choose a larger scale")
    rule, blocks = pattern.rule, (x, y, columns, rows, scale_log2)

    def as_array(data: bytearray) -> NDArray[np.uint8]:
        return np.frombuffer(data, np.uint8).reshape(rows, columns)

    def read_square(row: int, column: int, side: int) -> bytearray:
        left, top = x + (column << scale_log2), y + (row << scale_log2)
        return block_values(pattern, left, top, side, side, scale_log2)

    data = block_values(pattern, *blocks) if columns and rows else bytearray()
    if not (scale_log2 and data):
        values = as_array(data)
    elif transition_of(rule).colors:
        first_tints, fadings = _tint_codes(rule.states)
        values = as_array(block_states(pattern, *blocks).translate(first_tints))
        values += as_array(data.translate(fadings))
        if glow and rule.states <= _GLOW_VALUE:
            values[glowing_blocks(as_array(data), read_square)] = _GLOW_VALUE
    else:
        values = as_array(data.translate(_SHADES))
        if glow:
            values[glowing_blocks(as_array(data), read_square)] = _GLOW_SHADE
    return Raster(x=x, y=y, scale_log2=scale_log2, values=values, states=rule.states, rule=rule)


def tint_count(states: int) -> int:
    """How many values each state but 0 has in a zoomed-out raster, under a rule with colours of its own.

    They are its *tints*, from that of a full block to that of the sparsest. State 1's come first, from the
    value 1. Any values that are left over are glow.
    """
    return max(1, (_GLOW_VALUE - 1) // (states - 1))


@functools.cache
def _tint_codes(states: int) -> tuple[bytes, bytes]:
    """The first tint of each state, and how many tints further on each density is."""
    count = tint_count(states)
    first_tints = bytes(range(1, 1 + (states - 1) * count, count))
    fadings = bytes(round((count - 1) * (1 - math.sqrt(density / 255))) for density in range(1, 256))
    return b"\0" + first_tints.ljust(255, b"\0"), b"\0" + fadings


def covering_blocks(rect: Rect, scale_log2: int) -> tuple[int, int, int, int]:
    """The first cell (x, y), the columns and the rows of the fewest blocks that cover `rect`."""
    # Blocks are nodes of the tree, whose quarters meet at the top-left corner of the cell (0, 1).
    x = rect.x >> scale_log2 << scale_log2
    y = ((rect.y - 1) >> scale_log2 << scale_log2) + 1
    if not (rect.width and rect.height):
        return x, y, 0, 0
    columns = ((rect.x + rect.width - 1 - x) >> scale_log2) + 1
    rows = ((rect.y + rect.height - 1 - y) >> scale_log2) + 1
    return x, y, columns, rows
