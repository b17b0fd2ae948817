"""NumPy arrays of states: checking them, and making random ones."""

import hashlib
import os

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.limits import MAX_RASTER_PIXELS
from hashlife._support.numbers import to_decimal
from hashlife.rules import Rule


def as_states(array: ArrayLike, rule: Rule) -> NDArray[np.uint8]:
    """The array as bytes. Raises ArgumentError unless it has two dimensions, and only the rule's states."""
    try:
        given = np.asarray(array)
    except ValueError:
        raise ArgumentError("the rows of an array must all be the same length") from None
    if given.ndim != 2 or given.dtype.kind not in "biuf":
        raise ArgumentError("expected a two-dimensional array of numbers")
    in_range = not given.size or (given.min() >= 0 and given.max() <= rule.states - 1)
    if not in_range or (given.dtype.kind == "f" and (given % 1).any()):
        raise ArgumentError(f"the states of {rule} are the whole numbers from 0 to {rule.states - 1}")
    return given.astype(np.uint8, copy=False)


def random_cells(width: int, height: int, density: float, seed: int | str | None) -> NDArray[np.bool_]:
    """Random cells, from SHAKE-128 and not NumPy's generators, so that a seed always means the same ones."""
    if width < 0 or height < 0:
        raise ArgumentError("a soup cannot have a negative width or height")
    if max(width, 1) * max(height, 1) > MAX_RASTER_PIXELS:
        raise LimitError(f"a soup can have at most {MAX_RASTER_PIXELS:,} cells")
    if not 0 <= density <= 1:
        raise ArgumentError("a density must be between 0 and 1")
    text = os.urandom(16).hex() if seed is None else seed if isinstance(seed, str) else to_decimal(seed)
    cells = np.empty(width * height, np.bool_)
    for start in range(0, cells.size, 2**20):
        piece = cells[start : start + 2**20]
        noise = hashlib.shake_128(f"{start}:{text}".encode(errors="surrogatepass")).digest(2 * piece.size)
        np.less(np.frombuffer(noise, "<u2"), density * 2**16, out=piece)
    return cells.reshape(height, width)
