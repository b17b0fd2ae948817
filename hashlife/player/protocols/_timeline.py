"""What a frontend may see of the timeline."""

from typing import Protocol


class Timeline(Protocol):
    """The generations to scrub through, and the pace at which a run goes through them.

    To scrub, pass `generation_at(position)` to `Player.go_to`.
    """

    @property
    def step_log2(self) -> int:
        """The k of the step, which is 2^k generations. It can be set, and is kept from 0 to 100,000."""

    @step_log2.setter
    def step_log2(self, step_log2: int) -> None: ...

    @property
    def rate(self) -> int:
        """The steps that a run takes in a second, unless the command flat_out is on.

        It can be set, to the nearest of `rates`, which turns flat_out off.
        """

    @rate.setter
    def rate(self, rate: int) -> None: ...

    @property
    def rates(self) -> tuple[int, ...]:
        """The values that `rate` can have, in order."""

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
