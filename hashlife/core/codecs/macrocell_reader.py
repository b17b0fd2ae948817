"""The node lines of a macrocell file, to a tree."""

from collections.abc import Mapping

import cython
from cython.cimports.hashlife.core.buffer import Buffer
from cython.cimports.hashlife.core.codecs.macrocell_reader import Line
from cython.cimports.hashlife.core.store.arena import (
    LEAF_LEVEL,
    MAX_PLANES,
    Id,
    Plane,
    members,
    quad,
)
from cython.cimports.hashlife.core.store.lock import yield_gil
from cython.cimports.hashlife.core.store.store import Store
from cython.cimports.hashlife.core.tree.shifting import shift_in_build
from cython.cimports.hashlife.core.tree.tree import Tree, minimal_tree
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset

from hashlife._support.errors import FormatError, LimitError
from hashlife._support.limits import MAX_LEVEL
from hashlife.core.codecs.errors import RefusedStateError, character_at, fault_at, line_at

LEVEL_LIMIT = cython.declare(uint64_t, MAX_LEVEL)
NUMBER_LIMIT = cython.declare(uint64_t, 10**18)


def read_macrocell(store: Store, data: bytes, states: Mapping[int, int], root: int = -1) -> Tree:
    """The tree in a macrocell file's node lines.

    `states` maps each state that it may use to the one to store. `root` is the number of the root's
    node, by default the last.
    """
    return store.build(lambda: cython.cast(_Reader, _Reader(store, data, states)).read(root))


