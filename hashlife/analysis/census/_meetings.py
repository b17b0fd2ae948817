"""Whether clusters ever affect each other, at any time however distant.

Each cluster stays in a box that moves in a straight line, so the times at which two boxes are close solve
four linear inequalities. Only those generations are stepped, to see if the clusters together do what each
does alone.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator

from hashlife.analysis.census._orbits import Cluster, PhasedRule, with_narrow_gaps

_REACH = 2  # cells further apart than this share no neighbourhood
_MAX_JOINT_PERIOD = 2**16

_Times = tuple[int, int]  # the first and the last


class Meetings:
    """When clusters come close, given as `find_clusters` found them for this window.

    `check` is called often, and may raise.
    """

    def __init__(
        self, clusters: list[Cluster], phased: PhasedRule, window: int, check: Callable[[], None]
    ) -> None:
        self._phased, self._check = phased, check
        self._passes: list[tuple[_Times, Cluster, Cluster]] = []
        self._side_by_side: list[tuple[Cluster, Cluster]] = []
        by_motion: dict[tuple[int, int, int], list[Cluster]] = {}
        for cluster in clusters:
            by_motion.setdefault((cluster.orbit.period, cluster.orbit.dx, cluster.orbit.dy), []).append(
                cluster
            )
        for (p, px, py), (q, qx, qy) in itertools.combinations(by_motion, 2):
            together = px * q == qx * p and py * q == qy * p
            if together and math.lcm(p, q) <= window:
                continue  # the window has shown every way in which they can stand
            for first in by_motion[p, px, py]:
                check()
                for second in by_motion[q, qx, qy]:
                    if times := _times_close(first, second):
                        if together:
                            self._side_by_side.append((first, second))
                        else:
                            self._passes.append((times, first, second))

    def stays_apart(self) -> bool:
        """Whether it is certain that no cluster affects another from time 0 on."""
        for group in _connected(self._side_by_side):
            period = math.lcm(*(cluster.orbit.period for cluster in group))
            if period > _MAX_JOINT_PERIOD or any(self._interfere(group, time) for time in range(period)):
                return False
        return not any(
            self._meet_at(time)
            for (first, last), _, _ in self._passes
            for time in range(max(first, 0), last + 1)
        )

    def last_meeting(self, since: int) -> int | None:
        """The last time, from `since` to 0, at which clusters traced backwards would affect each other."""
        times = {
            time
            for (first, last), _, _ in self._passes
            for time in range(max(first, since), min(last + 1, 0))
        }
        return next(filter(self._meet_at, sorted(times, reverse=True)), None)

    def _meet_at(self, time: int) -> bool:
        # All at once, since three can cause a birth that no two of them do.
        close = {
            cluster for (first, last), *pair in self._passes if first <= time <= last for cluster in pair
        }
        return self._interfere(close, time)

    def _interfere(self, clusters: set[Cluster], time: int) -> bool:
        self._check()
        now = [cell for cluster in clusters for cell in cluster.cells(time)]
        if len({(x, y) for x, y, _ in now}) < len(now):
            return True
        both = with_narrow_gaps(now + [cell for cluster in clusters for cell in cluster.cells(time + 1)], 1)
        lineage = self._phased.after(time).lineage(both[: len(now)])
        lineage.step()
        return sorted(lineage.cells()) != sorted(both[len(now) :])


def _times_close(first: Cluster, second: Cluster) -> _Times | None:
    """The times at which their boxes are within reach.

    For equal velocities that is never, or always, given as (0, 0).
    """
    a, b = first.orbit, second.orbit
    p, q = len(a.phases), len(b.phases)
    starts, ends = [], []
    offsets, speeds = (second.x - first.x, second.y - first.y), (b.dx * p - a.dx * q, b.dy * p - a.dy * q)
    for offset, speed, (a_low, a_high), (b_low, b_high) in zip(
        offsets, speeds, a.spans, b.spans, strict=True
    ):
        # In units of 1 / pq cells, they are close on this axis while low <= speed * time <= high.
        low = a_low * q - b_high * p - (offset + _REACH) * p * q
        high = a_high * q - b_low * p - (offset - _REACH) * p * q
        if speed < 0:
            speed, low, high = -speed, -high, -low
        if speed:
            starts.append(-(-low // speed))
            ends.append(high // speed)
        elif not low <= 0 <= high:
            return None
    start, end = (max(starts), min(ends)) if starts else (0, 0)
    return (start, end) if start <= end else None


def _connected(pairs: Iterable[tuple[Cluster, Cluster]]) -> Iterator[set[Cluster]]:
    groups: dict[Cluster, set[Cluster]] = {}
    for first, second in pairs:
        group = groups.get(first, {first}) | groups.get(second, {second})
        groups.update(dict.fromkeys(group, group))
    return iter({id(group): group for group in groups.values()}.values())
