"""Whether clusters ever affect each other, at any time however distant.

Each cluster stays in a box that moves in a straight line, so the times at which two boxes are close solve
four linear inequalities. Only those generations are stepped, to see if the clusters together do what each
does alone.
"""

import heapq
import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, product, takewhile
from typing import NamedTuple, TypeVar

from hashlife.analysis._geometry import Vector
from hashlife.analysis.census._lanes import Queue, queues_in_reach
from hashlife.analysis.census._orbits import REACH, Cluster, PhasedRule, Velocity, with_narrow_gaps

_Key = TypeVar("_Key")

_MAX_JOINT_PERIOD = 2**16
_MANY_CELLS = 64  # the box round a larger cluster may be mostly empty
_MANY_PASSES = 64


class _Pass(NamedTuple):
    """The first and last times at which the boxes of two clusters are close. There may be none."""

    first: int
    last: int
    one: Cluster
    other: Cluster


class Meetings:
    """The times at which clusters come close.

    The clusters are those that `find_clusters` gave for this window. `check` is called often, and may raise.
    """

    def __init__(
        self, clusters: list[Cluster], phased: PhasedRule, window: int, check: Callable[[], None]
    ) -> None:
        self._phased, self._check = phased, check
        by_velocity = _by(lambda cluster: cluster.orbit.velocity, clusters)
        self._side_by_side = [pair for fleet in by_velocity.values() for pair in _side_by_side(fleet, window)]
        encounters = []
        for one, other in combinations(by_velocity, 2):
            check()
            encounters.append([*queues_in_reach(by_velocity[one], by_velocity[other], heading(one, other))])
        self._queues = [pair for encounter in encounters for pair in encounter]
        if not self._side_by_side and sum(len(a) * len(b) for a, b in self._queues) > _MANY_PASSES:
            self._queues = self._without_harmless(encounters)

    def stays_apart(self) -> bool:
        """Whether it is certain that no cluster affects another from time 0 on."""
        for group in _connected(self._side_by_side):
            period = math.lcm(*(cluster.orbit.period for cluster in group))
            if period > _MAX_JOINT_PERIOD or any(self._interfere(group, time) for time in range(period)):
                return False
        return not any(self._interfere(close, time) for time, close in self._close(0))

    def last_meeting(self, since: int) -> int | None:
        """The last time, from `since` to 0, at which clusters traced backwards would affect each other."""
        past = list(takewhile(lambda moment: moment[0] < 0, self._close(since)))
        return next((time for time, close in reversed(past) if self._interfere(close, time)), None)

    def _without_harmless(self, encounters: list[list[tuple[Queue, Queue]]]) -> list[tuple[Queue, Queue]]:
        """The pairs of queues, less those whose members only brush past each other, again and again alike.

        Three can cause a birth that no two of them do, so one queue must be out of reach of any third.
        """
        velocities_met: Counter[Cluster] = Counter()
        for encounter in encounters:
            queues = {id(queue): queue for pair in encounter for queue in pair}
            velocities_met.update(cluster for queue in queues.values() for cluster in queue)

        def is_harmless(these: Queue, those: Queue) -> bool:
            is_alone = any(all(velocities_met[one] == 1 for one in queue) for queue in (these, those))
            return is_alone and not any(
                self._interfere({one, other}, time)
                for first, last, one, other in _distinct_passes(these, those)
                for time in range(first, last + 1)
            )

        return [
            (these, those)
            for encounter in encounters
            for these, those in encounter
            if min(len(these), len(those)) == 1 or not is_harmless(these, those)
        ]

    def _close(self, since: int) -> Iterator[tuple[int, set[Cluster]]]:
        """Each time from `since` on at which any clusters are close, with all that are.

        They are stepped all at once, since three can cause a birth that no two of them do.
        """
        passes = heapq.merge(
            *(_passes(one, those, since) for these, those in self._queues for one in these),
            key=lambda each: each.first,
        )
        time, coming = since, next(passes, None)
        under_way: list[_Pass] = []
        while coming or under_way:
            self._check()
            if coming and not under_way:
                time = max(time, coming.first)
            while coming and coming.first <= time:
                if coming.last >= time:
                    under_way.append(coming)
                coming = next(passes, None)
            if close := {one for _, _, *pair in under_way if _may_touch(pair, time) for one in pair}:
                yield time, close
            under_way = [each for each in under_way if each.last > time]
            time += 1

    def _interfere(self, clusters: set[Cluster], time: int) -> bool:
        self._check()
        now = [cell for cluster in clusters for cell in cluster.cells(time)]
        if len({(x, y) for x, y, _ in now}) < len(now):
            return True
        both = with_narrow_gaps(now + [cell for cluster in clusters for cell in cluster.cells(time + 1)], 1)
        lineage = self._phased.after(time).lineage(both[: len(now)])
        lineage.step()
        return sorted(lineage.cells()) != sorted(both[len(now) :])


