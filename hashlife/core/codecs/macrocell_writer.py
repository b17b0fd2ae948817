"""A tree, to the node lines of a macrocell file."""

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    NO_ID,
    Id,
    Quad,
    is_empty,
    members,
    occupied_row,
    quad,
    state_at,
)
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.fold import Fold
from cython.cimports.hashlife.core.tree.hash_map import HashMap
from cython.cimports.hashlife.core.tree.tree import Tree
from cython.cimports.libc.stdint import uint64_t


def write_macrocell(tree: Tree, multistate: bool) -> bytes:
    """The node lines of a tree, with 8×8 pictures at the bottom, or level-1 nodes if `multistate`."""
    writer: _Writer = _Writer(tree.store, multistate)
    writer.read(tree)
    return writer.text.contents()


class _Writer(Fold):
    """The fold that writes each distinct square once. An answer is the number of the square's line."""

    def __init__(self, store: Store, multistate: bool) -> None:
        super().__init__(store)
        self.text = Buffer()
        self._multistate = multistate
        self._line_count = 0
        self._written = [HashMap(32 * store.max_bytes) for _ in range(LEAF_LEVEL + 1)]

    def leaf(self, task: Quad) -> Id:
        return self._write_part(task.nw, LEAF_LEVEL, 0, 0)

    def merge(self, answers: Quad, level: cython.int) -> Id:
        position: cython.int
        self.text.put_number(level)
        for position in range(4):
            self.text.put(ord(" "))
            self.text.put_number(members(cython.address(answers))[position])
        self.text.put(ord("\n"))
        self._line_count += 1
        return self._line_count

    def _write_part(self, leaf: Id, level: cython.int, x: cython.int, y: cython.int) -> Id:
        """The line of a square inside a leaf; at level 0, the cell's state."""
        if level == 0:
            return state_at(self.arena, leaf, x, y)
        is_picture: cython.bint = level == 3 and not self._multistate
        cells: uint64_t = 0
        key: Quad
        index: cython.int
        if is_picture:
            for index in range(8):
                cells |= (
                    cython.cast(uint64_t, occupied_row(self.arena, leaf, y + index) >> x & 255) << 8 * index
                )
            key = quad(cython.cast(Id, cells), cells >> 32, 0, 0)
        else:
            half: cython.int = 1 << (level - 1)
            for index in range(4):
                part: Id = self._write_part(leaf, level - 1, x + half * (index & 1), y + half * (index >> 1))
                members(cython.address(key))[index] = part
        if is_empty(key):
            return 0
        written: HashMap = self._written[level]
        line: Id = written.get(key)
        if line == NO_ID:
            line = self._write_picture(cells) if is_picture else self.merge(key, level)
            written.put(key, line)
        return line

    def _write_picture(self, cells: uint64_t) -> cython.int:
        while cells:
            row: cython.int = cells & 255
            while row:
                self.text.put(ord("*") if row & 1 else ord("."))
                row >>= 1
            self.text.put(ord("$"))
            cells >>= 8
        self.text.put(ord("\n"))
        self._line_count += 1
        return self._line_count
