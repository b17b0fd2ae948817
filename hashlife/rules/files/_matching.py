"""The oracle's reading of tables and trees, straight from their lines. It shares nothing with diagrams."""

from collections.abc import Iterator, Sequence
from itertools import product

from hashlife.rules.files._table import Line, States, Table
from hashlife.rules.files._tree import Tree

_ROTATIONS = {"rotate2": 2, "rotate3": 3, "rotate4": 4, "rotate6": 6, "rotate8": 8}


def state_by_tree(tree: Tree, neighbourhood: Sequence[int]) -> int:
    """The new state, given the states of the tree's cells."""
    entry = len(tree.nodes) - 1
    for state in neighbourhood:
        entry = tree.nodes[entry][state]
    return entry


def state_by_table(table: Table, neighbourhood: Sequence[int]) -> int:
    """The new state, given the states of the centre and the ring."""
    centre, *ring = neighbourhood
    for line in table.lines:
        if centre not in line.values[line.inputs[0]]:
            continue
        for values in _assignments(line, neighbourhood):
            wanted = [values[entry] for entry in line.inputs]
            if centre in wanted[0] and _fits(ring, wanted[1:], table.symmetry):
                return values[line.output][0]
    return centre


def _assignments(line: Line, neighbourhood: Sequence[int]) -> Iterator[dict[str, States]]:
    """The states of each entry, for each way to give the bound variables states that are present."""
    names = sorted(line.bound, reverse=True)  # the last of a product varies fastest
    present = [[(state,) for state in line.values[name] if state in neighbourhood] for name in names]
    for assignment in product(*present):
        yield {**line.values, **dict(zip(names, assignment, strict=True))}


def _fits(ring: list[int], wanted: list[States], symmetry: str) -> bool:
    """Whether the ring has the wanted states in some image."""
    if any(set(ring).isdisjoint(states) for states in wanted):
        return False
    if symmetry == "permute":
        return _fits_in_any_order(ring, wanted)
    images = [wanted]
    if symmetry == "reflect":
        images.append(wanted[::-1])
    elif symmetry == "reflect_horizontal" or symmetry.endswith("reflect"):
        images.append([wanted[0], *reversed(wanted[1:])])
    shifts = range(0, len(ring), len(ring) // _ROTATIONS.get(symmetry.removesuffix("reflect"), 1))
    return any(
        all(state in image[place - shift] for place, state in enumerate(ring))
        for image in images
        for shift in shifts
    )


def _fits_in_any_order(ring: list[int], wanted: list[States]) -> bool:
    """Whether each entry can have a cell of its own."""
    taken = {frozenset[int]()}  # each set of places that the entries so far can have between them
    for states in sorted(wanted, key=len):
        fitting = [place for place, state in enumerate(ring) if state in states]
        taken = {places | {place} for places in taken for place in fitting if place not in places}
    return bool(taken)
