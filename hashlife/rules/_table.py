"""A table: whether a cell is alive next, for each of the 512 neighbourhoods.

A neighbourhood's index is the sum of its live cells' weights, as in MAP notation:

    256 128  64
     32  16   8
      4   2   1
"""

import functools

NW, N, NE, W, CENTRE, E, SW, S, SE = 256, 128, 64, 32, 16, 8, 4, 2, 1
INDICES = range(512)

Turn = tuple[int, int, int, int]
"""A rotation or reflection (a, b, c, d), which takes (x, y) to (ax + by, cx + dy)."""

TURNS: list[Turn] = [turn for a in (1, -1) for b in (1, -1) for turn in ((a, 0, 0, b), (0, a, b, 0))]


def turned(cell: tuple[int, int], turn: Turn) -> tuple[int, int]:
    (x, y), (a, b, c, d) = cell, turn
    return a * x + b * y, c * x + d * y


@functools.lru_cache(maxsize=64)
def symmetries_of(table: bytes) -> list[Turn]:
    """Those of `TURNS` that leave the table as it is."""

    def keeps_table(a: int, b: int, c: int, d: int) -> bool:
        offsets = [(bit % 3 - 1, bit // 3 - 1) for bit in range(9)]
        turned = [0]
        for x, y in offsets:
            weight = 1 << offsets.index((a * x + b * y, c * x + d * y))
            turned += [index | weight for index in turned]
        return bytes(table[index] for index in turned) == table

    return [turn for turn in TURNS if keeps_table(*turn)]
