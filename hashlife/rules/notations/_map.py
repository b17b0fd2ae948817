"""MAP notation: the table itself in base64, over only the cells that the rule looks at."""

from hashlife._support.errors import RuleError
from hashlife._support.text import quoted
from hashlife.rules._table import CENTRE, INDICES, NE, NW, SE, SW, E, N, S, W, indices_over

_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

# The cells that data of each length covers, in the order of `indices_over`.
_CELLS = {
    6: (N, W, CENTRE, E, S),
    22: (NW, N, W, CENTRE, E, S, SE),
    86: (NW, N, NE, W, CENTRE, E, SW, S, SE),
}
_HEXAGONAL_LENGTH = 22
_HEXAGONAL_IN_TWO_STATES = S, SE, W, CENTRE, E, NW, N  # not the expected order, but the one that Golly runs

NEIGHBOURHOODS = {length: sum(cells) - CENTRE for length, cells in _CELLS.items()}
"""By the length of the data, the weights of the neighbours that it covers, added up."""


def split(text: str) -> tuple[str, str | None]:
    """The data, and the number of states if there is one. A slash can be data too, so the length decides."""
    data, slash, states = text.rpartition("/")
    if slash and len(data.removesuffix("==")) in _CELLS and states.isdigit():
        return data, states
    return text, None


def as_base_of_marks(rule: str) -> str:
    """The text that means, by itself, what this one means before History, Super or Investigator.

    There Golly orders the bits of hexagonal data as it does for Generations. Any other text stays as it is.
    """
    data, states = split(rule[3:])
    is_hexagonal = rule.lower().startswith("map") and len(data.removesuffix("==")) == _HEXAGONAL_LENGTH
    return f"{rule}/2" if is_hexagonal and states is None else rule


def parse(data: str, *, generations: bool) -> bytes:
    """The table for the characters after `MAP`."""
    from binascii import a2b_base64

    data = data.removesuffix("==")
    if stray := data.lstrip(_DIGITS):
        raise RuleError(f"unexpected {quoted(stray[0])} in MAP data, which is base64")
    if len(data) not in _CELLS:
        raise RuleError(f"MAP needs 6, 22 or 86 characters, not {len(data)}")
    bits = "".join(f"{byte:08b}" for byte in a2b_base64(f"{data}=="))
    indices = _indices(len(data), generations)
    entries = dict(zip(indices, map(int, bits), strict=True))
    return bytes(entries[index & indices[-1]] for index in INDICES)


def spell(table: bytes, *, generations: bool, neighbourhood: int = 0) -> str:
    """The shortest data that gives this table, and covers at least the cells of `neighbourhood`."""
    from binascii import b2a_base64

    for length in (length for length, cells in NEIGHBOURHOODS.items() if not neighbourhood & ~cells):
        indices = _indices(length, generations)
        if all(table[index] == table[index & indices[-1]] for index in INDICES):
            break
    bits = "".join(str(table[index]) for index in indices)
    return b2a_base64(int(bits, 2).to_bytes(len(bits) // 8))[:length].decode()


def _indices(length: int, generations: bool) -> list[int]:
    """The neighbourhood that each bit of the data is for. The last has every cell that matters."""
    is_reordered = length == _HEXAGONAL_LENGTH and not generations
    return indices_over(_HEXAGONAL_IN_TWO_STATES if is_reordered else _CELLS[length])
