"""Counting the different nodes that pass through a store, however often each is dropped and made again."""

import cython
from cython.cimports.hashlife.core.platform import scrambled
from cython.cimports.hashlife.core.store.arena import Arena, Id, child, depth_of, is_leaf, planes_of
from cython.cimports.hashlife.core.store.consing import hash_planes
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset

MAX_SAMPLE_SIZE = 4096


class Novelty:
    """An estimate, `count`, of how many different nodes have been looked at.

    Ids change, so a node is known by a hash of its cells. The sample has every hash that is a multiple of
    `_rarity`, which doubles whenever the sample grows too large.
    """

    def __init__(self) -> None:
        self.count = self.look_count = 0
        self._rarity = 1
        self._sample: set[int] = set()

    def look_at(self, arena: cython.pointer[Arena]) -> cython.int:
        """Count the nodes of an arena that is about to be collected. It overwrites their densities."""
        hashes: cython.pointer[uint64_t] = cython.cast(cython.pointer[uint64_t], arena.densities)
        index: uint64_t
        self.look_count += 1
        with cython.nogil:
            _hash_nodes(arena, hashes)
        for index in range(1, arena.node_supply.count):
            if hashes[index] & (self._rarity - 1) == 0 and hashes[index] not in self._sample:
                self._sample.add(hashes[index])
                self.count += self._rarity
                if len(self._sample) > MAX_SAMPLE_SIZE:
                    self._rarity *= 2
                    self._sample = {code for code in self._sample if code % self._rarity == 0}
        return 0


def _hash_nodes(arena: cython.pointer[Arena], hashes: cython.pointer[uint64_t]) -> cython.void:
    """Write a hash for each node. Only with threads does a child come after its parent, and then seldom."""
    index: uint64_t
    memset(hashes, 0, arena.node_supply.count * cython.sizeof(uint64_t))
    for index in range(1, arena.node_supply.count):
        while not hashes[index]:
            node: Id = cython.cast(Id, index << 1)
            while node:
                node = _hash_or_part(arena, hashes, node)


def _hash_or_part(arena: cython.pointer[Arena], hashes: cython.pointer[uint64_t], node: Id) -> Id:
    """A child of the node that has no hash yet. If there is none it gives 0, and the node has its hash."""
    code: uint64_t = 0
    position: cython.int
    for position in range(4):
        part: Id = child(arena, node, position)
        if is_leaf(part):
            code += hash_planes(planes_of(arena, part), depth_of(part))
        elif part and not hashes[part >> 1]:
            return part
        else:
            code += hashes[part >> 1]
        code = scrambled(code ^ cython.cast(uint64_t, 0x2545F4914F6CDD1D))
    hashes[node >> 1] = code or 1
    return 0
