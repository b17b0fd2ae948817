"""The canonical apgcode of a periodic object: the shortest spelling of any phase in any orientation."""

import functools
from collections.abc import Collection, Iterable, Sequence

from hashlife.rules import Rule

Cell = tuple[int, int, int]  # x, y, state
_Turn = tuple[int, int, int, int]  # (x, y) becomes (ax + by, cx + dy)

_TURNS = [turn for a in (1, -1) for b in (1, -1) for turn in ((a, 0, 0, b), (0, a, b, 0))]
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
STRIP_HEIGHT = 5
SHORT_GAPS = ["", "0", "w", "x"]
LONGEST_GAP = 39


def apgcode(phases: Sequence[Collection[Cell]], rule: Rule, *, moves: bool, generation: int = 0) -> str:
    """`phases` are the cells, as `Pattern.states` gives them, in each generation of one period.

    The code must load as the same object. So only the orientations that the rule treats alike are tried, and
    under a B0 rule that alternates only the even generations; the first phase is at `generation`.
    With more than two states there is a picture for each bit of the state, lowest first, joined by "_".
    """
    period, population = len(phases), len(phases[0])
    if rule._alternates:
        phases = phases[generation & 1 :: 2]
    return f"{prefix(period, population, moves=moves)}_{best_spelling(phases, rule)}"


def prefix(period: int, population: int, *, moves: bool) -> str:
    return f"xq{period}" if moves else f"xp{period}" if period > 1 else f"xs{population}"


def best_spelling(phases: Iterable[Collection[Cell]], rule: Rule) -> str:
    """The shortest, and of those the first in ASCII order."""
    layers = (rule.states - 1).bit_length()
    spellings = (_spell(phase, turn, layers) for phase in phases for turn in _symmetries(rule._table))
    return min(spellings, key=lambda text: (len(text), text))


def is_isotropic(rule: Rule) -> bool:
    return _symmetries(rule._table) == _TURNS


@functools.lru_cache(maxsize=64)
def _symmetries(table: bytes) -> list[_Turn]:
    def keeps_table(a: int, b: int, c: int, d: int) -> bool:
        offsets = [(bit % 3 - 1, bit // 3 - 1) for bit in range(9)]
        turned = [0]
        for x, y in offsets:
            weight = 1 << offsets.index((a * x + b * y, c * x + d * y))
            turned += [index | weight for index in turned]
        return bytes(table[index] for index in turned) == table

    return [turn for turn in _TURNS if keeps_table(*turn)]


def _spell(cells: Collection[Cell], turn: _Turn, layers: int) -> str:
    a, b, c, d = turn
    xs, ys = [a * x + b * y for x, y, _ in cells], [c * x + d * y for x, y, _ in cells]
    left, top = min(xs), min(ys)
    placed = [(x - left, y - top, cell[2]) for x, y, cell in zip(xs, ys, cells, strict=True)]
    return "_".join(_picture(cell for cell in placed if cell[2] >> layer & 1) for layer in range(layers))


def _picture(cells: Iterable[Cell]) -> str:
    strips: dict[int, dict[int, int]] = {}
    for x, y, _ in cells:
        columns = strips.setdefault(y // STRIP_HEIGHT, {})
        columns[x] = columns.get(x, 0) | 1 << y % STRIP_HEIGHT
    if not strips:
        return "0"
    return "z".join(_strip(strips.get(number, {})) for number in range(max(strips) + 1))


def _strip(columns: dict[int, int]) -> str:
    text, end = "", 0
    for x in sorted(columns):
        if x > end:
            text += _gap(x - end)
        text += _DIGITS[columns[x]]
        end = x + 1
    return text


def _gap(width: int) -> str:
    whole, rest = divmod(width, LONGEST_GAP)
    shortest_y = len(SHORT_GAPS)
    return "yz" * whole + (SHORT_GAPS[rest] if rest < shortest_y else "y" + _DIGITS[rest - shortest_y])
