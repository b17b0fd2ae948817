"""Random still lifes, oscillators and spaceships, with their phases from the oracle."""

import random
from itertools import product

from hypothesis import assume, strategies as st
from life_facts import seeds

from hashlife import Pattern
from hashlife.dense import DenseLife

LONGEST = 30
ISOTROPIC = ["B3/S23", "B36/S125", "B2in3/S123a", "B34/S34", "B35/S236", "B2-a/S12", "B2/S013V", "345/3/6"]
ISOTROPIC += ["12/34/3", "B0123478/S34678", "B01245/S0125", "B013468/S02"]
HEXAGONAL = ["B2/S34H", "B2o/S2m34H", "B24/S35H"]

TURNS = [(a, 0, 0, d) for a, d in product((1, -1), repeat=2)]
TURNS += [(0, b, c, 0) for b, c in product((1, -1), repeat=2)]


def history(pattern, generations, rule=None):
    """The (x, y, state) of the cells in each generation up to this one."""
    box = pattern.bbox
    oracle = DenseLife(
        pattern.to_array(), rule or pattern.rule, x=box.x, y=box.y, generation=pattern.generation
    )
    phases = [frozenset(pattern.states())]
    for _ in range(generations):
        oracle.advance(1)
        array, left, top = oracle.array, oracle.x, oracle.y
        phases.append(frozenset((x, y, int(array[y - top, x - left])) for x, y in oracle.cells()))
    return phases


def shape(cells, turn=(1, 0, 0, 1)):
    a, b, c, d = turn
    turned = [(a * x + b * y, c * x + d * y, state) for x, y, state in cells]
    left, top, _ = min(turned, default=(0, 0, 0))
    return {(x - left, y - top, state) for x, y, state in turned}


def _ash(rule, chance):
    """What a small soup, often a symmetric one, has become if it soon recurs; and its period."""
    cells = {(chance.randrange(-1, 4), chance.randrange(-1, 4)) for _ in range(chance.randrange(2, 14))}
    for a, b, c, d in chance.sample(TURNS, chance.randrange(3)):
        right, down = chance.randrange(2), chance.randrange(2)
        cells |= {(a * x + b * y + right, c * x + d * y + down) for x, y in cells}
    ash = Pattern(cells, rule).shift(chance.randrange(-40, 40), chance.randrange(-40, 40))
    ash = ash.advance(chance.randrange(40, 44))
    if not 0 < ash.population < 100:
        return None
    flashes = rule.startswith("B0") and not rule.endswith("8")
    goal, ages = shape(ash.states()), range(1 + flashes, LONGEST, 1 + flashes)
    period = next((age for age in ages if shape(ash.advance(age).states()) == goal), None)
    return period and (ash, period)


@st.composite
def periodic(draw, rules):
    """A pattern, and its cells in each generation of one period and in the next generation."""
    rule, chance = draw(st.sampled_from(rules)), random.Random(draw(seeds))
    found = list(filter(None, (_ash(rule, chance) for _ in range(12))))
    assume(found)
    pattern, period = max(found, key=lambda each: each[1])
    return pattern, history(pattern, period)


def periods_of_cells(phases):
    """The period of each cell that is ever alive, given the phases of one period."""
    states = [{(x, y): state for x, y, state in phase} for phase in phases]
    lives = {cell: [phase.get(cell) for phase in states] for cell in set().union(*states)}
    return {
        cell: next(lag for lag in range(1, len(life) + 1) if life == life[lag:] + life[:lag])
        for cell, life in lives.items()
    }
