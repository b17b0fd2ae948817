"""The finest ways to group islands so that every group does alone what it does in company."""

from collections.abc import Iterable, Iterator, Sequence

from hashlife.analysis.census._orbits import PhasedRule
from hashlife.core.objects.lineage import Lineage

Contact = tuple[bytes, list[tuple[int, int]]]  # a table, and each island's bits of an index into it
Grouping = tuple[int, ...]  # for each island, the lowest island in its group

_MAX_GROUPINGS = 4096


def contacts_of(lineage: Lineage, phased: PhasedRule, islands: Sequence[int]) -> list[Contact]:
    """The dead cells that islands have shared so far, given the island of each label."""
    return [
        (phased.logic.tables[turn], [(islands[label], bits) for label, bits in shares])
        for turn, shares in sorted(lineage.contacts)
        if len({islands[label] for label, _ in shares}) > 1
    ]


def finest_groupings(island_count: int, contacts: list[Contact]) -> list[Grouping]:
    """The groupings with the most groups, among those in which no group needs another."""
    groupings = list(_groupings(island_count, contacts))
    most = max(len(set(grouping)) for grouping in groupings)
    return [grouping for grouping in groupings if len(set(grouping)) == most]


def _groupings(island_count: int, contacts: list[Contact]) -> Iterator[Grouping]:
    """Groupings in which no group needs another, the finest among them.

    A group that would give birth alone must join one of the others at that cell, and each is tried. Past
    `_MAX_GROUPINGS` tries, the best so far have to do.
    """
    waiting, found = [tuple(range(island_count))], False
    seen: set[Grouping] = set()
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


def _needs(grouping: Grouping, contacts: list[Contact]) -> Iterator[tuple[int, list[int]]]:
    """Each group that alone would cause a birth, with the groups that help to stop it."""
    for table, shares in contacts:
        indices: dict[int, int] = {}
        for island, bits in shares:
            indices[grouping[island]] = indices.get(grouping[island], 0) | bits
        for group, index in indices.items():
            if index < len(table) and table[index]:  # past the table, its own dying cell is in the way
                yield group, [other for other in indices if other != group]


def _merged(grouping: Grouping, pairs: Iterable[tuple[int, int]]) -> Grouping:
    for first, second in pairs:
        low, high = sorted((grouping[first], grouping[second]))
        if low != high:
            grouping = tuple(low if group == high else group for group in grouping)
    return grouping
