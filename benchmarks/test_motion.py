"""Gliders, rewinding, envelopes and contacts, beside the same jobs in python-lifelib."""

import itertools
import random

import pytest
from peers import HAS_LIFELIB

import hashlife

pytestmark = pytest.mark.skipif(not HAS_LIFELIB, reason="python-lifelib is not installed")

GLIDER, BLOCK, PI = "bo$2bo$3o!", "2o$2o!", "3o$obo$obo!"
GAPS = random.Random(1).choices(range(20, 200), k=1000)
PLACES = list(itertools.product(range(-20, 21, 5), repeat=2))


def stream_in_hashlife(engine):
    timings = itertools.accumulate(GAPS)
    stream = hashlife.salvo([("SE", 0, timing) for timing in timings], engine=engine)
    return len(hashlife.gliders(stream)), hashlife.rewind(stream, 1000).population


def stream_in_lifelib(tree):
    glider = tree.pattern(GLIDER)
    stream = glider.stream([0, *GAPS])
    return len(glider.destream(stream)) - 1, stream[-1000].population


def contacts_in_hashlife(engine):
    pi, block = (hashlife.loads(text, engine=engine) for text in (PI, BLOCK))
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


def envelope_in_hashlife(engine):
    return hashlife.envelope(hashlife.loads(PI, engine=engine), 200).population


def envelope_in_lifelib(tree):
    now = seen = tree.pattern(PI)
    for _ in range(200):
        now = now[1]
        seen = seen | now
    return seen.population


JOBS = {
    "a stream of 1,000 gliders laid out, read and rewound": (stream_in_hashlife, stream_in_lifelib),
    "the first contacts of a pi with a block in 81 places": (contacts_in_hashlife, contacts_in_lifelib),
    "the envelope of a pi for 200 generations": (envelope_in_hashlife, envelope_in_lifelib),
}


@pytest.mark.parametrize("program", ["hashlife", "lifelib"])
@pytest.mark.parametrize("job", JOBS)
def test_motion(benchmark, figures, job, program):
    """Each round starts with nothing remembered. lifelib's compiling of the rule is not counted."""
    import lifelib

    session = lifelib.load_rules("b3s23")
    contenders = {
        "hashlife": (JOBS[job][0], hashlife.Engine),
        "lifelib": (JOBS[job][1], lambda: session.lifetree(n_layers=1)),
    }
    run, fresh = contenders.pop(program)
    ((other_run, other_fresh),) = contenders.values()
    benchmark.group = job
    answer = benchmark.pedantic(run, setup=lambda: ((fresh(),), {}), rounds=5)
    figures.race(benchmark, program, rival="lifelib", speed=1)
    assert answer == other_run(other_fresh())
