"""A two-state rule as a table: the next state of a cell for each of the 512 neighbourhoods.

A neighbourhood's index is the sum of its live cells' weights, as in MAP notation:

    256 128  64
     32  16   8
      4   2   1
"""

from collections.abc import Container

NEIGHBOUR_COUNTS = range(9)
_CENTRE = 16
_NEIGHBOURS = (1, 2, 4, 8, 32, 64, 128, 256)


def totalistic_table(birth: Container[int], survival: Container[int]) -> bytes:
    """The table in which these counts of live neighbours give birth and survival."""
    return bytes(
        (index & ~_CENTRE).bit_count() in (survival if index & _CENTRE else birth) for index in range(512)
    )


def index_with(count: int, *, alive: bool) -> int:
    """One neighbourhood with this many live neighbours. In a totalistic table it speaks for them all."""
    return sum(_NEIGHBOURS[:count]) + (_CENTRE if alive else 0)
