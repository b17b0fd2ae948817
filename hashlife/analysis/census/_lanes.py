"""Which clusters can ever come close, found without trying every pair.

Seen from one cluster, another moves in a straight line, and so keeps to a *lane* of lines in that direction.
Only clusters whose lanes are within reach can meet. Copies of one orbit in one lane form a *queue*, whose
members pass anything in turn.
"""

from collections.abc import Iterator

from hashlife.analysis._geometry import Vector
from hashlife.analysis.census._orbits import REACH, Cluster, Orbit

Queue = list[Cluster]
"""In order, with the one that is furthest along the direction first."""


def queues_in_reach(
    these: list[Cluster], those: list[Cluster], direction: Vector
) -> Iterator[tuple[Queue, Queue]]:
    """Each queue of `these` with each of `those` in reach, if their velocities differ along `direction`."""
    right, down = direction
    reach = REACH * (abs(right) + abs(down))
    lanes = []
    for side, clusters in enumerate((these, those)):
        queues: dict[tuple[Orbit, int], Queue] = {}
        for cluster in clusters:
            queues.setdefault((cluster.orbit, cluster.x * down - cluster.y * right), []).append(cluster)
        for (orbit, line), queue in queues.items():
            if len(queue) > 1:
                queue.sort(key=lambda cluster: cluster.x * right + cluster.y * down, reverse=True)
            low, high = orbit.lines(down, -right)
            lanes.append((line + low, line + high + reach, side, queue))

    lanes.sort(key=lambda lane: lane[0])
    begun: list[list[tuple[int, Queue]]] = [[], []]
    for start, end, side, queue in lanes:
        if others := begun[1 - side]:
            others[:] = [lane for lane in others if lane[0] >= start]
            for _, other in others:
                yield (other, queue) if side else (queue, other)
        begun[side].append((end, queue))
