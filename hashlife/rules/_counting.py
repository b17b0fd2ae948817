"""What a family gives the core to run, if its cells only count their neighbours and those may be far away."""

from typing import NamedTuple


class Run(NamedTuple):
    """Neighbours in one row, `y` cells down, that each add `weight` times the weight of their state."""

    y: int
    xs: range
    weight: int = 1


class Outcome(NamedTuple):
    """The counts at which a cell in state 0 is born, and at which one in state 1 survives."""

    birth: tuple[range, ...]
    survival: tuple[range, ...]


class Counting(NamedTuple):
    """A transition in which a cell goes by a weighted count of the cells in `runs`, which do not overlap.

    Generations use the two `outcomes` in turn. Neither gives birth at a count of 0, and state 0 has no
    weight. A cell that does not survive ages through the higher states. If `has_triangles`, the runs are
    upside down for a cell whose coordinates have an odd sum, measured from the corner of any grid.
    """

    runs: tuple[Run, ...]
    state_weights: tuple[int, ...]
    outcomes: tuple[Outcome, Outcome]
    has_triangles: bool
