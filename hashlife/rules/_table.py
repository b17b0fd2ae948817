"""A rule as a table: whether a cell is alive next, for each of the 512 neighbourhoods.

A neighbourhood's index is the sum of its live cells' weights, as in MAP notation:

    256 128  64
     32  16   8
      4   2   1
"""

import functools
from collections.abc import Container
from typing import NamedTuple

NW, N, NE, W, CENTRE, E, SW, S, SE = 256, 128, 64, 32, 16, 8, 4, 2, 1
INDICES = range(512)

COUNTED_CELLS = {"": NW | N | NE | W | E | SW | S | SE, "V": N | W | E | S, "H": NW | N | W | E | S | SE}
"""The neighbours that a totalistic rule counts, by the suffix of its name."""


class Counts(NamedTuple):
    """A totalistic rule."""

    birth: list[int]
    survival: list[int]
    suffix: str


def totalistic_table(birth: Container[int], survival: Container[int], suffix: str = "") -> bytes:
    """The table in which these counts of live neighbours give birth and survival."""
    counted = COUNTED_CELLS[suffix]
    return bytes(
        (index & counted).bit_count() in (survival if index & CENTRE else birth) for index in INDICES
    )


@functools.lru_cache(maxsize=64)
def totalistic_counts(table: bytes) -> Counts | None:
    """The counts that give this table, if any do."""
    for suffix, counted in COUNTED_CELLS.items():
        weights = [1 << bit for bit in range(9) if counted >> bit & 1]
        examples = [sum(weights[:count]) for count in range(len(weights) + 1)]
        birth = [count for count, index in enumerate(examples) if table[index]]
        survival = [count for count, index in enumerate(examples) if table[index | CENTRE]]
        if totalistic_table(birth, survival, suffix) == table:
            return Counts(birth, survival, suffix)
    return None


def wolfram_table(number: int) -> bytes:
    """Live cells stay, and the three cells above a dead one choose a bit of `number`."""
    return bytes(1 if index & CENTRE else number >> (index // NE) & 1 for index in INDICES)


def wolfram_number(table: bytes) -> int | None:
    """The even number that gives this table, if any does."""
    number = sum(table[above * NE] << above for above in range(1, 8))
    return number if wolfram_table(number) == table else None


def stored_steps(table: bytes) -> tuple[bytes, bytes]:
    """The tables for stepping from an even and from an odd generation, when what is stored is the cells that
    differ from the background. Under B0 that keeps empty space empty.
    """
    if not table[0]:
        return table, table
    opposite = bytes(1 - entry for entry in table)
    # Inverting all nine cells reverses the order of the indices.
    if table[-1]:  # the background is on for good
        return opposite[::-1], opposite[::-1]
    return opposite, table[::-1]
