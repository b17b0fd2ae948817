"""A census by brute force, from every generation of a two-state pattern as a set of cells."""

import itertools
from collections import Counter

from hashlife import Pattern
from hashlife.dense import DenseLife

WINDOW = 16  # the longest period that it finds
SPARK = 4  # a spark that is cut off from its parent is gone after this many generations


def oracle_history(cells, rule, generations):
    start = Pattern(cells, rule)
    box = start.bbox
    dense, history = DenseLife(start.to_array(), rule, x=box.x, y=box.y), [frozenset(cells)]
    for _ in range(generations):
        dense.advance(1)
        history.append(frozenset(dense.cells()))
    return history


def corner(cells):
    return min(x for x, _ in cells), min(y for _, y in cells)


def moved(cells, dx, dy):
    return frozenset((x + dx, y + dy) for x, y in cells)


def at_origin(cells):
    left, top = corner(cells)
    return moved(cells, -left, -top)


def orbit(cells, rule, history_of):
    """The phases and the displacement."""
    history = history_of(cells, rule, WINDOW)
    period = next(t for t in range(1, WINDOW + 1) if at_origin(history[t]) == at_origin(cells))
    (x, y), (later_x, later_y) = corner(cells), corner(history[period])
    return history[:period], later_x - x, later_y - y


def likeness(phases):
    """The same for an object in any phase and orientation."""
    return frozenset(
        at_origin([(a * y, b * x) if swap else (a * x, b * y) for x, y in phase])
        for phase in phases
        for a, b, swap in itertools.product((1, -1), (1, -1), (False, True))
    )


def pieces(history, reach):
    """The histories of the parts that stay more than `reach` apart, in one generation and the next."""
    left = {(t, x, y) for t, cells in enumerate(history) for x, y in cells}
    steps = list(itertools.product((-1, 0, 1), range(-reach, reach + 1), range(-reach, reach + 1)))
    while left:
        piece = [left.pop()]
        for t, x, y in piece:
            near = left.intersection([(t + dt, x + dx, y + dy) for dt, dx, dy in steps])
            left -= near
            piece += near
        yield [frozenset((x, y) for when, x, y in piece if when == t) for t in range(len(history))]


def separate(islands, rule, history_of):
    """Take out the fewest islands that need no others and that no others need, and so on."""

    def joined(group):
        return [frozenset().union(*cells) for cells in zip(*group, strict=True)]

    def stands_alone(group):
        return history_of(joined(group)[0], rule, WINDOW) == joined(group)

    for size in range(1, len(islands)):
        for group in itertools.combinations(islands, size):
            rest = [island for island in islands if island not in group]
            if stands_alone(group) and stands_alone(rest):
                return [joined(group)[SPARK], *separate(rest, rule, history_of)]
    return [joined(islands)[SPARK]]


def slow_census(cells, rule, generations, history_of=oracle_history):
    """The lifespan, population and likenesses of a pattern whose parts are well apart after `generations`."""
    history = history_of(cells, rule, generations - SPARK + WINDOW)
    orbits = [
        orbit(found, rule, history_of)
        for cluster in pieces(history[generations - SPARK :], 2)
        for found in separate(list(pieces(cluster, 1)), rule, history_of)
        if found
    ]

    def traced_back(generation):
        cells = []
        for phases, dx, dy in orbits:
            laps, phase = divmod(generation - generations, len(phases))
            cells += moved(phases[phase], laps * dx, laps * dy)
        return sorted(cells)

    lifespan = generations
    while lifespan and traced_back(lifespan - 1) == sorted(history[lifespan - 1]):
        lifespan -= 1
    return lifespan, len(history[lifespan]), Counter(likeness(phases) for phases, _, _ in orbits)
