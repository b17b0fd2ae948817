"""The copies of a grid that cover the plane, so that each join lies between two of them."""

from __future__ import annotations

from itertools import islice
from typing import NamedTuple

from hashlife._support.errors import LimitError
from hashlife.core.tree.tree import Tree
from hashlife.core.tree.turning import turn
from hashlife.engine.grid_topology._edges import Box, Pair
from hashlife.engine.grid_topology._unrolling import repeats
from hashlife.rules import TURNS, Grid, Turn

MAX_COPIES = 10_000


class Move(NamedTuple):
    """A turn about the cell (0, 0), and then a shift."""

    turn: Turn
    right: int = 0
    down: int = 0

    def of_cell(self, x: int, y: int) -> Pair:
        a, b, c, d = self.turn
        return a * x + b * y + self.right, c * x + d * y + self.down

    def of_box(self, box: Box) -> Box:
        x, y, width, height = box
        (x, y), (far_x, far_y) = self.of_cell(x, y), self.of_cell(x + width - 1, y + height - 1)
        return min(x, far_x), min(y, far_y), abs(far_x - x) + 1, abs(far_y - y) + 1

    def of_tree(self, tree: Tree) -> Tree:
        a, b, c, d = self.turn
        return turn(tree, a == 0, a + b < 0, c + d < 0, self.right, self.down)

    def after(self, first: Move) -> Move:
        (a, b, c, d), (e, f, g, h) = self.turn, first.turn
        both = a * e + b * g, a * f + b * h, c * e + d * g, c * f + d * h
        return Move(both, *self.of_cell(first.right, first.down))


STAY = Move(TURNS[0])


def copies_within(grid: Grid, box: Box, area: Box) -> list[Move]:
    """The moves from a grid to those of its copies in which a box of its cells overlaps an area.

    Unless the grid is a torus, the area must overlap it. Raises LimitError if there are too many.
    """
    if grid.kind == "plane":
        return [STAY]
    if grid.kind == "torus":
        moves = [Move(STAY.turn, *shift) for shift in islice(repeats(grid, box, area), MAX_COPIES + 1)]
    else:
        moves, seen, crossings = [STAY], {STAY}, _crossings(grid)
        for move in islice(moves, MAX_COPIES):  # it grows on the way
            for further in map(move.after, crossings):
                if further not in seen and overlap(
                    further.of_box((grid.x, grid.y, grid.width, grid.height)), area
                ):
                    seen.add(further)
                    moves.append(further)
    if len(moves) > MAX_COPIES:
        raise LimitError(f"that reaches over more than {MAX_COPIES:,} copies of the grid {grid}")
    return [move for move in moves if overlap(move.of_box(box), area)]


def overlap(one: Box, other: Box) -> bool:
    return all(-other[axis + 2] < other[axis] - one[axis] < one[axis + 2] for axis in (0, 1))


def _crossings(grid: Grid) -> list[Move]:
    """The moves from a twisted grid to the copies beyond its four edges."""
    width, height = grid.width, grid.height
    if grid.kind == "sphere":
        clockwise, back = (0, -1, 1, 0), (0, 1, -1, 0)
        moves = [
            move for far in (-1, 2 * width - 1) for move in (Move(clockwise, far, 0), Move(back, 0, far))
        ]
    else:
        up_or_down = STAY if grid.twist == "y" else Move((-1, 0, 0, 1), width - 1 - grid.shift_x, 0)
        sideways = STAY if grid.twist == "x" else Move((1, 0, 0, -1), 0, height - 1 - grid.shift_y)
        moves = [up_or_down._replace(down=down) for down in (-height, height)]
        moves += [sideways._replace(right=right) for right in (-width, width)]
    # Those count from the grid's corner.
    there, back_again = Move(STAY.turn, -grid.x, -grid.y), Move(STAY.turn, grid.x, grid.y)
    return [back_again.after(move.after(there)) for move in moves]
