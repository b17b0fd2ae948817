"""Cut a pattern into clusters that each repeat when left alone.

Cells that share a neighbourhood within a window of generations make a *group*, and in ash each group repeats.
But a glider may take longer than the window to get from a gun to its eater. Then neither end repeats, and
they have to be joined up: one period later, each cell of an object is where another of its cells was.
"""

import functools
from collections.abc import Callable, Iterable, Iterator

from hashlife.analysis._geometry import Vector
from hashlife.analysis.census._orbits import (
    Cluster,
    Orbit,
    PhasedRule,
    Shape,
    find_orbit,
    grouped,
    shape_of,
    with_narrow_gaps,
)
from hashlife.core import Cell

_GLANCE = 4  # a window that is enough to tell what is active from most ash
_MAX_CACHED_CELLS = 128
_MAX_CACHED_WINDOW = 32

_cached_orbit = functools.lru_cache(maxsize=2048)(find_orbit)


def find_clusters(
    cells: list[Cell], phased: PhasedRule, window: int, check: Callable[[], None], *, joining: bool
) -> list[Cluster] | None:
    """Clusters that share no neighbourhood for `window` generations, if each repeats within that time.

    Groups are joined up only if `joining`, since that can make a failure dearer. `check` is called now and
    then, and may raise.
    """
    search = _Search(cells, phased, window, check)
    if not joining:
        return search.separate() if search.follow() else None
    glance = _Search(search.narrowed, phased, min(window, _GLANCE), check)
    suspect = glance.broken_group() if glance.follow() else None
    return search.joined() if search.follow(suspect) else None


