"""Keeping a spaceship in one place as it runs."""

from typing import NamedTuple

from hashlife.pattern import Pattern


class Velocity(NamedTuple):
    """A move of (dx, dy) in each period."""

    dx: int = 0
    dy: int = 0
    period: int = 1

    def undone(self, pattern: Pattern, generations: int) -> Pattern:
        """The pattern, moved back by the whole cells that it has covered in that time."""
        dx, dy = self.dx * generations // self.period, self.dy * generations // self.period
        return pattern.shift(-dx, -dy) if dx or dy else pattern

    def pan(self, generations: int, cell_size: int) -> tuple[int, int]:
        """The fraction of a cell that `undone` leaves, in pixels."""
        x, y = (d * generations % self.period * cell_size // self.period for d in (self.dx, self.dy))
        return x, y
