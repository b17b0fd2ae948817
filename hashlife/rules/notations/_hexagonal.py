"""Hexagonal isotropic rules, such as B2o/S2m34H: Hensel's notation, with the shapes of six neighbours."""

import functools

from hashlife.rules._table import CENTRE, NE, NW, SE, SW, E, N, S, W
from hashlife.rules.notations import _hensel

_RING = (N, E, SE, S, W, NW)
# For each count, one example of each shape, as cells of the ring.
_EXAMPLES = [
    {"": "000000"},
    {"": "100000"},
    {"o": "110000", "m": "101000", "p": "100100"},
    {"o": "111000", "m": "110100", "p": "101010"},
    {"o": "111100", "m": "111010", "p": "110110"},
    {"": "111110"},
    {"": "111111"},
]


def parse(birth: str, survival: str) -> bytes:
    """The table for two lists such as `2-o3`, whose counts are 0 to 6."""
    return _hensel.parse(birth, survival, _shapes())


def spell(table: bytes) -> tuple[str, str] | None:
    """The canonical birth and survival lists, or None if the table is not hexagonal and isotropic."""
    lists = _spell_list(table, 0), _spell_list(table, CENTRE)
    return lists if parse(*lists) == table else None


@functools.cache
def shape_numbers() -> bytes:
    """For each index of a table, a number that it shares with just its rotations and reflections."""
    return _hensel.numbered(_shapes())


def _spell_list(table: bytes, centre: int) -> str:
    text = ""
    for count, shapes in enumerate(_shapes()):
        kept = [letter for letter, indices in shapes.items() if table[min(indices) | centre]]
        dropped = [letter for letter in shapes if letter not in kept]
        if kept:
            text += str(count) + ("" if not dropped else kept[0] if len(kept) == 1 else f"-{dropped[0]}")
    return text


@functools.cache
def _shapes() -> _hensel.Shapes:
    return [{letter: _images(ring) for letter, ring in examples.items()} for examples in _EXAMPLES]


def _images(ring: str) -> set[int]:
    """Every rotation and reflection, with any cells in the two corners that are not neighbours."""
    return {
        corners + sum(_RING[(turn + direction * place) % 6] for place, cell in enumerate(ring) if cell == "1")
        for turn in range(6)
        for direction in (1, -1)
        for corners in (0, NE, SW, NE | SW)
    }
