"""What a frontend may see of the timeline."""

from typing import Protocol


class Timeline(Protocol):
    """The generations that can be reached, and the pace of a run. `Player.timeline` gives it.

    To make a slider, draw its knob at `position`. When the user drags that, pass `generation_at(position)` to
    `Player.go_to`.
    """

    @property
    def step_log2(self) -> int:
        """The k for which a step is 2^k generations. It can be set, and is kept from 0 to 100,000."""

    @step_log2.setter
    def step_log2(self, step_log2: int) -> None: ...

    @property
    def rate(self) -> int:
        """The steps that a run takes in a second, unless the command "flat_out" is on.

        Setting it chooses the nearest of `rates`, and turns "flat_out" off.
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
        """The generation at the far end of the timeline, which is the furthest that has been reached.

        It is at least `Player.stop_at`, or with none at least 100 after `first`.
        """

    @property
    def position(self) -> float:
        """Where the generation on show lies between `first` and `last`, from 0 to 1 on a logarithmic scale.

        During a jump it is that of the jump's end.
        """

    @property
    def populations(self) -> tuple[tuple[int, int], ...]:
        """The latest (generation, population) pairs seen, in order, ending with the generation on show."""

    def generation_at(self, position: float) -> int:
        """The generation that lies at a `position` from 0 to 1."""

    def graph(self) -> list[float]:
        """The heights for a graph: each of the `populations` as a fraction of the largest."""
