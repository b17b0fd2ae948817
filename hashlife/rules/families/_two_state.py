"""Rules of two states, in which any of the eight cells round a cell may matter: Life and all its relatives.

Under a B0 rule empty space comes alive. The background then stays on, or flashes with period 2.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from hashlife.rules._logic import TableLogic
from hashlife.rules._table import INDICES, TURNS, Turn, symmetries_of
from hashlife.rules._transition import Transition
from hashlife.rules.notations import _birth_survival, _hensel, _map, _wolfram

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class LifeLike(Transition):
    """What two states and Generations have in common.

    Golly has no letters for hexagonal rules, and nor had release 0.1.0. So where the name has them, keys and
    files keep to MAP.
    """

    is_life_like = True
    _key: str

    @property
    def key(self) -> str:
        return self._key

    @property
    def is_fixed_by_name(self) -> bool:
        return True

    @property
    def name_in_files(self) -> str:
        return self._key

    @property
    def is_hexagonal(self) -> bool:
        return self.name.endswith("H") and not self.name.startswith("MAP")


class TwoState(LifeLike):
    """The transition that `table` gives, whichever notation it was written in."""

    states = 2

    def __init__(self, table: bytes) -> None:
        self.table = table
        self.name = self._key = _spell(table)
        if self._key.startswith("MAP") and (lists := _birth_survival.spell_hexagonal(table)):
            self.name = "B{}/S{}H".format(*lists)
        self.phase_count = 2 if table[0] > table[-1] else 1
        totalistic = _birth_survival.totalistic_counts(table)
        self.counts = totalistic and (totalistic.birth, totalistic.survival)
        even, odd = _stored_tables(table)
        self._logics = TableLogic((even, odd)), TableLogic((odd, even))

    @classmethod
    def parse(cls, text: str) -> TwoState | None:
        rule = text.lower()
        if rule.startswith("map"):
            return cls(_map.parse(text[3:], generations=False))
        if rule[0] == "w" and rule[1:].isdigit():
            return cls(_wolfram.parse(rule[1:]))
        if _birth_survival.fits(rule):
            return cls(_birth_survival.parse(*_birth_survival.split_suffix(rule)))
        return None

    @property
    def symmetries(self) -> Sequence[Turn]:
        return symmetries_of(self.table)

    def isotropic_range(self, met: Sequence[Collection[int]]) -> tuple[TwoState, TwoState] | None:
        if self.is_hexagonal:
            from hashlife.rules.notations import _hexagonal

            shapes = _hexagonal.shape_numbers()
        elif len(self.symmetries) == len(TURNS):
            shapes = _hensel.shape_numbers()
        else:
            return None
        real = {0}  # B0 is never free, even if the background stays on: it is what turns it on
        for phase, indices in enumerate(met):
            real.update([INDICES[-1] - index for index in indices] if self._background(phase) else indices)
        least, greatest = bytearray(256), bytearray(b"\1" * 256)
        for index in real:
            least[shapes[index]] = greatest[shapes[index]] = self.table[index]
        return TwoState(shapes.translate(least)), TwoState(shapes.translate(greatest))

    def logic(self, phase: int) -> TableLogic:
        return self._logics[phase]

    def next_states(self, surrounded: NDArray[np.uint8], generation: int) -> NDArray[np.uint8]:
        alive = surrounded ^ self._background(generation)
        triples = 4 * alive[:, :-2] + 2 * alive[:, 1:-1] + alive[:, 2:]
        lives = _look_up(self.table, triples[:-2], triples[1:-1], triples[2:])
        lives ^= self._background(generation + 1)
        return lives

    def _background(self, generation: int) -> int:
        """The real state of empty space. An array holds the cells that differ from it."""
        is_born, survives = self.table[0], self.table[511]
        return is_born and (survives or generation % 2)


def _spell(table: bytes) -> str:
    """The text in the first notation that can say it: counts, Hensel, Wolfram, MAP."""
    if lists := _birth_survival.spell(table):
        birth, survival, suffix = lists
        return f"B{birth}/S{survival}{suffix}"
    if digits := _wolfram.spell(table):
        return f"W{digits}"
    return f"MAP{_map.spell(table, generations=False)}"


def _stored_tables(table: bytes) -> tuple[bytes, bytes]:
    """The tables for stepping from an even and from an odd generation.

    They act on what is stored, which is the cells that differ from the background. Under B0 that keeps empty
    space empty.
    """
    if not table[0]:
        return table, table
    opposite = bytes(1 - entry for entry in table)
    # Inverting all nine cells reverses the order of the indices.
    if table[-1]:  # the background is on for good
        return opposite[::-1], opposite[::-1]
    return opposite, table[::-1]


def _look_up(
    table: bytes, above: NDArray[np.uint8], level: NDArray[np.uint8], below: NDArray[np.uint8]
) -> NDArray[np.uint8]:
    """`table[64 * above + 8 * level + below]`, in single bytes: NumPy would widen each index to eight."""
    import numpy as np

    octets = np.packbits(np.frombuffer(table, np.uint8), bitorder="little")  # entry 8i + j is bit j of byte i
    chosen = (8 * above + level).tobytes().translate(octets.tobytes().ljust(256))
    entries: NDArray[np.uint8] = np.frombuffer(chosen, np.uint8).reshape(below.shape) >> below
    entries &= 1
    return entries
