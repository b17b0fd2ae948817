"""NumPy arrays of states: checking them, and making random ones."""

import hashlib
import operator
import os

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.limits import MAX_RASTER_PIXELS
from hashlife._support.numbers import to_decimal
from hashlife.rules import Grid, Rule, unknown_state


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
        raise unknown_state(rule)
    return given.astype(np.uint8, copy=False)


def default_corner(states: NDArray[np.uint8], grid: Grid) -> tuple[int, int]:
    """Where an array goes on a grid: at (0, 0), or centred if only that keeps its cells on the grid."""
    height, width = states.shape
    right, bottom = (grid.x + grid.width or width), (grid.y + grid.height or height)
    overhangs = states[:, right:].any() or states[bottom:].any()
    fits = width <= (grid.width or width) and height <= (grid.height or height)
    return (-(width // 2), -(height // 2)) if overhangs and fits else (0, 0)


def random_cells(width: int, height: int, density: float, seed: int | str | None) -> NDArray[np.bool_]:
    """Random cells, from SHAKE-128 and not NumPy's generators, so that a seed always means the same ones."""
    if width < 0 or height < 0:
        raise ArgumentError("a soup cannot have a negative width or height")
    if max(width, 1) * max(height, 1) > MAX_RASTER_PIXELS:
        raise LimitError(f"a soup can have at most {MAX_RASTER_PIXELS:,} cells")
    if not 0 <= density <= 1:
        raise ArgumentError("a density must be between 0 and 1")
    text = _seed_text(seed)
    cells = np.empty(width * height, np.bool_)
    for start in range(0, cells.size, 2**20):
        piece = cells[start : start + 2**20]
        noise = hashlib.shake_128(f"{start}:{text}".encode(errors="surrogatepass")).digest(2 * piece.size)
        np.less(np.frombuffer(noise, "<u2"), density * 2**16, out=piece)
    return cells.reshape(height, width)


def _seed_text(seed: int | str | None) -> str:
    if seed is None:
        return os.urandom(16).hex()
    if isinstance(seed, str):
        return seed
    return to_decimal(seed if isinstance(seed, int) else operator.index(seed))  # True is not the seed 1
