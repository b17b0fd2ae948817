"""MAP notation: the table itself in base64, over only the cells that the rule looks at."""

from hashlife._support.errors import RuleError
from hashlife._support.text import quoted
from hashlife.rules._table import CENTRE, INDICES, NE, NW, SE, SW, E, N, S, W

_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_LENGTHS = (6, 22, 86)


def split(text: str) -> tuple[str, str | None]:
    """The data, and the number of states if there is one. A slash can be data too, so the length decides."""
    data, slash, states = text.rpartition("/")
    if slash and len(data.removesuffix("==")) in _LENGTHS and states.isdigit():
        return data, states
    return text, None


def parse(data: str, *, generations: bool) -> bytes:
    """The table for the characters after `MAP`."""
    data = data.removesuffix("==")
    if stray := data.lstrip(_DIGITS):
        raise RuleError(f"unexpected {quoted(stray[0])} in MAP data, which is base64")
    if len(data) not in _LENGTHS:
        raise RuleError(f"MAP needs 6, 22 or 86 characters, not {len(data)}")
    bits = "".join(f"{_DIGITS.index(digit):06b}" for digit in data)
    indices = _indices(len(data), generations)
    entries = dict(zip(indices, map(int, bits), strict=False))  # the last character has bits to spare
    return bytes(entries[index & indices[-1]] for index in INDICES)


def spell(table: bytes, *, generations: bool, least_length: int = 0) -> str:
    """The shortest data that gives this table."""
    for length in (length for length in _LENGTHS if length >= least_length):
        indices = _indices(length, generations)
        if all(table[index] == table[index & indices[-1]] for index in INDICES):
            break
    bits = "".join(str(table[index]) for index in indices).ljust(6 * length, "0")
    return "".join(_DIGITS[int(bits[start : start + 6], 2)] for start in range(0, len(bits), 6))


def _indices(length: int, generations: bool) -> list[int]:
    """The neighbourhood that each bit of the data is for. The last has every cell that matters."""
    if length == 86:
        cells = [NW, N, NE, W, CENTRE, E, SW, S, SE]
    elif length == 6:
        cells = [N, W, CENTRE, E, S]
    elif generations:
        cells = [NW, N, W, CENTRE, E, S, SE]
    else:  # not the order that one would expect, but the one that Golly runs
        cells = [S, SE, W, CENTRE, E, NW, N]
    indices = [0]
    for cell in reversed(cells):
        indices += [index | cell for index in indices]
    return indices
