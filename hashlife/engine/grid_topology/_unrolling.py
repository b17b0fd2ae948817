"""A torus unrolled: the open plane, covered with copies of its cells."""

from collections.abc import Iterator

from hashlife.core.tree.combining import combine
from hashlife.core.tree.cropping import crop
from hashlife.core.tree.shifting import shift
from hashlife.core.tree.tree import Tree, empty_tree
from hashlife.engine.grid_topology._edges import Box, Pair, bounds_of, grid_box
from hashlife.rules import Grid


def unrolled(tree: Tree, torus: Grid, margin: int, operator: str = "|") -> Tree:
    """The copies of a tree that repeat over the unrolled torus, as far as `margin` outside it.

    With ^ for |, cells that fall on each other cancel in pairs.
    """
    tree = _within_two_laps(tree, torus, operator)
    result, bounds = empty_tree(tree.store), tree.bounds
    if bounds is not None:
        x, y, width, height = area = grid_box(torus, bounds, margin)
        for right, down in repeats(torus, bounds, area):
            piece = crop(tree, x - right, y - down, width, height)
            result = combine(result, operator, shift(piece, right, down))
    return result


def _within_two_laps(tree: Tree, torus: Grid, operator: str) -> Tree:
    """The same cells of the torus, from a tree of any size: its far half is laid on its near one, in turn."""
    # A shifted lap moves cells along both axes, so it comes first.
    for axis, side in list(enumerate((torus.width, torus.height)))[:: 1 if torus.shift_y else -1]:
        while (bounds := tree.bounds) and 0 < 2 * side < bounds[2 + axis]:
            x, y, width, height = bounds
            near = crop(tree, x, y, *((width, height // 2) if axis else (width // 2, height)))
            far = combine(tree, "-", near)
            [move] = repeats(torus, (*bounds_of(far)[:2], 1, 1), (x, y, torus.width, torus.height))
            tree = combine(near, operator, shift(far, *move))
    return tree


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
