"""What the kernel derives from a diagram, to look up fewer cells and fewer entries."""

from array import array
from bisect import bisect
from functools import cache, partial

from hashlife.rules import DiagramLogic

_MAX_TRIPLE_ENTRIES = 2**18  # more would not stay in the cache
_MAX_TRIPLE_STATES = 40  # so that three fit in 16 bits


def last_quiet_state(logic: DiagramLogic) -> int:
    """The highest state such that a cell never changes unless it sees one in a higher state."""
    return bisect(range(1, logic.states), False, key=partial(_changes_among, logic))


def _changes_among(logic: DiagramLogic, last_state: int) -> bool:
    entries = memoryview(logic.entries).cast("I")
    reached = {(0, 0)}  # nodes, each with the state of the centre once that has been read
    for cell in logic.cells:
        reached = {
            (entries[node + state], state if cell == (0, 0) else centre)
            for node, centre in reached
            for state in range(last_state + 1)
        }
        if len(dict(reached)) < len(reached):  # two centres have come to share their fate
            return True
    return any(after != before for after, before in reached)


def by_triples(logic: DiagramLogic) -> bytes:
    """The entries of a diagram that reads three cells at a time; or none, if they would be too many.

    The three states are the digits of one number, the first highest. The last node reads whatever cells are
    left.
    """
    states, entries = logic.states, memoryview(logic.entries).cast("I")
    depths = [min(len(logic.cells) - first, 3) for first in range(0, len(logic.cells), 3)]
    if states > _MAX_TRIPLE_STATES:
        return b""

    starts: list[dict[int, int]] = []  # for each triple, where each of its nodes is to start
    nodes, size = {0}, 0
    for depth in depths:
        starts.append({node: size + index * states**depth for index, node in enumerate(nodes)})
        size += len(nodes) * states**depth
        if size > _MAX_TRIPLE_ENTRIES:
            return b""
        for _ in range(depth):
            nodes = {after for node in nodes for after in entries[node : node + states]}
    starts.append({state: state for state in range(states)})

    @cache
    def spelt_out(node: int, depth: int, triple: int) -> bytes:
        following = entries[node : node + states]
        if depth == 1:
            return array("I", [starts[triple + 1][after] for after in following]).tobytes()
        return b"".join(spelt_out(after, depth - 1, triple) for after in following)

    return b"".join(
        spelt_out(node, depth, triple) for triple, depth in enumerate(depths) for node in starts[triple]
    )
