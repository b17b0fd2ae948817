"""Catagolue's soups: the 256 bits of a text's SHA-256, laid out under a symmetry.

The bits fill rows, high bit first. A symmetric soup is a union of images of that 16×16 square. Many soups
are made together, because one alone costs mostly overhead.
"""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from hashlife._support.errors import ArgumentError
from hashlife._support.text import quoted

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_SIDE = 16
_FROM_DIGITS = bytes.maketrans(b"01", b"\0\1")


class SoupCells(NamedTuple):
    """Soups one after another, each in a box of this size, as a 0 or a 1 for each cell, row by row."""

    width: int
    height: int
    cells: bytes


class _Layout(NamedTuple):
    """The size of a box, and what fills each of its corners. A side of 31 makes two corners share a line.

    A corner holds one of the squares that `_square` names. It lies as it is in `se`, and is mirrored into the
    others. With no corners, the bits fill the box.
    """

    width: int
    height: int
    nw: str = ""
    ne: str = ""
    sw: str = ""
    se: str = ""


_LAYOUTS = {
    "C1": _Layout(16, 16),
    "C2_1": _Layout(31, 31, nw="plain", se="plain"),
    "C2_2": _Layout(32, 31, nw="by prefix", se="by prefix"),
    "C2_4": _Layout(32, 32, nw="plain", se="plain"),
    "C4_1": _Layout(31, 31, "plain", "transposed", "transposed", "plain"),
    "C4_4": _Layout(32, 32, "plain", "transposed", "transposed", "plain"),
    "D2_+1": _Layout(16, 31, ne="plain", se="plain"),
    "D2_+2": _Layout(16, 32, ne="plain", se="plain"),
    "D2_x": _Layout(16, 16, se="upper"),
    "D4_+1": _Layout(31, 31, "plain", "plain", "plain", "plain"),
    "D4_+2": _Layout(32, 31, "plain", "plain", "plain", "plain"),
    "D4_+4": _Layout(32, 32, "plain", "plain", "plain", "plain"),
    "D4_x1": _Layout(31, 31, "upper", "lower", "lower", "upper"),
    "D4_x4": _Layout(32, 32, "upper", "lower", "lower", "upper"),
    "D8_1": _Layout(31, 31, "upper", "upper", "upper", "upper"),
    "D8_4": _Layout(32, 32, "upper", "upper", "upper", "upper"),
    "8x32": _Layout(32, 8),
    "4x64": _Layout(64, 4),
    "2x128": _Layout(128, 2),
    "1x256": _Layout(256, 1),
}
SYMMETRIES = tuple(_LAYOUTS)


def check_soup(text: str, symmetry: str) -> None:
    """Raise ArgumentError unless the symmetry is known and the text has bytes to hash."""
    if symmetry not in SYMMETRIES:
        raise ArgumentError(
            f"there is no symmetry {quoted(str(symmetry))}: expected one of {', '.join(SYMMETRIES)}"
        )
    if not isinstance(text, str):
        raise TypeError(f"the text of a soup must be a str, not {type(text).__name__}")
    try:
        _encoded(text)
    except UnicodeEncodeError as error:
        raise ArgumentError(
            f"a soup cannot be made from {quoted(text)}: "
            f"{quoted(text[error.start])} is half of a surrogate pair, which UTF-8 cannot encode"
        ) from None


def catagolue_cells(texts: Sequence[str], symmetry: str) -> SoupCells:
    """The soups of these texts, which must pass `check_soup`."""
    layout = _LAYOUTS[symmetry]
    hashes = b"".join([hashlib.sha256(_encoded(text)).digest() for text in texts])
    cells = _in_corners(hashes, texts, layout) if layout.se else _bits(hashes)
    return SoupCells(layout.width, layout.height, cells)


def _encoded(text: str) -> bytes:
    """The text in UTF-8. Bytes of a command line that were not UTF-8 are given back as they came."""
    return text.encode(errors="surrogateescape")


def _bits(data: bytes) -> bytes:
    """A byte for each bit, high bit first. A search in C1 need not wait for NumPy to be imported."""
    digits = bin(int.from_bytes(b"\1" + data, "big"))  # the 1 keeps the leading zeros
    return digits.encode().translate(_FROM_DIGITS)[len("0b1") :]


def _in_corners(hashes: bytes, texts: Sequence[str], layout: _Layout) -> bytes:
    """The cells of the soups that have these hashes, in a layout with corners."""
    import numpy as np

    # With the soups along the last axis, each cell is one long row for NumPy, and not many short ones.
    bits = np.unpackbits(np.frombuffer(hashes, np.uint8)).reshape(len(texts), _SIDE, _SIDE)
    plain = np.ascontiguousarray(bits.transpose(1, 2, 0))
    box = np.zeros((layout.height, layout.width, len(texts)), np.uint8)
    corners = (layout.nw, -1, -1), (layout.ne, 1, -1), (layout.sw, -1, 1), (layout.se, 1, 1)
    for name, x_step, y_step in corners:
        if name:
            box[::y_step, ::x_step][-_SIDE:, -_SIDE:] |= _square(name, plain, texts)
    return box.transpose(2, 0, 1).tobytes()


def _square(name: str, plain: NDArray[np.uint8], texts: Sequence[str]) -> NDArray[np.uint8]:
    """The square of this name, by row, column and soup.

    `upper` and `lower` are one triangle of the plain square, with its image across the diagonal.
    """
    import numpy as np

    transposed = plain.swapaxes(0, 1)
    if name == "by prefix":
        keeps_plain = np.array([text.startswith("l_") for text in texts], np.uint8)
        return plain * keeps_plain | transposed * (1 - keeps_plain)
    if name in ("upper", "lower"):
        lower = np.tri(_SIDE, dtype=np.uint8)
        triangle = plain * (lower if name == "lower" else lower.T)[:, :, None]
        return triangle | triangle.swapaxes(0, 1)
    return transposed if name == "transposed" else plain
