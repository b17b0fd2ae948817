"""Each operation on patterns beside its like in python-lifelib, on a small pattern and on large ones."""

import functools

import numpy as np
import pytest
from peers import HAS_LIFELIB

import hashlife

pytestmark = pytest.mark.skipif(not HAS_LIFELIB, reason="python-lifelib is not installed")

GLIDER, BLOCK, HALO = "bo$2bo$3o!", "2o$2o!", "3o$3o$3o!"
TURNS = ["identity", "rot90", "rot180", "rot270", "flip_x", "flip_y", "swap_xy", "swap_xy_flip"]

PATTERNS = {
    "a glider and a block": lambda: hashlife.loads(GLIDER) | hashlife.loads(BLOCK).shift(9, 4),
    "the ash of a 300×300 soup": lambda: hashlife.Pattern.soup(300, 300, seed=1).advance(3000),
    "a billion gliders": lambda: hashlife.load("gosper").advance(30 * 10**9),
}
LISTING = {"components", "to coordinates", "from coordinates"}


def in_hashlife(path):
    """Each operation, as a function whose result is a number to compare."""
    pattern = hashlife.load(path)
    glider, block, halo = map(hashlife.loads, (GLIDER, BLOCK, HALO))
    halo, part = halo.shift(-1, -1), pattern - pattern.shift(1, 0)
    coordinates = functools.cache(pattern.to_coordinates)
    return {
        "components": lambda: len(pattern.components()),
        "canonical": lambda: pattern.canonical() is not None,
        "subset": lambda: part <= pattern,
        "to coordinates": lambda: len(pattern.to_coordinates()),
        "from coordinates": lambda: hashlife.Pattern.from_coordinates(coordinates()).population,
        "convolve": lambda: bool(pattern.convolve(halo)),
        "find": lambda: hashlife.find_shifts(block, pattern).population,
        "substitute": lambda: bool(
            hashlife.substitute(pattern, glider, block, any_orientation=True, any_phase=True)
        ),
    }


def in_lifelib(path):
    import lifelib

    tree = lifelib.load_rules("b3s23").lifetree(n_layers=1)
    pattern = tree.load(path)
    glider, block, halo = map(tree.pattern, (GLIDER, BLOCK, HALO))
    halo, part = halo.shift(-1, -1), pattern - pattern.shift(1, 0)
    ring, coordinates = block.convolve(halo) - block, functools.cache(pattern.coords)

    def from_coordinates():
        made = tree.pattern()
        made[coordinates()] = np.ones(len(coordinates()), np.uint64)
        return made.population

    return {
        "components": lambda: len(pattern.components()),
        "canonical": lambda: pattern.octodigest() is not None,
        "subset": lambda: part <= pattern,
        "to coordinates": lambda: len(pattern.coords()),
        "from coordinates": from_coordinates,
        "convolve": lambda: pattern.convolve(halo).nonempty(),
        "find": lambda: pattern.match(block, dead=ring).population,
        "substitute": lambda: pattern.replace(
            glider, block, halo=halo, n_phases=2, orientations=TURNS
        ).nonempty(),
    }


OPERATIONS = [*sorted(LISTING), "canonical", "subset", "convolve", "find", "substitute"]
CASES = [
    (operation, name)
    for operation in OPERATIONS
    for name in PATTERNS
    if "billion" not in name or operation not in LISTING
]


@pytest.mark.parametrize("program", ["hashlife", "lifelib"])
@pytest.mark.parametrize(("operation", "name"), CASES)
def test_operation(benchmark, figures, tmp_path, operation, name, program):
    path = str(tmp_path / "pattern.mc")
    hashlife.save(PATTERNS[name](), path)
    contenders = {"hashlife": in_hashlife(path)[operation], "lifelib": in_lifelib(path)[operation]}
    benchmark.group = f"{operation}: {name}"
    answer = benchmark.pedantic(contenders.pop(program), rounds=15, warmup_rounds=1)
    figures.race(benchmark, program, rival="lifelib", speed=1)
    [other] = contenders.values()
    assert answer == other()