class _Reader:
    """One reading of one file.

    Squares smaller than a leaf are kept as their lines, and drawn into each leaf that has them.
    """

    def __init__(self, store: Store, data: bytes, states: Mapping[int, int]) -> None:
        self._store = store
        self._data = data
        self._text = data  # bytes end in a NUL, which stops every scan
        self._offset, self._size = 0, len(data)
        self._depth = max(max(states.values()).bit_length(), 1)
        self._buffer = Buffer()
        self._line_count = 0
        for state in range(256):
            self._states[state] = states.get(state, -1)

    def read(self, root: cython.longlong) -> Tree:
        blank = cython.declare(Line)
        memset(cython.address(blank), 0, cython.sizeof(Line))
        self._add(blank)
        while self._offset < self._size:
            self._skip_blanks()
            first: cython.uchar = self._text[self._offset]
            if first in b".*$":
                self._add(self._read_picture())
            elif first not in b"#[\n" and self._offset < self._size:
                self._add(self._read_node())
            while self._offset < self._size and self._text[self._offset] != ord("\n"):
                self._offset += 1
            self._offset += 1
        count: cython.longlong = self._line_count
        if root >= count:
            raise FormatError(f"the last frame is node {root}, which is not defined")
        return self._tree(self._lines + (count - 1 if root < 0 else root))

    def _add(self, line: Line) -> cython.int:
        cython.cast(cython.pointer[Line], self._buffer.extend(cython.sizeof(Line)))[0] = line
        self._lines = cython.cast(cython.pointer[Line], self._buffer.start)
        self._line_count += 1
        return 0 if self._line_count % 2**16 else yield_gil()

    def _skip_blanks(self) -> cython.void:
        while self._text[self._offset] in b" \t\r":
            self._offset += 1

    def _read_picture(self) -> Line:
        text: cython.pointer[cython.const[cython.uchar]] = self._text
        offset: cython.Py_ssize_t = self._offset
        cells: uint64_t = 0
        column: uint64_t = 0
        row: uint64_t = 0
        outside: cython.bint = False
        while text[offset] in b".*$":
            alive: uint64_t = text[offset] == ord("*")
            row_ends: uint64_t = text[offset] == ord("$")
            outside |= alive & ((column | row) >= 8)
            cells |= alive << ((8 * row + column) & 63)
            column, row = (column + 1) & (row_ends - 1), row + row_ends
            offset += 1
        self._offset = offset
        if outside:
            raise fault_at(self._data, offset, "a leaf is larger than 8 by 8")
        self._skip_blanks()
        if self._offset < self._size and text[self._offset] != ord("\n"):
            found = character_at(self._data, self._offset)
            raise fault_at(self._data, offset, f"expected . * or $ in a leaf, not {found}")
        line = cython.declare(Line)
        line.level, line.is_picture, line.content.cells = 3, True, cells
        return line

    def _read_node(self) -> Line:
        level: uint64_t = self._read_number()
        if level > LEVEL_LIMIT:
            raise LimitError(
                f"line {line_at(self._data, self._offset)}: a level can be at most {MAX_LEVEL:,}"
            )
        if level == 0:
            raise fault_at(self._data, self._offset, "a node's level must be at least 1")
        line = cython.declare(Line)
        line.level, line.is_picture = level, False
        parts: cython.pointer[Id] = members(cython.address(line.content.parts))
        position: cython.int
        for position in range(4):
            parts[position] = self._check_part(self._read_number(), level - 1)
        if level == LEAF_LEVEL:
            line.content.square = self._leaf(cython.address(line), 0, 0)
        elif level > LEAF_LEVEL:
            for position in range(4):
                parts[position] = self._lines[parts[position]].content.square
            line.content.square = self._store.join(line.content.parts)
        return line

    def _read_number(self) -> uint64_t:
        self._skip_blanks()
        start: cython.Py_ssize_t = self._offset
        number: uint64_t = 0
        while ord("0") <= self._text[self._offset] <= ord("9"):
            number = min(10 * number + (self._text[self._offset] - ord("0")), NUMBER_LIMIT)
            self._offset += 1
        following: cython.uchar = self._text[self._offset]
        if self._offset < self._size and following not in b" \t\r\n":
            found = character_at(self._data, self._offset)
            raise fault_at(self._data, start, f"expected a leaf, or a level and four children, not {found}")
        if self._offset == start:
            raise fault_at(self._data, start, "a node needs a level and four children")
        return number

    def _check_part(self, number: uint64_t, level: cython.int) -> uint32_t:
        """A child of this level as it is kept: the number of its line, or at level 0 the state to store."""
        if level == 0:
            if number > 255 or self._states[number] < 0:
                raise RefusedStateError(number, line_at(self._data, self._offset))
            return self._states[number]
        if number >= self._line_count:
            raise self._fault(f"node {number} is not defined yet")
        if number and self._lines[number].level != level:
            raise self._fault(
                f"node {number} has level {self._lines[number].level}, where {level} was expected"
            )
        return number

    def _fault(self, problem: str) -> FormatError:
        return fault_at(self._data, self._offset, problem)

    def _draw(
        self, line: cython.pointer[Line], x: cython.int, y: cython.int, planes: cython.pointer[Plane]
    ) -> cython.void:
        index: cython.int
        plane: cython.int
        if line.is_picture:
            for index in range(8):
                planes.rows[y + index] |= cython.cast(uint32_t, line.content.cells >> 8 * index & 255) << x
            return
        half: cython.int = 1 << (line.level - 1)
        for index in range(4):
            part: uint32_t = members(cython.address(line.content.parts))[index]
            left: cython.int = x + half * (index & 1)
            top: cython.int = y + half * (index >> 1)
            if line.level == 1:
                for plane in range(self._depth):
                    planes[plane].rows[top] |= (part >> plane & 1) << left
            elif part:
                self._draw(self._lines + part, left, top, planes)

    def _leaf(self, line: cython.pointer[Line], x: cython.int, y: cython.int) -> Id:
        planes = cython.declare(Plane[MAX_PLANES])
        memset(planes, 0, self._depth * cython.sizeof(Plane))
        self._draw(line, x, y, planes)
        return self._store.leaf(planes, self._depth)

    def _tree(self, root: cython.pointer[Line]) -> Tree:
        if root.level > LEAF_LEVEL or root.level == 0:
            return minimal_tree(self._store, root.content.square, max(root.level, LEAF_LEVEL + 1))
        leaf: Id = root.content.square if root.level == LEAF_LEVEL else self._leaf(root, 0, 0)
        half: cython.int = 1 << (root.level - 1)
        return shift_in_build(
            minimal_tree(self._store, self._store.join(quad(0, 0, 0, leaf)), LEAF_LEVEL + 1), -half, -half
        )
