"""Scenes of gliders, as sets of cells, and patterns of them under each method."""

import random
from functools import cache

from life_facts import GLIDER, GOSPER_GUN, drawn, live_cells, soup

from hashlife import Engine, Pattern
from hashlife.dense import DenseLife

DIRECTIONS = [(1, 1), (-1, 1), (1, -1), (-1, -1)]
STILL_LIFES = [drawn(rows) for rows in ("oo oo", ".oo. o..o .oo.", "oo.. o.o. ..o. ..oo", ".o. o.o .oo")]


@cache
def _south_eastward(phase):
    dense = DenseLife(GLIDER, "B3/S23")
    dense.advance(phase)
    return live_cells(dense.array, dense.x, dense.y)


def glider(direction, x, y, age=0):
    """The glider that was near (x, y) `age` generations ago, or will be there if that is negative."""
    cells, phase = divmod(age, 4)
    right, down = direction
    return {(x + right * (cells + a - 1), y + down * (cells + b - 1)) for a, b in _south_eastward(phase)}


def stream(chance, direction, x, y, count, gaps=(14, 90), start=0):
    """Gliders on one lane, at uneven intervals. The first reaches (x, y) in `start` generations."""
    cells, age = set(), -start
    for _ in range(count):
        cells |= glider(direction, x, y, age)
        age -= chance.randint(*gaps)
    return cells


def passing_streams(count, lanes=1, seed=1):
    """Long streams that pass head-on without touching, which is the tree's worst case."""
    chance, cells = random.Random(seed), set()
    for lane in range(lanes):
        for direction, x in (((1, 1), 60 * lane), ((-1, -1), 60 * lane + 30)):
            cells |= stream(chance, direction, x, 0, count, (40, 200), start=-60 * count)
    return cells


def _turned(chance, array):
    array = array[:: chance.choice([1, -1]), :: chance.choice([1, -1])]
    return array.T if chance.random() < 0.5 else array


def random_scene(seed):
    """A few streams, still lifes, guns and soups, aimed at about one place."""
    chance, cells = random.Random(seed), set()
    spread = chance.choice([6, 16, 60])
    for _ in range(chance.randint(1, 5)):
        x, y = chance.randint(-spread, spread), chance.randint(-spread, spread)
        cells |= stream(
            chance, chance.choice(DIRECTIONS), x, y, chance.randint(1, 6), start=chance.randrange(200)
        )
    for _ in range(chance.randint(0, 3)):
        array = chance.choice([*STILL_LIFES, GOSPER_GUN, soup(seed, 6, 6)])
        cells |= set(live_cells(_turned(chance, array), chance.randint(-70, 40), chance.randint(-70, 40)))
    return cells


def by_tree(cells, rule="B3/S23"):
    return Pattern(cells, rule, engine=Engine(method="tree", threads=1))


def by_streams(cells, epoch=None, **options):
    return Pattern(cells, engine=Engine(method="streams", _epoch=epoch, **options))
