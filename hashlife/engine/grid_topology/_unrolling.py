"""A torus unrolled: the open plane, covered with copies of its cells."""

from collections.abc import Iterator

from hashlife.core.tree.combining import combine
from hashlife.core.tree.cropping import crop
from hashlife.core.tree.shifting import shift
from hashlife.core.tree.tree import Tree, empty_tree
from hashlife.engine.grid_topology._edges import Box, Pair, grid_box
from hashlife.rules import Grid


def unrolled(tree: Tree, torus: Grid, margin: int) -> Tree:
    """The copies of a tree that repeat over the unrolled torus, as far as `margin` outside it."""
    result, bounds = empty_tree(tree.store), tree.bounds
    if bounds is not None:
        x, y, width, height = area = grid_box(torus, bounds, margin)
        for right, down in repeats(torus, bounds, area):
            piece = crop(tree, x - right, y - down, width, height)
            result = combine(result, "|", shift(piece, right, down))
    return result


def repeats(torus: Grid, box: Box, area: Box) -> Iterator[Pair]:
    """The shifts that map the torus onto itself and bring `box` to overlap `area`."""

    def laps(axis: int, side: int, offset: int) -> range:
        gap = area[axis] - box[axis] - offset
        return (
            range((gap - box[axis + 2]) // side + 1, (gap + area[axis + 2] - 1) // side + 1)
            if side
            else range(1)
        )

    if torus.shift_y:
        for across in laps(0, torus.width, 0):
            for down in laps(1, torus.height, -across * torus.shift_y):
                yield across * torus.width, down * torus.height - across * torus.shift_y
    else:
        for down in laps(1, torus.height, 0):
            for across in laps(0, torus.width, -down * torus.shift_x):
                yield across * torus.width - down * torus.shift_x, down * torus.height
