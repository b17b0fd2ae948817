"""A table: whether a cell is alive next, for each of the 512 neighbourhoods.

A neighbourhood's index is the sum of its live cells' weights, as in MAP notation:

    256 128  64
     32  16   8
      4   2   1
"""

import functools
from collections.abc import Sequence

NW, N, NE, W, CENTRE, E, SW, S, SE = 256, 128, 64, 32, 16, 8, 4, 2, 1
INDICES = range(512)

OFFSETS = {1 << bit: (1 - bit % 3, 1 - bit // 3) for bit in range(9)}
"""How far right and down the cell of each weight is from the centre, starting with the least weight."""

Turn = tuple[int, int, int, int]
"""A rotation or reflection (a, b, c, d), which takes (x, y) to (ax + by, cx + dy)."""

TURNS: list[Turn] = [turn for a in (1, -1) for b in (1, -1) for turn in ((a, 0, 0, b), (0, a, b, 0))]


def turned(cell: tuple[int, int], turn: Turn) -> tuple[int, int]:
    """Where a turn takes the cell."""
    (x, y), (a, b, c, d) = cell, turn
    return a * x + b * y, c * x + d * y


def indices_over(weights: Sequence[int]) -> list[int]:
    """The index of each neighbourhood in which only these cells may be alive.

    They are in the order of counting in binary, with the first cell as the highest bit.
    """
    indices = [0]
    for weight in reversed(weights):
        indices += [index | weight for index in indices]
    return indices


@functools.lru_cache(maxsize=64)
def symmetries_of(table: bytes) -> list[Turn]:
    """Those of `TURNS` that leave the table as it is."""
    weight_at = {cell: weight for weight, cell in OFFSETS.items()}

    def keeps_table(turn: Turn) -> bool:
        weights = [weight_at[turned(cell, turn)] for cell in reversed(OFFSETS.values())]
        return bytes(table[index] for index in indices_over(weights)) == table

    return list(filter(keeps_table, TURNS))
