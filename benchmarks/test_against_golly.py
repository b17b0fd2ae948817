"""Rules, grids and loading beside bgolly. Each group of the report is one job, from file to population.

Python's start-up is not counted, and every round has a fresh engine and prepares its rule anew.
"""

import base64
import random

import pytest
from peers import HAS_GOLLY, golly_population

import hashlife
from hashlife.core.kernel.circuit import available_kernels, circuit_for

pytestmark = pytest.mark.skipif(not HAS_GOLLY, reason="bgolly is not installed")

SOUP_SIDE = SOUP_GENERATIONS = 1024
ENGINES = {"1 thread": {"threads": 1}, "all threads": {}}
if "avx2" in available_kernels()[1:]:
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

# The sides of soups whose files take about 1 MB and 10 MB.
FILES = {("rle", 1): 1150, ("rle", 10): 3630, ("mc", 1): 950, ("mc", 10): 3000}


def our_population(path, generations, options):
    circuit_for.cache_clear()
    return hashlife.load(path, engine=hashlife.Engine(**options)).advance(generations).population


def race(benchmark, program, path, generations, algorithm):
    if program in ENGINES:
        arguments = path, generations, ENGINES[program]
        benchmark.extra_info["population"] = benchmark.pedantic(our_population, arguments, rounds=5)
    else:
        rounds = 1 if algorithm == "Generations" else 5  # which takes it half a minute
        population = benchmark.pedantic(golly_population, (path, generations, algorithm), rounds=rounds)
        assert population == our_population(path, generations, ENGINES["1 thread"])


@pytest.mark.parametrize("program", [*ENGINES, "golly"])
@pytest.mark.parametrize("family", RULES)
def test_soup(benchmark, figures, tmp_path, family, program):
    rule, algorithm, speed = RULES[family]
    benchmark.group = f"{SOUP_SIDE} by {SOUP_SIDE} soup, {SOUP_GENERATIONS} generations, {family}"
    hashlife.save(hashlife.Pattern.soup(SOUP_SIDE, SOUP_SIDE, rule, seed=1), tmp_path / "soup.rle")
    race(benchmark, program, tmp_path / "soup.rle", SOUP_GENERATIONS, algorithm)
    figures.race(benchmark, program, rival="golly", speed=speed)


@pytest.mark.parametrize("program", ["1 thread", "golly"])
@pytest.mark.parametrize(("suffix", "megabytes"), FILES)
def test_loading(benchmark, figures, tmp_path, suffix, megabytes, program):
    path, side = tmp_path / f"soup.{suffix}", FILES[suffix, megabytes]
    hashlife.save(hashlife.Pattern.soup(side, side, seed=1), path)
    benchmark.group = f"loading {path.stat().st_size / 1e6:.1f} MB of {suffix}"
    race(benchmark, program, path, 0, "QuickLife" if suffix == "rle" else "HashLife")
    figures.race(benchmark, program, rival="golly", speed=1.5)
