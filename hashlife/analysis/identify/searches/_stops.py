"""What the searches know of a pattern so far."""

import attrs

from hashlife.analysis._geometry import size_of
from hashlife.analysis.identify._growth import Populations
from hashlife.pattern import Pattern

_FURTHEST = 2**48  # times the pattern's size
_HUGE_SIZE, _HUGE_POPULATION = 2**16, 2**13


@attrs.define
class Stops:
    """A pattern as it was at its start, and each time that its age has doubled.

    `patterns` has those stops by their ages, and `seen` has the population at every age that has been
    reached.
    """

    start: Pattern
    seen: Populations
    patterns: dict[int, Pattern] = attrs.field(init=False)
    is_growing: bool = attrs.field(init=False, default=False)

    def __attrs_post_init__(self) -> None:
        self.patterns = {0: self.start}

    @property
    def age(self) -> int:
        """The age of the latest stop."""
        return next(reversed(self.patterns))

    @property
    def is_huge(self) -> bool:
        """Whether it is a machine so large that no look follows its signals, and short steps are slow."""
        return size_of(self.start) > _HUGE_SIZE and self.start.population > _HUGE_POPULATION

    @property
    def furthest(self) -> int:
        """The greatest age that is worth looking at."""
        return _FURTHEST * size_of(self.start)

    def age_of(self, pattern: Pattern) -> int:
        return pattern.generation - self.start.generation

    def by(self, age: int) -> Pattern:
        """The latest stop up to this age."""
        return self.patterns[max(each for each in self.patterns if each <= age)]

    def add(self, pattern: Pattern) -> None:
        age = self.age_of(pattern)
        earlier = [population for each, population in self.seen.items() if each <= age // 4]
        self.is_growing = 2 * (pattern.population - max(earlier)) > max(earlier) - min(earlier)
        self.patterns[age] = pattern
