"""What a search proves of a pattern, before that is put as an `Identification`."""

from collections.abc import Iterator
from fractions import Fraction

import attrs

from hashlife._bridge import tree_of, with_tree
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector, times
from hashlife.pattern import Pattern

Velocity = tuple[Fraction, Fraction]


@attrs.frozen
class Body:
    """Cells that, left alone, have only moved after each lap. The lap is a multiple of their period."""

    cells: Pattern
    lap: int
    move: Vector

    @property
    def velocity(self) -> Velocity:
        return Fraction(self.move[0], self.lap), Fraction(self.move[1], self.lap)

    def at(self, generation: int, effort: Effort) -> Pattern:
        """The cells at a generation, which may be an earlier one than theirs."""
        laps, rest = divmod(generation - self.cells.generation, self.lap)
        if not (laps or rest):
            return self.cells
        cells = effort.advance(self.cells, rest).shift(*times(self.move, laps))
        return with_tree(cells, tree_of(cells), generation=generation)


@attrs.frozen
class Steady:
    """From `generation` on, the population and each edge of the box change alike in every `lap`."""

    generation: int
    lap: int


@attrs.frozen
class Settled:
    """By `generation` the pattern is these bodies, which never meet. It has none if it has died.

    Bodies of one velocity keep to their own places, so together they have the least common multiple of their
    periods.
    """

    bodies: tuple[Body, ...]
    generation: int
    steady: Steady | None = None


@attrs.frozen
class Source:
    """A core that recurs with this least period, and gives off something that never comes back or collides.

    It gives off the bodies of its `output` once in each `lap`. That is None if they are not known.
    """

    period: int
    displacement: Vector
    generation: int  # the last one that the proof looked at
    lap: int
    output: tuple[Body, ...] | None
    steady: Steady | None = None


Finding = Settled | Source

Search = Iterator[Finding | None]
"""Work done in turns. After each it gives None, or at last what it has proved."""
