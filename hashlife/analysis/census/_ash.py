"""Ash: a pattern that is proved to be only objects that never meet, which can be traced back in time."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Protocol

from hashlife.analysis.census._clusters import find_clusters
from hashlife.analysis.census._meetings import Meetings
from hashlife.analysis.census._objects import objects_in
from hashlife.analysis.census._orbits import Cluster, PhasedRule
from hashlife.analysis.census._parts import Placed
from hashlife.core import Cell


class Ash(Protocol):
    """A pattern that has settled, at any time.

    Time 0 is the generation of the proof. At a negative time, it is where its objects would have been.
    """

    def population(self, time: int) -> int: ...

    def cells(self, time: int) -> set[Cell]: ...

    def objects(self, time: int) -> Iterator[Placed]: ...

    def last_meeting(self, since: int) -> int | None:
        """The last time, from `since` to 0, at which objects traced backwards would affect each other."""


class PlaneAsh:
    """Ash on the unbounded plane."""

    def __init__(self, clusters: list[Cluster], meetings: Meetings, check: Callable[[], None]) -> None:
        self.clusters, self._check = clusters, check
        self.last_meeting = meetings.last_meeting
        self._orbits = Counter(cluster.orbit for cluster in clusters)

    def population(self, time: int) -> int:
        return sum(n * len(orbit.phases[time % len(orbit.phases)]) for orbit, n in self._orbits.items())

    def cells(self, time: int) -> set[Cell]:
        return {cell for cluster in self.clusters for cell in cluster.cells(time)}

    def objects(self, time: int) -> Iterator[Placed]:
        contents = {}
        for orbit in self._orbits:
            self._check()
            contents[orbit] = [(code, cluster.cells(time)) for code, cluster in objects_in(orbit)]
        return (Placed(code, cells, x, y) for orbit, x, y in self.clusters for code, cells in contents[orbit])


def plane_ash(
    cells: list[Cell], phased: PhasedRule, windows: list[int], check: Callable[[], None], *, joining: bool
) -> PlaneAsh | None:
    """The cells as ash, if that is proved with any of these windows. `joining` applies to the last."""
    for window in windows:
        clusters = find_clusters(cells, phased, window, check, joining=joining and window == windows[-1])
        if clusters is not None:
            meetings = Meetings(clusters, phased, window, check)
            if meetings.stays_apart():
                return PlaneAsh(clusters, meetings, check)
    return None