def _by(key: Callable[[Cluster], _Key], clusters: list[Cluster]) -> dict[_Key, list[Cluster]]:
    groups: dict[_Key, list[Cluster]] = {}
    for cluster in clusters:
        groups.setdefault(key(cluster), []).append(cluster)
    return groups


def heading(one: Velocity, other: Velocity) -> Vector:
    """The direction, in lowest terms, in which the other moves as seen from the one."""
    (p, px, py), (q, qx, qy) = one, other
    right, down = qx * p - px * q, qy * p - py * q
    common = math.gcd(right, down)
    return right // common, down // common


def _passes(one: Cluster, queue: Queue, since: int) -> Iterator[_Pass]:
    """The passes of a cluster and each of a queue, in order, but for those that end before `since`."""
    start = bisect_left(queue, since, key=lambda other: _pass(one, other).last)
    return (_pass(one, queue[index]) for index in range(start, len(queue)))


def _distinct_passes(these: Queue, those: Queue) -> Iterator[_Pass]:
    """Passes that stand for all between two queues: any other is one of them, whole periods later."""
    a, b = these[0].orbit, those[0].orbit
    period = math.lcm(a.period, b.period)
    right = period // b.period * b.dx - period // a.period * a.dx
    down = period // b.period * b.dy - period // a.period * a.dy
    distinct = [
        {cluster.x % right if right else cluster.y % down: cluster for cluster in queue}.values()
        for queue in (these, those)
    ]
    return (_pass(one, other) for one, other in product(*distinct))


def _pass(one: Cluster, other: Cluster) -> _Pass:
    """The pass of two clusters of different velocities, whose lanes are within reach."""
    a, b = one.orbit, other.orbit
    p, q = len(a.phases), len(b.phases)
    starts, ends = [], []
    offsets, speeds = (other.x - one.x, other.y - one.y), (b.dx * p - a.dx * q, b.dy * p - a.dy * q)
    for offset, speed, (a_low, a_high), (b_low, b_high) in zip(
        offsets, speeds, a.spans, b.spans, strict=True
    ):
        # In units of 1 / pq cells, they are close on this axis while low <= speed * time <= high.
        low = a_low * q - b_high * p - (offset + REACH) * p * q
        high = a_high * q - b_low * p - (offset - REACH) * p * q
        if speed < 0:
            speed, low, high = -speed, -high, -low
        if speed:
            starts.append(-(-low // speed))
            ends.append(high // speed)
    return _Pass(max(starts), min(ends), one, other)


def _may_touch(pair: Iterable[Cluster], time: int) -> bool:
    """Whether two clusters whose boxes are close may have cells within reach of each other."""
    one, other = pair
    if len(one.orbit.phases[0]) < len(other.orbit.phases[0]):
        one, other = other, one
    if one.orbit.moves or len(one.orbit.phases[0]) < _MANY_CELLS:
        return True
    return any((x - one.x, y - one.y) in one.orbit.surroundings for x, y, _ in other.cells(time))


def _side_by_side(fleet: list[Cluster], window: int) -> Iterator[tuple[Cluster, Cluster]]:
    """The pairs, among clusters of one velocity, that may come within reach after the window."""
    by_period = _by(lambda cluster: cluster.orbit.period, fleet)
    for p, q in combinations(by_period, 2):
        if math.lcm(p, q) <= window:
            continue  # the window has shown every way in which they can stand
        for these, those in queues_in_reach(by_period[p], by_period[q], (0, -1)):
            (a_top, a_bottom), (b_top, b_bottom) = these[0].orbit.lines(0, 1), those[0].orbit.lines(0, 1)
            for one in these:
                start, end = (
                    bisect_left(those, one.y + gap, key=lambda other: other.y)
                    for gap in (a_top - b_bottom - REACH, a_bottom - b_top + REACH + 1)
                )
                yield from ((one, other) for other in those[start:end] if _may_ever_touch(one, other))


def _may_ever_touch(one: Cluster, other: Cluster) -> bool:
    """Whether two clusters of one velocity, whose boxes are close, may have cells within reach."""
    if one.orbit.moves:
        return True
    if len(one.orbit.envelope) < len(other.orbit.envelope):
        one, other = other, one
    right, down = other.x - one.x, other.y - one.y
    return any((x + right, y + down) in one.orbit.surroundings for x, y in other.orbit.envelope)


def _connected(pairs: Iterable[tuple[Cluster, Cluster]]) -> Iterator[set[Cluster]]:
    groups: dict[Cluster, set[Cluster]] = {}
    for first, second in pairs:
        small, large = sorted(
            (groups.setdefault(first, {first}), groups.setdefault(second, {second})), key=len
        )
        if small is not large:
            large |= small
            groups.update(dict.fromkeys(small, large))
    return iter({id(group): group for group in groups.values()}.values())
