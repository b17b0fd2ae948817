"""A pattern as lines of plain ASCII."""

import operator

from hashlife._support.errors import ArgumentError
from hashlife.picture._drawable import Drawable, block_values
from hashlife.picture._raster import covering_blocks
from hashlife.rules import Rule, has_marks, transition_of

_CELLS = b"." + b"O" * 255
_MARKED_CELLS = b".O" + b"-O" * 127
_NUMBERED_CELLS = b".123456789abcdefghijklmnopqrstuvwxyz".ljust(256, b"#")
_DENSITIES = b"." + b"o" * 63 + b"O" * 128 + b"@" * 64


def text_picture(pattern: Drawable, *, columns: int = 78, rows: int = 36) -> str:
    """The whole pattern as text of at most `columns` by `rows` characters. An empty pattern gives no text.

    A dead cell is `.` and a live one is `O`. If the cells do not fit, each character stands for a square
    block of them: `.` if it is empty, and then `o`, `O` and `@` as it fills.

    Under History or Super, a cell that is dead but marked is `-`. Under any other rule of many states that
    has its own colours, a cell shows its state: `1` to `9`, then `a` to `z`, and beyond those `#`.

    Raises `ArgumentError` for fewer than 2 columns or rows.
    """
    columns, rows = operator.index(columns), operator.index(rows)
    # A pattern that straddles the origin covers two blocks each way at every scale.
    if columns < 2 or rows < 2:
        raise ArgumentError("a text picture needs at least 2 columns and 2 rows")
    box = pattern.bbox
    if box is None:
        return ""
    scale_log2 = max((box.width - 1) // columns, (box.height - 1) // rows).bit_length()
    x, y, width, height = covering_blocks(box, scale_log2)
    while width > columns or height > rows:
        scale_log2 += 1
        x, y, width, height = covering_blocks(box, scale_log2)
    blocks = block_values(pattern, x, y, width, height, scale_log2)
    text = blocks.translate(_DENSITIES if scale_log2 else _characters(pattern.rule)).decode()
    return "\n".join(text[start : start + width] for start in range(0, len(text), width))


def _characters(rule: Rule) -> bytes:
    """The character for each state."""
    if has_marks(rule):
        return _MARKED_CELLS
    return _NUMBERED_CELLS if transition_of(rule).colors and rule.states > 2 else _CELLS
