"""Tell apart the objects in a cluster.

Cells that touch, or come from one another, make an island. Islands are one object if one needs the other,
which can only be to stop a birth between them: the halves of an aircraft carrier do, and the blocks of a
bi-block do not. The objects are the finest grouping of the islands in which every group does alone what it
does in company.
"""

import functools
from collections.abc import Iterable, Iterator

from hashlife.analysis.census._orbits import Orbit, PhasedRule, Shape, find_orbit, grouped, shape_of
from hashlife.core import Cell
from hashlife.formats.apgcodes._writing import apgcode

_Contact = tuple[bytes, list[tuple[int, int]]]  # a table, and each island's bits of an index into it
_Grouping = tuple[int, ...]  # for each island, the lowest island in its group

_MAX_GROUPINGS = 4096
_MAX_CACHED_CELLS = 512


def objects_in(orbit: Orbit) -> list[str]:
    """The apgcode of each object in an orbit."""
    small = sum(map(len, orbit.phases)) <= _MAX_CACHED_CELLS
    return (_cached_objects if small else _objects)(orbit)


def _objects(orbit: Orbit) -> list[str]:
    islands, contacts = _islands(orbit)
    groupings = list(_groupings(max(islands) + 1, contacts))
    most = max(len(set(grouping)) for grouping in groupings)
    # Choosing among equals by their codes gives the same answer in any phase or orientation.
    return min(
        sorted(_code(cells, orbit) for cells in grouped(orbit.phases[0], map(grouping.__getitem__, islands)))
        for grouping in groupings
        if len(set(grouping)) == most
    )


_cached_objects = functools.lru_cache(maxsize=2048)(_objects)


def _code(cells: list[Cell], whole: Orbit) -> str:
    if len(cells) == len(whole.phases[0]):
        return _code_of_orbit(whole)
    small = len(cells) <= _MAX_CACHED_CELLS
    return (_cached_code_of_part if small else _code_of_part)(shape_of(cells), whole.phased, whole.period)


def _code_of_part(shape: Shape, phased: PhasedRule, period: int) -> str:
    orbit = find_orbit(shape, phased, period)
    assert orbit is not None, "a group that needs no other repeats with the whole"
    return _code_of_orbit(orbit)


_cached_code_of_part = functools.lru_cache(maxsize=2048)(_code_of_part)


def _code_of_orbit(orbit: Orbit) -> str:
    return apgcode(orbit.phases, orbit.phased.rule, moves=orbit.moves, generation=orbit.phased.phase)


def _islands(orbit: Orbit) -> tuple[list[int], list[_Contact]]:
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
    contacts = [
        (phased.logic.tables[turn], [(islands[label], bits) for label, bits in shares])
        for turn, shares in sorted(lineage.contacts)
        if len({islands[label] for label, _ in shares}) > 1
    ]
    return islands, contacts


def _groupings(island_count: int, contacts: list[_Contact]) -> Iterator[_Grouping]:
    """Groupings in which no group needs another, the finest among them.

    A group that would give birth alone must join one of the others at that cell, and each is tried. Past
    `_MAX_GROUPINGS` tries, the best so far have to do.
    """
    waiting, found = [tuple(range(island_count))], False
    seen: set[_Grouping] = set()
    while waiting and not (found and len(seen) > _MAX_GROUPINGS):
        grouping = waiting.pop()
        if grouping in seen:
            continue
        seen.add(grouping)
        needs = list(_needs(grouping, contacts))
        if not needs:
            found = True
            yield grouping
        elif forced := [(group, others[0]) for group, others in needs if len(others) == 1]:
            waiting.append(_merged(grouping, forced))
        else:
            group, others = needs[0]
            waiting += [_merged(grouping, [(group, other)]) for other in others]


def _needs(grouping: _Grouping, contacts: list[_Contact]) -> Iterator[tuple[int, list[int]]]:
    """Each group that alone would cause a birth, with the groups that help to stop it."""
    for table, shares in contacts:
        indices: dict[int, int] = {}
        for island, bits in shares:
            indices[grouping[island]] = indices.get(grouping[island], 0) | bits
        for group, index in indices.items():
            if index < len(table) and table[index]:  # past the table, its own dying cell is in the way
                yield group, [other for other in indices if other != group]


def _merged(grouping: _Grouping, pairs: Iterable[tuple[int, int]]) -> _Grouping:
    for first, second in pairs:
        low, high = sorted((grouping[first], grouping[second]))
        if low != high:
            grouping = tuple(low if group == high else group for group in grouping)
    return grouping
