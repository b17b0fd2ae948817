"""The components of a tree on its rule's grid, whose joins may connect them."""

import operator
import threading
from collections.abc import Iterable

from hashlife._support.cancelling import Check, check_of
from hashlife._support.errors import ArgumentError
from hashlife.algebra._union import union_of
from hashlife.core.components.splitting import linked, split_tree, too_many_components
from hashlife.core.tree.tree import Tree
from hashlife.engine.grid_topology._copies import STAY, copies_within, overlap
from hashlife.engine.grid_topology._edges import Box, bounds_of
from hashlife.rules import Grid

_MIN_ROOM = 2**20  # a square may have more components than the whole, in which they are connected


def components(
    tree: Tree, grid: Grid | None, distance: int, max_components: int, cancel: threading.Event | None
) -> list[Tree]:
    """The components, as `Pattern.components` describes them."""
    distance, max_components = operator.index(distance), operator.index(max_components)
    if min(distance, max_components) < 0:
        raise ArgumentError("a distance or a budget cannot be negative")
    check = check_of(cancel)
    room = max(max_components, _MIN_ROOM)
    found = split_tree(tree, distance, room, check)
    if grid is not None and len(found) > 1:
        found = _joined(found, _links_across_joins(tree, found, grid, distance, room, check))
    if len(found) > max_components:
        raise too_many_components()
    return sorted(found, key=lambda each: (bounds_of(each)[1], each.bounds))


def _links_across_joins(
    tree: Tree, found: list[Tree], grid: Grid, distance: int, room: int, check: Check
) -> Iterable[tuple[int, int]]:
    """The indices of each two components that are within the distance across a join.

    A component is known by its box: two with the same box would cross, and so be one.
    """
    x, y, width, height = box = bounds_of(tree)
    across = down = distance
    if grid.kind != "torus" or not (grid.shift_x or grid.shift_y):
        # Two laps lead back to the same cells, from further away.
        across, down = min(distance, 2 * grid.width or distance), min(distance, 2 * grid.height or distance)
    area = x - across, y - down, width + 2 * across, height + 2 * down
    index_of = {bounds_of(each): index for index, each in enumerate(found)}
    for move in copies_within(grid, box, area):
        if move == STAY:
            continue
        moved = {move.of_box(bounds): index for bounds, index in index_of.items()}
        ours = _near(found, index_of, move.of_box(box), distance)
        theirs = _near(found, moved, box, distance)
        if ours and theirs:
            for one, other in linked(union_of(ours), move.of_tree(union_of(theirs)), distance, room, check):
                yield index_of[bounds_of(one)], moved[bounds_of(other)]


def _near(found: list[Tree], boxes: dict[Box, int], box: Box, distance: int) -> list[Tree]:
    area = box[0] - distance, box[1] - distance, box[2] + 2 * distance, box[3] + 2 * distance
    return [found[index] for bounds, index in boxes.items() if overlap(bounds, area)]


def _joined(found: list[Tree], links: Iterable[tuple[int, int]]) -> list[Tree]:
    """The trees, with those that are linked made one."""
    groups = [[index] for index in range(len(found))]
    for one, other in links:
        smaller, larger = sorted((groups[one], groups[other]), key=len)
        if smaller is not larger:
            larger += smaller
            for index in smaller:
                groups[index] = larger
    distinct = (group for index, group in enumerate(groups) if group[0] == index)
    return [union_of([found[each] for each in group]) for group in distinct]
