"""Objects of one motion, which can be taken back in time together."""

import attrs

from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector, times, union, with_states
from hashlife.building._motion import Motion
from hashlife.pattern import Pattern


@attrs.frozen(eq=False)
class Fleet:
    """Objects of one motion. Each of the `members` is some cells, and the moves that put copies in place."""

    motion: Motion
    members: list[tuple[Pattern, list[Vector]]]
    _phases: dict[int, Pattern] = attrs.field(factory=dict, init=False)

    def before(self, generations: int, effort: Effort) -> Pattern:
        """The cells so many generations ago, if each object was alone."""
        laps, phase = divmod(-generations, self.motion.period)
        if phase not in self._phases:
            copies = (_copies(effort.advance(cells, phase), moves) for cells, moves in self.members)
            self._phases[phase] = union(copies)
        return self._phases[phase].shift(*times(self.motion.move, laps))


def as_fleet(pattern: Pattern, motion: Motion) -> Fleet:
    return Fleet(motion, [(pattern, [(0, 0)])])


def _copies(cells: Pattern, moves: list[Vector]) -> Pattern:
    if len(moves) == 1:
        return cells.shift(*moves[0])
    listed = list(cells.states())
    return with_states(
        cells, ((x + right, y + down, state) for right, down in moves for x, y, state in listed)
    )
