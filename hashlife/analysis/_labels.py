"""The apgcode of a whole periodic pattern, which may have thousands of phases of thousands of cells."""

from collections.abc import Iterable

from hashlife._geometry import ORIENTATIONS
from hashlife.analysis._apgcode import _symmetries, apgcode
from hashlife.pattern import Pattern

_MAX_CELLS = 10**8  # in all phases together
_MAX_AREA = 2**26
_QUICK_CELLS = 5000  # so few are spelt in every phase sooner than NumPy is imported


def code_of(phases: Iterable[Pattern], period: int, *, moves: bool) -> str | None:
    """None for a pattern that has no apgcode, or one too large for it to be of any use."""
    shortest: list[Pattern] = []
    least = None
    for phase in phases:
        rule, box = phase.rule, phase.bbox
        assert box is not None
        cells = period * phase.population
        if rule.states > 2 or rule.grid or cells > _MAX_CELLS or box.width * box.height > _MAX_AREA:
            return None
        if phase._parity:
            continue  # a code is loaded at generation 0
        if not shortest:
            sifting = cells > _QUICK_CELLS and len(_symmetries(rule._table)) == len(ORIENTATIONS)
        length = _shortest_spelling(phase) if sifting else 0
        if least is None or length < least:
            least, shortest = length, []
        if length == least:
            shortest.append(phase)
    spellings = (apgcode([list(phase.states())], rule, moves=False).partition("_")[2] for phase in shortest)
    prefix = f"xq{period}" if moves else f"xp{period}" if period > 1 else f"xs{shortest[0].population}"
    return f"{prefix}_{min(spellings, key=lambda text: (len(text), text))}"


def _shortest_spelling(pattern: Pattern) -> int:
    """The length of the code for this phase in its best orientation, counted without spelling it."""
    import numpy as np

    xs, ys = np.nonzero(pattern.to_array())
    lengths = []
    for across, down in ((xs, ys), (ys, xs)):
        width = int(across.max()) + 1
        for strips in (down // 5, (down.max() - down) // 5):
            for columns in (across, width - 1 - across):
                strip, column = np.divmod(np.unique(strips * width + columns), width)
                opens_strip = np.diff(strip, prepend=-1) > 0
                long_gaps, rest = np.divmod(np.where(opens_strip, column, np.diff(column, prepend=0) - 1), 39)
                gaps = 2 * long_gaps + (rest > 0) + (rest > 3)
                lengths.append(int(column.size + gaps.sum() + strip[-1]))
    return min(lengths)
