"""Small scripts, and single operations on small and large patterns, beside the same in python-lifelib."""

import functools
import itertools
import random

import numpy as np
import pytest
from peers import HAS_LIFELIB, LIFELIB_ORIENTATIONS, new_lifetree

import hashlife

pytestmark = pytest.mark.skipif(not HAS_LIFELIB, reason="python-lifelib is not installed")

GLIDER, ONCOMING, BLOCK, PI, HALO = "bo$2bo$3o!", "bo$o$3o!", "2o$2o!", "3o$obo$obo!", "3o$3o$3o!"
PLACEMENTS = list(itertools.product(range(10, 22), range(-5, 5)))
GAPS = random.Random(1).choices(range(20, 200), k=1000)
PLACES = list(itertools.product(range(-20, 21, 5), repeat=2))


def collide_in_hashlife():
    glider, other = hashlife.loads(GLIDER), hashlife.loads(ONCOMING)
    return [(glider | other.shift(dx, dy)).advance(1024).population for dx, dy in PLACEMENTS]


def collide_in_lifelib(tree):
    glider, other = tree.pattern(GLIDER), tree.pattern(ONCOMING)
    return [(glider | other.shift(dx, dy)).advance(1024).population for dx, dy in PLACEMENTS]


def stream_in_hashlife():
    timings = itertools.accumulate(GAPS)
    stream = hashlife.salvo([("SE", 0, timing) for timing in timings])
    return len(hashlife.gliders(stream)), hashlife.rewind(stream, 1000).population


def stream_in_lifelib(tree):
    glider = tree.pattern(GLIDER)
    stream = glider.stream([0, *GAPS])
    return len(glider.destream(stream)) - 1, stream[-1000].population


def contacts_in_hashlife():
    pi, block = hashlife.loads(PI), hashlife.loads(BLOCK)
    return [hashlife.first_contact(pi, block.shift(*place), 100) for place in PLACES]


def contacts_in_lifelib(tree):
    def first_contact(a, b):
        both = a | b
        for generation in range(1, 101):
            both, a, b = both[1], a[1], b[1]
            if both != a | b:
                return generation
        return None

    return [first_contact(tree.pattern(PI), tree.pattern(BLOCK).shift(*place)) for place in PLACES]


def envelope_in_hashlife():
    return hashlife.envelope(hashlife.loads(PI), 200).population


def envelope_in_lifelib(tree):
    now = seen = tree.pattern(PI)
    for _ in range(200):
        now = now[1]
        seen = seen | now
    return seen.population


JOBS = {
    "120 glider collisions, 1,024 generations each": (collide_in_hashlife, collide_in_lifelib),
    "a stream of 1,000 gliders laid out, read and rewound": (stream_in_hashlife, stream_in_lifelib),
    "the first contacts of a pi with a block in 81 places": (contacts_in_hashlife, contacts_in_lifelib),
    "the envelope of a pi for 200 generations": (envelope_in_hashlife, envelope_in_lifelib),
}


@pytest.mark.parametrize("job", JOBS)
def test_script(race_lifelib, job):
    race_lifelib(job, *JOBS[job], rounds=10)


PATTERNS = {
    "a glider and a block": lambda: hashlife.loads(GLIDER) | hashlife.loads(BLOCK).shift(9, 4),
    "the ash of a 300×300 soup": lambda: hashlife.Pattern.soup(300, 300, seed=1).advance(3000),
    "a billion gliders": lambda: hashlife.load("gosper").advance(30 * 10**9),
}
LISTING = {"components", "to coordinates", "from coordinates"}


def operations_in_hashlife(path):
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


def operations_in_lifelib(path):
    tree = new_lifetree()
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
            glider, block, halo=halo, n_phases=2, orientations=LIFELIB_ORIENTATIONS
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
    contenders = {
        "hashlife": operations_in_hashlife(path)[operation],
        "lifelib": operations_in_lifelib(path)[operation],
    }
    benchmark.group = f"{operation}: {name}"
    answer = benchmark.pedantic(contenders.pop(program), rounds=15, warmup_rounds=1)
    figures.race(benchmark, program, rival="lifelib", speed=1)
    [other] = contenders.values()
    assert answer == other()
