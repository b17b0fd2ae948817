"""From a periodic object to its apgcode: the shortest spelling of any phase in any orientation."""

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING

from hashlife.core import Cell
from hashlife.formats.apgcodes._alphabet import DIGITS, LONGEST_GAP, SHORT_GAPS, SHORTEST_Y_GAP, STRIP_HEIGHT
from hashlife.rules import TURNS, Rule, Turn, transition_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_QUICK_CELLS = 5000  # so few are spelt in every phase sooner than NumPy is imported


def apgcode(phases: Sequence[Collection[Cell]], rule: Rule, *, moves: bool, generation: int = 0) -> str:
    """The apgcode of an object, given its cells, as `Pattern.states` gives them, in each phase.

    The code must load as the same object. So only the orientations that the rule treats alike are tried, and
    under a B0 rule that alternates only the even generations; the first phase is at `generation`.
    With more than two states there is a picture for each bit of the state, lowest first, joined by "_".
    """
    period, population = len(phases), len(phases[0])
    phase_count = transition_of(rule).phase_count
    phases = phases[-generation % phase_count :: phase_count]
    if period > 1 and is_worth_counting(period * population, rule):
        phases = _shortest_phases(phases)
    return f"{prefix(period, population, moves=moves)}_{best_spelling(phases, rule)}"


def prefix(period: int, population: int, *, moves: bool) -> str:
    return f"xq{period}" if moves else f"xp{period}" if period > 1 else f"xs{population}"


def best_spelling(phases: Iterable[Collection[Cell]], rule: Rule) -> str:
    """The shortest spelling of any phase in any orientation that the rule allows, and the first of equals."""
    layers = (rule.states - 1).bit_length()
    spellings = (_spell(phase, turn, layers) for phase in phases for turn in transition_of(rule).symmetries)
    return min(spellings, key=lambda text: (len(text), text))


def is_worth_counting(cells: int, rule: Rule) -> bool:
    """Whether `shortest_length` applies under the rule, and pays for so many cells in all phases together."""
    return cells > _QUICK_CELLS and rule.states == 2 and len(transition_of(rule).symmetries) == len(TURNS)


def shortest_length(xs: "NDArray[np.int64]", ys: "NDArray[np.int64]") -> int:
    """The length of these cells' spelling in the best of all eight orientations, without spelling it."""
    import numpy as np

    def gap_lengths(gaps: "NDArray[np.int64]") -> int:
        whole, rest = np.divmod(gaps[gaps > 0], LONGEST_GAP)
        return int(2 * whole.sum() + np.count_nonzero(rest) + np.count_nonzero(rest >= SHORTEST_Y_GAP))

    xs, ys = xs - xs.min(), ys - ys.min()
    size = int(ys.max()) + 1, int(xs.max()) + 1
    lengths = []
    for across, down, (height, width) in ((xs, ys, size), (ys, xs, size[::-1])):
        for rows in (down, height - 1 - down):
            strips, columns = np.divmod(np.sort(rows // STRIP_HEIGHT * width + across), width)
            breaks = np.diff(strips) > 0
            steps = np.diff(columns)[~breaks]
            # Mirroring changes only the gap that opens each strip. A strip costs its first column and a "z".
            inner = np.count_nonzero(steps) + gap_lengths(steps - 1) + breaks.sum() + 1 + strips[-1]
            openings = columns[np.append(True, breaks)], width - 1 - columns[np.append(breaks, True)]
            lengths.append(int(inner) + min(map(gap_lengths, openings)))
    return min(lengths)


def _shortest_phases(phases: Sequence[Collection[Cell]]) -> list[Collection[Cell]]:
    import numpy as np

    lengths = [shortest_length(*np.array(list(phase), np.int64).T[:2]) for phase in phases]
    least = min(lengths)
    return [phase for phase, length in zip(phases, lengths, strict=True) if length == least]


def _spell(cells: Collection[Cell], turn: Turn, layers: int) -> str:
    a, b, c, d = turn
    xs, ys = [a * x + b * y for x, y, _ in cells], [c * x + d * y for x, y, _ in cells]
    left, top = min(xs), min(ys)
    placed = [(x - left, y - top, cell[2]) for x, y, cell in zip(xs, ys, cells, strict=True)]
    return "_".join(spell_cells(cell for cell in placed if cell[2] >> layer & 1) for layer in range(layers))


def spell_cells(cells: Iterable[Cell]) -> str:
    """The strips of these cells as they lie, from (0, 0). None may be above that or to its left."""
    strips: dict[int, dict[int, int]] = {}
    for x, y, _ in cells:
        columns = strips.setdefault(y // STRIP_HEIGHT, {})
        columns[x] = columns.get(x, 0) | 1 << y % STRIP_HEIGHT
    if not strips:
        return "0"
    return "z".join(_strip(strips.get(number, {})) for number in range(max(strips) + 1))


def spell_rows(cells: bytes, width: int) -> str:
    """What `spell_cells` gives for a box that has a 0 or a 1 for each cell, row by row."""
    rows = [int.from_bytes(cells[start : start + width], "big") for start in range(0, len(cells), width)]
    strips = []
    for top in range(0, len(rows), STRIP_HEIGHT):
        # A column is a byte of each row, so one sum gives the digits of all the columns.
        digits = sum(row << bit for bit, row in enumerate(rows[top : top + STRIP_HEIGHT]))
        strips.append(_strip({x: digit for x, digit in enumerate(digits.to_bytes(width, "big")) if digit}))
    while strips and not strips[-1]:
        strips.pop()
    return "z".join(strips) or "0"


def _strip(columns: dict[int, int]) -> str:
    text, end = "", 0
    for x in sorted(columns):
        if x > end:
            text += _gap(x - end)
        text += DIGITS[columns[x]]
        end = x + 1
    return text


def _gap(width: int) -> str:
    whole, rest = divmod(width, LONGEST_GAP)
    return "yz" * whole + (SHORT_GAPS[rest] if rest < SHORTEST_Y_GAP else "y" + DIGITS[rest - SHORTEST_Y_GAP])
