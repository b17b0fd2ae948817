"""What a frontend may see of the timeline."""

from typing import Protocol


class Timeline(Protocol):
    """The generations to scrub through. To scrub, pass `generation_at(position)` to `Player.go_to`."""

    @property
    def first(self) -> int:
        """The earliest generation that can be reached."""

    @property
    def last(self) -> int:
        """The furthest generation reached, but at least `Player.stop_at`, or else 100 after the first."""

    @property
    def position(self) -> float:
        """Where the generation shown or sought lies, from 0 to 1 on a logarithmic scale."""

    @property
    def populations(self) -> tuple[tuple[int, int], ...]:
        """The latest (generation, population) pairs seen, in order, ending with the generation shown."""

    def generation_at(self, position: float) -> int:
        """The inverse of `position`."""

    def graph(self) -> list[float]:
        """The `populations` as fractions of the largest."""
