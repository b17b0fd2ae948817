"""Shapes that are only still lifes and blinkers side by side, as most new shapes in ash are.

The general census would find the same objects in them, but takes several times as long.
"""

from collections import Counter
from collections.abc import Callable, Sequence

import cython
from cython.cimports.hashlife.core.ash.composites import SHARED, SIDE, SITE_COUNT, Site
from cython.cimports.hashlife.core.ash.shapes import Repeater
from cython.cimports.libc.string import memset

from hashlife.core import Cell

Shape = tuple[Cell, ...]
Parts = list[list[Cell]]


def composite(shape: Shape, table: bytes, learn: Callable[[Shape], "Repeater | None"]) -> "Repeater | None":
    """What a shape does under a two-state rule, if its islands stay put, have period 1 or 2, and keep apart.

    `learn` says what an island does.
    """
    islands = _islands(shape)
    phases: list[Parts] = [[], []]
    codes: Counter[str] = Counter()
    period = 1
    if len(islands) == 1:
        return None
    for island in islands:
        left, top, _ = island[0]
        part: Repeater = learn(tuple([(x - left, y - top, state) for x, y, state in island]))
        if part is None or part.period > 2 or part.right or part.down:
            return None
        for time in range(2):
            phases[time].append(part.cells(time % part.period, left, top))
        codes.update(part.codes)
        period = max(period, part.period)
    if not _keep_apart(phases, table):
        return None
    return Repeater([[cell for cells in parts for cell in cells] for parts in phases[:period]], 0, 0, codes)


def _islands(shape: Shape) -> Parts:
    """The islands of a shape, each with its cells sorted."""
    left_over, islands = list(shape), []
    x: cython.int
    y: cython.int
    other_x: cython.int
    other_y: cython.int
    while left_over:
        island = [left_over.pop()]
        for x, y, _ in island:
            for index in range(len(left_over) - 1, -1, -1):
                other_x, other_y, _ = left_over[index]
                if -1 <= other_x - x <= 1 and -1 <= other_y - y <= 1:
                    island.append(left_over.pop(index))
        islands.append(sorted(island))
    return islands


def _keep_apart(phases: Sequence[Parts], table: cython.p_const_uchar) -> cython.bint:
    """Whether each neighbourhood that parts share is of a cell that stays dead, with all and with each."""
    sites = cython.declare(Site[SITE_COUNT][2])  # for each phase
    time: cython.int
    place: cython.int
    if not (_fill(sites[0], phases[0]) and _fill(sites[1], phases[1])):
        return False
    for time in range(2):
        for place in range(SITE_COUNT):
            site: Site = sites[time][place]
            is_ever_alive: cython.bint = (site.neighbourhood | sites[1 - time][place].neighbourhood) & 1 << 4
            if site.part == SHARED and (is_ever_alive or table[site.neighbourhood]):
                return False
    return True


def _fill(sites: cython.pointer[Site], parts: Parts) -> cython.bint:
    """Whether the cells of these parts fit on the sites, whose neighbourhoods it sets."""
    number: cython.int
    bit: cython.int
    x: cython.int
    y: cython.int
    memset(sites, 0, SITE_COUNT * cython.sizeof(Site))
    for number, cells in enumerate(parts, 1):
        for x, y, _ in cells:
            x, y = x + 3, y + SIDE // 2  # a shape's first cell is its westmost, and a phase may pass it
            if not (0 < x < SIDE - 1 and 0 < y < SIDE - 1):
                return False
            for bit in range(9):
                site: cython.pointer[Site] = sites + (y + bit // 3 - 1) * SIDE + x + bit % 3 - 1
                site.neighbourhood |= 1 << bit
                site.part = number if site.part in (0, number) else SHARED
    return True
