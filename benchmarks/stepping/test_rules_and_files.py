"""Rules, grids and loading beside bgolly. Each job is timed from file to population.

Python's start-up is not counted, and every round has a fresh engine and prepares its rule anew.
"""

import base64
import random
from functools import partial

import pytest
from machine import CORES, KERNELS
from peers import golly_population, needs_golly
from timing import Job, agreed_answer, seconds_of

import hashlife
from hashlife.core.kernel.circuit import circuit_for

pytestmark = needs_golly

SOUP_SIDE = SOUP_GENERATIONS = 1024
ENGINES = {"1 thread": {"threads": 1}}
if CORES > 1:
    ENGINES["all threads"] = {}
if "avx2" in KERNELS[1:]:
    ENGINES["1 thread, AVX2"] = {"threads": 1, "_kernel": "avx2"}

# It takes the most gates of any kind of rule, and never settles. Its first bit is clear, so it has no B0.
RANDOM_MAP = "MAP" + base64.b64encode(b"\0" + random.Random(1).randbytes(63)).decode().rstrip("=")

# The rule, Golly's fastest algorithm for a soup in it, and the least speed over that with any of ENGINES.
RULES = {
    "Life": ("B3/S23", "QuickLife", 2),
    "totalistic": ("B3678/S34678", "QuickLife", 1),
    "isotropic": ("B3/S2-i34q", "QuickLife", 1),
    "isotropic, many letters": ("B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "QuickLife", 1),
    "isotropic, chaotic": ("B34-ai/S34-q", "QuickLife", 1),
    "hexagonal": ("B2/S34H", "QuickLife", 1),
    "von Neumann": ("B13/S012V", "QuickLife", 1),
    "B0": ("B0123478/S01234678", "QuickLife", 1),
    "a random table": (RANDOM_MAP, "QuickLife", 1),
    "Generations": ("345/2/4", "Generations", 20),
    "torus": (f"B3/S23:T{SOUP_SIDE},{SOUP_SIDE}", "QuickLife", 20),
}

FORMATS = {"rle": ("RLE", "QuickLife"), "mc": ("macrocell", "HashLife")}  # with the algorithm that Golly uses
# The sides of soups whose files take about 1 MB and 10 MB.
FILES = {("rle", 1): 1150, ("rle", 10): 3630, ("mc", 1): 950, ("mc", 10): 3000}


def our_population(path, generations, options):
    circuit_for.cache_clear()
    return hashlife.load(path, engine=hashlife.Engine(**options)).advance(generations).population


def race(fastest, path, generations, algorithm, engines):
    """The seconds of each of our engines and of Golly, which must agree."""
    jobs = {name: partial(our_population, path, generations, ENGINES[name]) for name in engines}
    jobs["Golly"] = partial(golly_population, path, generations, algorithm)
    timings = fastest({name: Job(work) for name, work in jobs.items()}, rounds=5)
    agreed_answer(timings)
    return seconds_of(timings)


@pytest.mark.parametrize("family", RULES)
def test_soup(results, fastest, tmp_path, family):
    rule, algorithm, speed = RULES[family]
    hashlife.save(hashlife.Pattern.soup(SOUP_SIDE, SOUP_SIDE, rule, seed=1), tmp_path / "soup.rle")
    seconds = race(fastest, tmp_path / "soup.rle", SOUP_GENERATIONS, algorithm, ENGINES)
    results.add("Rules", family, rule=f"`{'MAP...' if rule == RANDOM_MAP else rule}`", seconds=seconds)
    results.hold_to("Golly", f"{SOUP_SIDE}×{SOUP_SIDE} soup, {family}", seconds, speed=speed)


@pytest.mark.parametrize(("suffix", "megabytes"), FILES)
def test_loading(results, fastest, tmp_path, suffix, megabytes):
    path, side = tmp_path / f"soup.{suffix}", FILES[suffix, megabytes]
    hashlife.save(hashlife.Pattern.soup(side, side, seed=1), path)
    format_name, algorithm = FORMATS[suffix]
    name = f"{path.stat().st_size / 1e6:.1f} MB of {format_name}"
    seconds = race(fastest, path, 0, algorithm, ["1 thread"])
    results.add("Loading", name, seconds=seconds)
    results.hold_to("Golly", f"loading {name}", seconds, speed=1.5)
