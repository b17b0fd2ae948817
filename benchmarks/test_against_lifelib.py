"""A small script beside the same in python-lifelib: two gliders collide in 120 placements."""

import pytest
from peers import HAS_LIFELIB

import hashlife

pytestmark = pytest.mark.skipif(not HAS_LIFELIB, reason="python-lifelib is not installed")

GLIDER, ONCOMING = "bo$2bo$3o!", "bo$o$3o!"
PLACEMENTS = [(dx, dy) for dx in range(10, 22) for dy in range(-5, 5)]


def collide_in_hashlife(engine):
    glider, other = (hashlife.loads(text, engine=engine) for text in (GLIDER, ONCOMING))
    return [(glider | other.shift(dx, dy)).advance(1024).population for dx, dy in PLACEMENTS]


def collide_in_lifelib(tree):
    glider, other = tree.pattern(GLIDER), tree.pattern(ONCOMING)
    return [(glider | other.shift(dx, dy)).advance(1024).population for dx, dy in PLACEMENTS]


@pytest.mark.parametrize("program", ["hashlife", "lifelib"])
def test_collisions(benchmark, figures, program):
    """Each round starts with nothing remembered. lifelib's compiling of the rule is not counted."""
    import lifelib

    session = lifelib.load_rules("b3s23")
    contenders = {
        "hashlife": (collide_in_hashlife, hashlife.Engine),
        "lifelib": (collide_in_lifelib, lambda: session.lifetree(n_layers=1)),
    }
    collide, fresh = contenders.pop(program)
    ((other_collide, other_fresh),) = contenders.values()
    benchmark.group = "120 glider collisions, 1,024 generations each"
    populations = benchmark.pedantic(collide, setup=lambda: ((fresh(),), {}), rounds=10)
    figures.race(benchmark, program, rival="lifelib", speed=1)
    assert populations == other_collide(other_fresh())
