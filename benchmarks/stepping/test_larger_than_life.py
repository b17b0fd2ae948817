"""Larger than Life beside bgolly, on every file of Golly's collection, from file to population.

Most of the patterns recur, which would end our run at once. So skipping is turned off, and every generation
is worked out. Python's start-up is not counted, and each round has a fresh engine and prepares its rule anew.
"""

import pytest
from peers import GOLLY_PATTERNS, golly_population, needs_golly, needs_gollys_patterns
from timing import Job, agreed_answer, seconds_of

import hashlife
from hashlife.engine.stepping_methods import _long_range

FOLDER = GOLLY_PATTERNS / "Larger-than-Life"

pytestmark = [needs_golly, needs_gollys_patterns]

# So many generations take Golly about half a second.
GENERATIONS = {
    "Blinkers.mcl": 45_000,
    "Bosco.mcl": 180_000,
    "BugCollection.rle": 1_500,
    "BugGun.rle": 16_000,
    "BugReactions.rle": 2_600,
    "Butterfly.rle": 9_000,
    "Globe.mcl": 3_500,
    "Gnarl.mcl": 2_200,
    "GunCollection.rle": 700,
    "Jitterbug.rle": 500_000,
    "Majority.mcl": 4_500,
    "ModernArt.mcl": 7_000,
    "R100-NN-bug.rle": 70,
    "R100-alien-bug.rle": 900,
    "R500-alien-bug.rle": 24,
    "SlowShip.rle": 125_000,
    "SoldierBugs.rle": 18_000,
    "Waffle.mcl": 1_900,
}


def our_population(path, generations):
    _long_range._circuit.cache_clear()
    return hashlife.load(path, engine=hashlife.Engine()).advance(generations).population


@pytest.mark.parametrize("file", GENERATIONS)
def test_larger_than_life(results, fastest, monkeypatch, file):
    path, generations = FOLDER / file, GENERATIONS[file]
    monkeypatch.setattr(_long_range, "is_same_when_moved", lambda rule, right, down: False)
    jobs = {
        "hashlife": Job(lambda: our_population(path, generations)),
        "Golly": Job(lambda: golly_population(path, generations, "Larger than Life")),
    }
    timings = fastest(jobs, rounds=3)
    agreed_answer(timings)
    results.add("Larger than Life", path.stem, generations=generations, seconds=seconds_of(timings))
    results.hold_to("Golly", f"{path.stem}, {generations:,} generations", seconds_of(timings), speed=1)
