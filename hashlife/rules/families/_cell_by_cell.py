"""The oracle's step for a rule that is simplest to state as a function of one cell's neighbourhood."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from hashlife.rules._logic import Offset


def cell_by_cell(
    surrounded: NDArray[np.uint8], cells: Sequence[Offset], next_state: Callable[[tuple[int, ...]], int]
) -> NDArray[np.uint8]:
    """The next generation of an array that is given with one more cell all round.

    `next_state` takes the states of the `cells`, in that order. It is called once for each different set of
    them.
    """
    height, width = surrounded.shape[0] - 2, surrounded.shape[1] - 2
    seen = np.stack([surrounded[1 + y : 1 + y + height, 1 + x : 1 + x + width] for x, y in cells], axis=-1)
    is_occupied = seen.any(axis=-1)
    different, which = np.unique(seen[is_occupied].view(f"V{len(cells)}"), return_inverse=True)
    outcomes = np.array([next_state(tuple(states)) for states in different.tolist()], np.uint8)
    following = np.full((height, width), next_state((0,) * len(cells)), np.uint8)
    following[is_occupied] = outcomes[which.ravel()]
    return following
