"""Tell apart the objects in a cluster.

Cells that touch, or come from one another, make an island. Islands are one object if one needs the other,
which can only be to stop a birth between them: the halves of an aircraft carrier do, and the blocks of a
bi-block do not. The objects are the finest grouping of the islands in which every group does alone what it
does in company.
"""

import functools

from hashlife.analysis.census._groupings import Contact, contacts_of, finest_groupings
from hashlife.analysis.census._orbits import Cluster, Orbit, PhasedRule, Shape, find_orbit, grouped, shape_of
from hashlife.core import Cell
from hashlife.formats.apgcodes._writing import apgcode

_Object = tuple[str, Cluster]

_MAX_CACHED_CELLS = 512


def objects_in(orbit: Orbit) -> list[_Object]:
    """The apgcode of each object in an orbit, and its place there."""
    small = sum(map(len, orbit.phases)) <= _MAX_CACHED_CELLS
    return (_cached_objects if small else _objects)(orbit)


def code_of_orbit(orbit: Orbit) -> str:
    return apgcode(orbit.phases, orbit.phased.rule, moves=orbit.moves, generation=orbit.phased.phase)


def _objects(orbit: Orbit) -> list[_Object]:
    islands, contacts = _islands(orbit)
    choices = (
        [_object(cells, orbit) for cells in grouped(orbit.phases[0], map(grouping.__getitem__, islands))]
        for grouping in finest_groupings(max(islands) + 1, contacts)
    )
    # Choosing among equals by their codes gives the same answer in any phase or orientation.
    return min(choices, key=lambda objects: sorted(code for code, _ in objects))


_cached_objects = functools.lru_cache(maxsize=2048)(_objects)


def _object(cells: list[Cell], whole: Orbit) -> _Object:
    if len(cells) == len(whole.phases[0]):
        return code_of_orbit(whole), Cluster(whole, 0, 0)
    small = len(cells) * whole.period <= _MAX_CACHED_CELLS
    code, orbit = (_cached_part if small else _part)(shape_of(cells), whole.phased, whole.period)
    return code, Cluster(orbit, cells[0][0], cells[0][1])


def _part(shape: Shape, phased: PhasedRule, period: int) -> tuple[str, Orbit]:
    orbit = find_orbit(shape, phased, period)
    assert orbit is not None, "a group that needs no other repeats with the whole"
    return code_of_orbit(orbit), orbit


_cached_part = functools.lru_cache(maxsize=2048)(_part)


def _islands(orbit: Orbit) -> tuple[list[int], list[Contact]]:
    """The island of each cell of the first phase, numbered from 0, and the dead cells that islands share."""
    phased, first = orbit.phased, orbit.phases[0]
    lineage, neighbourhood = phased.lineage(first), phased.logic.neighbourhood
    for _ in range(orbit.period):
        lineage.step(neighbourhood)
    number_of = {(x + orbit.dx, y + orbit.dy, state): index for index, (x, y, state) in enumerate(first)}
    for cell, label in zip(lineage.cells(), lineage.labels(), strict=True):
        lineage.merge(number_of[cell], label)
    numbers: dict[int, int] = {}
    islands = [numbers.setdefault(label, len(numbers)) for label in lineage.first_labels()]
    return islands, contacts_of(lineage, phased, islands)