class _Search:
    """One look for clusters. A group is known by its label in the lineage."""

    def __init__(self, cells: list[Cell], phased: PhasedRule, window: int, check: Callable[[], None]) -> None:
        self._cells, self._phased, self._window, self._check = cells, phased, window, check
        self.narrowed = with_narrow_gaps(cells, window)
        self._lineage = phased.lineage(self.narrowed)
        self._orbits: dict[tuple[Shape, int], Orbit | None] = {}

    def follow(self, suspect: list[Cell] | None = None) -> bool:
        """Step through the window, and say whether there may be clusters.

        There are none if the cells of `suspect` are never seen again. An explosion is given up, which can
        only put off an answer, never change it.
        """
        lineage, most = self._lineage, 8 * len(self._cells) + 2048
        awaited = self._phased.lineage(suspect) if suspect else None
        for time in range(1, self._window + 1):
            self._check()
            lineage.step()
            if lineage.population > most:
                return False
            if awaited is not None and lineage.moves_of(awaited, time):
                awaited = None
        return awaited is None

    def broken_group(self) -> list[Cell] | None:
        """The largest group that lasts through the window but does not repeat, if there is one.

        Every object has a group that lasts, and a spark would be seen again all over the place.
        """
        labels, lasting = self._lineage.first_labels(), set(self._lineage.labels())
        groups = (
            group for group in grouped(self.narrowed, labels) if labels[self._numbers[group[0]]] in lasting
        )
        largest_first = sorted(groups, key=len, reverse=True)
        return next(
            (group for group in largest_first if not self._orbit(shape_of(group), self._phased)), None
        )

    def separate(self) -> list[Cluster] | None:
        """The clusters, if each group is one or is a spark of one."""
        for cluster in self._spark_makers():
            if cluster is None:
                return None
            self._take_in_sparks(cluster)
        return self._first_clusters()

    def joined(self) -> list[Cluster] | None:
        """The clusters, after joining each group that does not repeat to those that it repeats with."""
        for cluster in filter(None, self._spark_makers()):
            self._take_in_sparks(cluster)
        while seed := self.broken_group():
            if not self._join(seed):
                return None
        return self._first_clusters()

    def _spark_makers(self) -> Iterable[Cluster | None]:
        """The groups at the end of the window, if a label has died out and so may have been a spark."""
        lineage = self._lineage
        if set(lineage.first_labels()) == set(lineage.labels()):
            return ()
        return self._clusters(grouped(lineage.cells(), lineage.labels()), self._phased.after(self._window))

    def _take_in_sparks(self, later: Cluster) -> None:
        """Merge all that a cluster at the end of the window would have had at its start."""
        self._merge([self._numbers[cell] for cell in later.cells(-self._window) if cell in self._numbers])

    def _merge(self, labels: list[int]) -> None:
        for label in labels:
            self._lineage.merge(labels[0], label)

    def _first_clusters(self) -> list[Cluster] | None:
        clusters = []
        for cluster in self._clusters(grouped(self._cells, self._lineage.first_labels()), self._phased):
            if cluster is None:
                return None
            clusters.append(cluster)
        return clusters

    def _join(self, seed: list[Cell]) -> bool:
        """Join up every object that repeats as the seed's does. False if the seed is in no object."""
        whole, part = self._phased.lineage(self.narrowed), self._phased.lineage(seed)
        labels = self._lineage.first_labels()
        before, seed_label = dict(zip(self.narrowed, labels, strict=True)), labels[self._numbers[seed[0]]]
        for period in range(1, self._window + 1):
            self._check()
            whole.step()
            moves = whole.moves_of(part, period) if self._phased.after(period) == self._phased else []
            if not moves:
                continue
            after = {cell: labels[label] for cell, label in zip(whole.cells(), whole.labels(), strict=True)}
            links = _Links(before, after)
            for move in moves:
                self._check()
                if links.object_of(seed_label, move, set()):
                    for members in links.objects(move):
                        self._merge(members)
                    return True
        return False

    @functools.cached_property
    def _numbers(self) -> dict[Cell, int]:
        return {cell: number for number, cell in enumerate(self.narrowed)}

    def _clusters(self, groups: Iterable[list[Cell]], phased: PhasedRule) -> Iterator[Cluster | None]:
        """The cluster of each group, or None for one that does not repeat."""
        for group in sorted(groups, key=len, reverse=True):  # the largest is the likeliest to be still active
            group.sort()
            orbit = self._orbit(shape_of(group), phased)
            yield Cluster(orbit, group[0][0], group[0][1]) if orbit else None

    def _orbit(self, shape: Shape, phased: PhasedRule) -> Orbit | None:
        if len(shape) <= _MAX_CACHED_CELLS and self._window <= _MAX_CACHED_WINDOW:
            return _cached_orbit(shape, phased, self._window)
        if (shape, phased.phase) not in self._orbits:
            self._orbits[shape, phased.phase] = find_orbit(shape, phased, self._window, self._check)
        return self._orbits[shape, phased.phase]


class _Links:
    """The cells of two generations, each with the label of its group."""

    def __init__(self, before: dict[Cell, int], after: dict[Cell, int]) -> None:
        self._before, self._after = before, after
        self._cells: dict[int, list[tuple[Cell, int]]] = {}  # with the sign of the move to its counterpart
        for sign, cells in (1, before), (-1, after):
            for cell, label in cells.items():
                self._cells.setdefault(label, []).append((cell, sign))

    def object_of(self, label: int, move: Vector, seen: set[int]) -> list[int] | None:
        """The fewest groups, with this one among them, that together have only moved by so much.

        It is None if there are none. Groups that are in `seen` count as failures, and more are added to it.
        """
        members, found = [label], {label}
        seen.add(label)
        for member in members:
            for (x, y, state), sign in self._cells[member]:
                counterpart = x + sign * move[0], y + sign * move[1], state
                other = (self._after if sign > 0 else self._before).get(counterpart)
                if other not in found:
                    if other is None or other in seen:
                        return None
                    members.append(other)
                    found.add(other)
                    seen.add(other)
        return members

    def objects(self, move: Vector) -> Iterator[list[int]]:
        """The groups of each object that has only moved by so much."""
        seen: set[int] = set()
        for label in self._cells:
            if label not in seen and (members := self.object_of(label, move, seen)):
                yield members
