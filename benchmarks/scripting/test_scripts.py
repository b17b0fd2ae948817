"""Small scripts beside the same in python-lifelib."""

import itertools
import random

import pytest
from peers import needs_lifelib

import hashlife

pytestmark = needs_lifelib

GLIDER, ONCOMING, BLOCK, PI = "bo$2bo$3o!", "bo$o$3o!", "2o$2o!", "3o$obo$obo!"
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
    "A stream of 1,000 gliders laid out, read and rewound": (stream_in_hashlife, stream_in_lifelib),
    "The first contacts of a pi with a block in 81 places": (contacts_in_hashlife, contacts_in_lifelib),
    "The envelope of a pi for 200 generations": (envelope_in_hashlife, envelope_in_lifelib),
}


@pytest.mark.parametrize("job", JOBS)
def test_script(race_lifelib, job):
    race_lifelib(job, *JOBS[job], rounds=10)
