"""A transition: the part of a rule that says what becomes of a cell. The other part is its grid.

Each family of rules is one subclass, in one module of `families/`. The rest of the package knows a rule only
by what is declared here, and never asks which family it is in.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from hashlife.rules._grid import Grid, parse_grid
from hashlife.rules._logic import Logic
from hashlife.rules._table import TURNS, Turn

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from hashlife.rules._counting import Counting

Color = tuple[int, int, int]
"""Red, green and blue, each from 0 to 255."""

MAX_STATES = 256

BOUNDARY = 6
"""The state that kills its neighbours, under a rule that marks cells."""


class Transition(ABC):
    """One member of a family. It never changes. A family overrides whichever defaults do not hold for it."""

    name: str
    """The one canonical text, as users see it."""

    states: int
    """How many states a cell can be in. State 0 is the background."""

    range: int = 1
    """How many cells away a neighbour can be, along either axis."""

    phase_count: int = 1
    """The period of the background. What is stored is the cells that differ from it."""

    colors: Mapping[int, Color] = MappingProxyType({})
    """The colour of each state that has one of its own. The theme colours the others."""

    state_names: Mapping[int, str] = MappingProxyType({})
    """What users call each state that has a name. It may be a file's text, so it is not safe to show."""

    unmarked: Transition | None = None
    """The two-state transition that the odd states follow, if the others only mark cells. It holds for as
    long as no cell is in the `BOUNDARY` state."""

    narrower: Transition | None = None
    """A transition with fewer states that is quicker to step, and does the same to any cells in those."""

    is_life_like: bool = False
    """Whether a table of the live cells among nine decides birth and survival, and any other states are of
    dying cells. Golly's files treat such rules apart."""

    counts: tuple[Sequence[int], Sequence[int]] | None = None
    """The counts of live neighbours that give birth and survival, if nothing else matters."""

    @classmethod
    @abstractmethod
    def parse(cls, text: str) -> Transition | None:
        """The transition with this name or key, or None if the text is not in the family's notation.

        The text has no blanks and no grid. A mistake in it is a RuleError, which need not quote it.
        """

    @property
    def key(self) -> str:
        """Text that `parse` turns into this transition on any machine, for good. It has no blank or colon.

        Equality, pickles and checkpoints go by it. So a transition that is read from a file must give its
        content here: the file may be edited, or be missing on a worker.
        """
        return self.name

    @property
    def is_fixed_by_name(self) -> bool:
        """Whether its name always means this transition, which the name of a file does not."""
        return self.key == self.name

    @property
    def name_in_files(self) -> str:
        """The text that pattern files hold, which is another spelling if Golly cannot read the name."""
        return self.name

    def whole_text(self) -> str | None:
        """A rule file that gives this transition with no other file, if it was read from one."""
        return None

    def parse_grid(self, text: str) -> Grid | None:
        """The grid for what follows the colon, if anything does. Raises RuleError for one that it lacks."""
        return parse_grid(text)

    @property
    def symmetries(self) -> Sequence[Turn]:
        """The rotations and reflections under which the transition is the same, the identity first."""
        return TURNS[:1]

    @property
    def is_hexagonal(self) -> bool:
        """Whether it is known to be the same under all twelve turns and flips of a hexagonal grid."""
        return False

    def isotropic_range(self, met: Sequence[Collection[int]]) -> tuple[Transition, Transition] | None:
        """The least and the greatest isotropic transition that do as this one does in some neighbourhoods.

        `met` has their indices in a table, as they are stored, for each phase of the background. The result
        is None unless this transition is life-like and isotropic itself.
        """
        return None

    def is_same_when_shifted(self, right: int, down: int) -> bool:
        """Whether cells that are moved by so much do what they did before."""
        return True

    def logic(self, phase: int) -> Logic | None:
        """What the kernel runs from a generation in this phase. With None, another method must step it."""
        return None

    @property
    def counting(self) -> Counting | None:
        """What the method `long_range` runs, if the transition has no logic and only counts neighbours."""
        return None

    @abstractmethod
    def next_states(self, surrounded: NDArray[np.uint8], generation: int) -> NDArray[np.uint8]:
        """The next generation of an array that is given with `range` more cells all round.

        The coordinates of the array's first cell have an even sum, if `is_same_when_shifted` goes by that.
        This is the oracle's, so write it to be checked by eye, and share nothing with `logic`.
        """
