"""The apgcode of a whole periodic pattern, which may have thousands of phases of thousands of cells."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from hashlife._bridge import phase_of
from hashlife.formats.apgcodes._alphabet import LONGEST_GAP, SHORTEST_Y_GAP, STRIP_HEIGHT
from hashlife.formats.apgcodes._writing import best_spelling, prefix
from hashlife.pattern import Pattern
from hashlife.rules import TURNS, transition_of

if TYPE_CHECKING:
    from numpy.typing import NDArray

_MAX_CELLS = 2**25  # in all phases together
_MAX_AREA = 2**26
_QUICK_CELLS = 5000  # so few are spelt in every phase sooner than NumPy is imported


def apgcode_of_pattern(phases: Iterable[Pattern], period: int, *, moves: bool) -> str | None:
    """The apgcode of the pattern with these phases; None if it has none, or is too large to use one."""
    shortest: list[Pattern] = []
    least = None
    for phase in phases:
        rule, box = phase.rule, phase.bbox
        assert box is not None
        cells = period * phase.population
        if rule.states > 2 or rule.grid or cells > _MAX_CELLS or box.width * box.height > _MAX_AREA:
            return None
        if phase_of(phase):
            continue  # a code is loaded at generation 0
        if not shortest:
            # The count is over all eight orientations, which only an isotropic rule allows.
            sifting = cells > _QUICK_CELLS and len(transition_of(rule).symmetries) == len(TURNS)
        length = _shortest_spelling(phase) if sifting else 0
        if least is None or length < least:
            least, shortest = length, []
        if length == least:
            shortest.append(phase)
    spelling = best_spelling((list(phase.states()) for phase in shortest), rule)
    return f"{prefix(period, shortest[0].population, moves=moves)}_{spelling}"


def _shortest_spelling(pattern: Pattern) -> int:
    """The length of the code for this phase in its best orientation, counted without spelling it."""
    import numpy as np

    def gap_lengths(gaps: "NDArray[np.int64]") -> int:
        whole, rest = np.divmod(gaps[gaps > 0], LONGEST_GAP)
        return int(2 * whole.sum() + np.count_nonzero(rest) + np.count_nonzero(rest >= SHORTEST_Y_GAP))

    array = pattern.to_array()
    ys, xs = np.divmod(np.flatnonzero(array.view(np.bool_)), array.shape[1])
    lengths = []
    for across, down, (height, width) in ((xs, ys, array.shape), (ys, xs, array.shape[::-1])):
        for rows in (down, height - 1 - down):
            strips, columns = np.divmod(np.sort(rows // STRIP_HEIGHT * width + across), width)
            breaks = np.diff(strips) > 0
            steps = np.diff(columns)[~breaks]
            # Mirroring changes only the gap that opens each strip. A strip costs its first column and a "z".
            inner = np.count_nonzero(steps) + gap_lengths(steps - 1) + breaks.sum() + 1 + strips[-1]
            openings = columns[np.append(True, breaks)], width - 1 - columns[np.append(breaks, True)]
            lengths.append(int(inner) + min(map(gap_lengths, openings)))
    return min(lengths)
