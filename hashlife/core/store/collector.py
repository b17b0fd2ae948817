"""Collection: mark what must or should stay, then slide it to the start of the arena.

Sliding keeps squares in the order they were made and leaves no holes, so making a square stays a pointer
bump and the cap is shared freely between nodes and leaves. A square's new place is the number of marks
before it. Ids change: whoever holds one across a collection must have given it to the store as a root.
"""

import cython
from cython.cimports.hashlife.core.platform import (
    atomic_store,
    compare_words,
    popcount,
    prefetch,
    trailing_zeros,
)
from cython.cimports.hashlife.core.store.arena import (
    Arena,
    Id,
    Node,
    Plane,
    Quad,
    child,
    children,
    depth_of,
    is_leaf,
    leaf_id,
    members,
    room_for_squares,
)
from cython.cimports.hashlife.core.store.collector import Marks
from cython.cimports.hashlife.core.store.consing import (
    NODE_BYTES,
    PLANE_BYTES,
    file_entry,
    hash_planes,
    hash_quad,
    home_slot,
    make_entry,
)
from cython.cimports.hashlife.core.store.memo import FULL, make_memo, result_of, tag_of, was_used
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.stdlib import qsort
from cython.cimports.libc.string import memmove, memset


class Collector:
    """One collection of one arena, which no other thread may touch meanwhile."""

    def prepare(self, arena: cython.pointer[Arena]) -> cython.int:
        """Start with only the empty square marked.

        The marks and the stack overwrite the densities and populations, which must be cleared afterwards. So
        a collection needs no memory from the system. They fit, since no node is on the stack twice.
        """
        node_words: uint64_t = arena.node_supply.count // 64 + 2
        plane_words: uint64_t = arena.plane_supply.count // 64 + 2
        self.arena = arena
        self._nodes.words = cython.cast(cython.pointer[uint64_t], arena.densities)
        self._nodes.totals = cython.cast(cython.pointer[uint32_t], self._nodes.words + node_words)
        self._stack = self._nodes.totals + node_words
        self._planes.words = cython.cast(cython.pointer[uint64_t], arena.leaf_populations)
        self._leaf_starts = self._planes.words + plane_words
        self._planes.totals = cython.cast(cython.pointer[uint32_t], self._leaf_starts + plane_words)
        memset(self._nodes.words, 0, node_words * cython.sizeof(uint64_t))
        memset(self._planes.words, 0, 2 * plane_words * cython.sizeof(uint64_t))
        _set(self._nodes.words, 0)
        _set(self._planes.words, 0)
        return 0

    def keep(self, square: Id) -> cython.void:
        """Mark a square and all that it is made of."""
        height: cython.int = 0
        position: cython.int
        part: Id
        if self._mark(square):
            self._stack[0], height = square, 1
        while height:
            height -= 1
            square = self._stack[height]
            for position in range(4):
                part = child(self.arena, square, position)
                if self._mark(part):
                    prefetch(cython.address(self.arena.nodes[part >> 1]))
                    self._stack[height] = part
                    height += 1

    def _mark(self, square: Id) -> cython.bint:
        """Whether a square's children have yet to be visited. The square itself is marked."""
        plane: cython.int
        if self._is_kept(square):
            return False
        self.kept_entries += 1
        if is_leaf(square):
            _set(self._leaf_starts, square >> 4)
            for plane in range(depth_of(square)):
                _set(self._planes.words, (square >> 4) + plane)
            self.kept_bytes += depth_of(square) * PLANE_BYTES
            return False
        _set(self._nodes.words, square >> 1)
        self.kept_bytes += NODE_BYTES
        return True

    def _is_kept(self, square: Id) -> cython.bint:
        if is_leaf(square):
            return _is_set(self._planes.words, square >> 4)
        return _is_set(self._nodes.words, square >> 1)

    def keep_useful_memos(self, share: cython.double, sparing_full_speed: cython.bint) -> cython.void:
        """Keep memos, newest first, in up to `share` of the room that is left.

        First come those that have saved work since the last collection, then those of nodes that stay anyway.
        With `sparing_full_speed`, every full-speed memo is among the first.
        """
        index: uint64_t
        kind: cython.int
        turn: cython.int
        max_bytes: uint64_t = _part_way(self.kept_bytes, room_for_squares(self.arena), share)
        max_entries: uint64_t = _part_way(self.kept_entries, self.arena.max_entries, share)
        if sparing_full_speed:  # the index is far from its final size
            max_entries = self.arena.max_entries
        for turn in range(2):
            index = self.arena.node_supply.count
            while index > 1 and self.kept_bytes < max_bytes and self.kept_entries < max_entries:
                index -= 1
                node: Id = cython.cast(Id, index << 1)
                for kind in range(2):
                    memo: uint64_t = self.arena.nodes[index].memos[kind]
                    spared: cython.bint = was_used(memo) or (sparing_full_speed and kind == FULL)
                    if tag_of(memo) and (self._is_kept(node) if turn else spared):
                        self.keep(node)
                        self.keep(result_of(memo))

    def keep_highest_memos(self, share: cython.double) -> cython.void:
        """Keep memos, from the highest level down, in up to `share` of the room that is left.

        They cost the most to work out again, and in a regular pattern they spare the need for all below them.
        It sorts them in the index, so `compact` must follow.
        """
        order: cython.pointer[uint64_t] = self.arena.slots
        count: uint64_t = self.arena.node_supply.count
        max_bytes: uint64_t = _part_way(self.kept_bytes, room_for_squares(self.arena), share)
        max_entries: uint64_t = _part_way(self.kept_entries, self.arena.max_entries, share)
        kind: cython.int
        _list_by_level(self.arena, order)
        while count > 1 and self.kept_bytes < max_bytes and self.kept_entries < max_entries:
            count -= 1
            node: Id = cython.cast(Id, order[count])
            for kind in range(2):
                memo: uint64_t = self.arena.nodes[node >> 1].memos[kind]
                if tag_of(memo):
                    self.keep(node)
                    self.keep(result_of(memo))

    def new_id(self, square: Id) -> Id:
        """The id that a kept square has after `compact`."""
        if is_leaf(square):
            return leaf_id(_rank(cython.address(self._planes), square >> 4), depth_of(square))
        return cython.cast(Id, _rank(cython.address(self._nodes), square >> 1) << 1)

    def compact(self, keep_memos: cython.bint) -> cython.void:
        """Move what was kept, and index it afresh."""
        arena: cython.pointer[Arena] = self.arena
        node_count: uint64_t = _add_up(cython.address(self._nodes), arena.node_supply.count)
        plane_count: uint64_t = _add_up(cython.address(self._planes), arena.plane_supply.count)
        memset(arena.slots, 0, arena.slot_count * cython.sizeof(uint64_t))
        self._slide_nodes(keep_memos)
        self._slide_leaves()
        arena.node_supply.count, arena.plane_supply.count = node_count, plane_count
        arena.entry_count, arena.was_refused = self.kept_entries, False
        atomic_store(cython.address(arena.byte_count), self.kept_bytes)  # `used_bytes` takes no lock

    def _slide_nodes(self, keep_memos: cython.bint) -> cython.void:
        queue = cython.declare(uint64_t[16])
        node: Node
        word_index: uint64_t
        word: uint64_t
        memo: uint64_t
        position: cython.int
        target: uint64_t = 1
        memset(queue, 0, cython.sizeof(queue))
        for word_index in range(self.arena.node_supply.count // 64 + 1):
            word = self._nodes.words[word_index] ^ (word_index == 0)  # the empty node stays as it is
            while word:
                node = self.arena.nodes[word_index * 64 + trailing_zeros(word)]
                word &= word - 1
                for position in range(4):
                    members(cython.address(node.children))[position] = self.new_id(
                        members(cython.address(node.children))[position]
                    )
                for position in range(2):
                    memo = node.memos[position]
                    node.memos[position] = 0
                    if keep_memos and tag_of(memo) and self._is_kept(result_of(memo)):
                        node.memos[position] = make_memo(tag_of(memo), self.new_id(result_of(memo)))
                self.arena.nodes[target] = node
                entry: uint64_t = make_entry(hash_quad(node.children), cython.cast(Id, target << 1))
                _file_soon(self.arena, queue, target, entry)
                target += 1
        for position in range(16):
            _file_soon(self.arena, queue, position, 0)

    def _slide_leaves(self) -> cython.void:
        planes: cython.pointer[Plane] = self.arena.planes
        word_index: uint64_t
        word: uint64_t
        source: uint64_t
        depth: cython.int
        target: uint64_t = 1
        for word_index in range(self.arena.plane_supply.count // 64 + 1):
            word = self._leaf_starts[word_index]
            while word:
                source = word_index * 64 + trailing_zeros(word)
                word &= word - 1
                depth = 1
                while _is_set(self._planes.words, source + depth) and not _is_set(
                    self._leaf_starts, source + depth
                ):
                    depth += 1
                memmove(planes + target, planes + source, depth * cython.sizeof(Plane))
                file_entry(
                    self.arena, make_entry(hash_planes(planes + target, depth), leaf_id(target, depth))
                )
                target += depth


def _list_by_level(arena: cython.pointer[Arena], order: cython.pointer[uint64_t]) -> cython.void:
    """Write `height << 32 | id` for each node, in rising order. The height is counted from the leaves."""
    index: uint64_t
    order[0] = 0
    for index in range(1, arena.node_supply.count):
        square: Id = cython.cast(Id, index << 1)
        height: uint64_t = 0
        while not is_leaf(square) and square >> 1 >= index:
            parts: Quad = children(arena, square)
            square, height = parts.nw or parts.ne or parts.sw or parts.se, height + 1
        if not is_leaf(square):
            height += order[square >> 1] >> 32
        order[index] = height << 32 | index << 1
    qsort(order, arena.node_supply.count, cython.sizeof(uint64_t), compare_words)


def _is_set(words: cython.pointer[uint64_t], index: uint64_t) -> cython.bint:
    return words[index >> 6] >> (index & 63) & 1


def _set(words: cython.pointer[uint64_t], index: uint64_t) -> cython.void:
    words[index >> 6] |= cython.cast(uint64_t, 1) << (index & 63)


def _rank(marks: cython.pointer[Marks], index: uint64_t) -> uint64_t:
    """How many marks come before an index. `_add_up` must have been called."""
    below: uint64_t = (cython.cast(uint64_t, 1) << (index & 63)) - 1
    return marks.totals[index >> 6] + popcount(marks.words[index >> 6] & below)


def _add_up(marks: cython.pointer[Marks], count: uint64_t) -> uint64_t:
    """How many of `count` items are marked. It fills in the `totals`."""
    total: uint32_t = 0
    index: uint64_t
    for index in range(count // 64 + 1):
        marks.totals[index] = total
        total += popcount(marks.words[index])
    return total


def _file_soon(
    arena: cython.pointer[Arena], queue: cython.pointer[uint64_t], turn: uint64_t, entry: uint64_t
) -> cython.void:
    """Index an entry 16 turns from now, by when its slot will be in the cache."""
    if queue[turn % 16]:
        file_entry(arena, queue[turn % 16])
    queue[turn % 16] = entry
    prefetch(home_slot(arena, entry >> 32))


def _part_way(start: uint64_t, end: uint64_t, share: cython.double) -> uint64_t:
    return start + cython.cast(uint64_t, (end - start) * share) if start < end else start
