"""Hensel's notation for isotropic rules: a letter after a count names one shape of that many neighbours."""

import functools
import re
from collections.abc import Callable
from itertools import compress
from operator import itemgetter

from hashlife._support.errors import RuleError
from hashlife.rules._table import CENTRE, INDICES, NE, NW, SE, SW, E, N, S, W

LETTERS = "aceijknqrtwyz"

Shapes = list[dict[str, set[int]]]
"""For each count, the neighbourhoods of a dead cell that each letter stands for."""

_RING = (N, NE, E, SE, S, SW, W, NW)
# One example of each shape, as cells of the ring. Counts 5 to 8 are the complements of 3 to 0.
_EXAMPLES = {
    1: "c01000000 e10000000",
    2: "a11000000 c01010000 e10100000 i10001000 k10010000 n01000100",
    3: "a11100000 c01010100 e10101000 i01110000 j10110000 k10100100 n11010000 q11000100 r11001000 y10010100",
    4: "a11110000 c01010101 e10101010 i11011000 j10101100 k10110100 n01110100 q11100100 r11101000 t10011100 "
    "w01101100 y11010100 z11001100",
}


def parse(birth: str, survival: str, shapes: Shapes | None = None) -> bytes:
    """The table for two lists such as `2-a3`, whose counts are 0 to 8 unless other `shapes` are given."""
    shapes = shapes or _shapes()
    chosen = _parse_list(birth, shapes) | {index | CENTRE for index in _parse_list(survival, shapes)}
    return bytes(index in chosen for index in INDICES)


def spell(table: bytes) -> tuple[str, str] | None:
    """The canonical birth and survival lists, or None if the table is not isotropic."""
    numbers = shape_numbers()
    if numbers.translate(bytes.maketrans(numbers, table)) != table:
        return None
    return _spell_list(table, 0), _spell_list(table, CENTRE)


@functools.cache
def shape_numbers() -> bytes:
    """For each index of a table, a number that it shares with just its rotations and reflections."""
    return numbered(_shapes())


def numbered(all_shapes: Shapes) -> bytes:
    """For each index of a table, a number for its shape and its centre."""
    groups = [indices for shapes in all_shapes for indices in shapes.values()]
    numbers = {index: number for number, indices in enumerate(groups) for index in indices}
    return bytes(2 * numbers[index & ~CENTRE] + bool(index & CENTRE) for index in INDICES)


def _parse_list(text: str, all_shapes: Shapes) -> set[int]:
    chosen: set[int] = set()
    for count, shapes in enumerate(all_shapes):
        groups = re.findall(rf"{count}(-?)([^0-9]*)", text)
        kept = {letter for minus, letters in groups if not minus for letter in letters}
        dropped = {letter for minus, letters in groups if minus for letter in letters}
        if "-" in kept | dropped or (kept and dropped):
            raise RuleError(f"count {count} takes letters to keep, or '-' and letters to drop, but not both")
        if (kept or dropped) and not all(letters for _, letters in groups):  # Golly runs `22a` unlike `2a2`
            raise RuleError(f"count {count} is given both with letters and without")
        if wrong := (kept | dropped) - shapes.keys():
            valid = f"the letters {''.join(shapes)}" if len(shapes) > 1 else "no letters"
            raise RuleError(f"letter '{min(wrong)}' is not valid after count {count}, which takes {valid}")
        if groups:
            chosen.update(*(shapes[letter] for letter in kept or shapes.keys() - dropped))
    return chosen


def _spell_list(table: bytes, centre: int) -> str:
    return "".join(
        [_spell_count(count, entries(table)) for count, entries in enumerate(_entry_getters(centre))]
    )


@functools.cache
def _entry_getters(centre: int) -> list[Callable[[bytes], tuple[int, ...]]]:
    """For each count, a function that gives a table's entry for each letter.

    Each gives one entry more, since `itemgetter` makes no tuple of only one.
    """
    return [itemgetter(*(min(indices) | centre for indices in shapes.values()), 0) for shapes in _shapes()]


@functools.cache  # a batch spells two rules for each of thousands of objects
def _spell_count(count: int, entries: tuple[int, ...]) -> str:
    letters = _shapes()[count]
    kept = list(compress(letters, entries))
    dropped = [letter for letter in letters if letter not in kept]
    if not dropped:
        return str(count)
    return str(count) + min("".join(kept), "-" + "".join(dropped), key=len) if kept else ""


@functools.cache
def _shapes() -> Shapes:
    """The shapes of eight neighbours, from a to z."""
    shapes = [{"": {0}}]
    shapes += [{word[0]: _images(word[1:]) for word in words.split()} for words in _EXAMPLES.values()]
    for few in reversed(shapes[:4]):
        shapes.append({letter: {sum(_RING) - index for index in indices} for letter, indices in few.items()})
    return shapes


def _images(ring: str) -> set[int]:
    """Every rotation and reflection. A quarter turn moves a cell two places round the ring."""
    return {
        sum(_RING[(turn + direction * place) % 8] for place, cell in enumerate(ring) if cell == "1")
        for turn in (0, 2, 4, 6)
        for direction in (1, -1)
    }
