"""A census beside a plain run to the lifespan, which is the least that any census must do.

Every round has a fresh engine on one thread. The census's own cache of small shapes stays warm, as in a
search.
"""

import pytest

import hashlife

METHUSELAHS = {
    "acorn": ("bo$3bo$2o2b3o!", 5206, 633),
    "Lidka": ("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!", 29055, 1625),
}
SOUPS = 1000


@pytest.mark.parametrize("work", ["census", "run"])
@pytest.mark.parametrize("name", METHUSELAHS)
def test_methuselah(benchmark, figures, name, work):
    text, lifespan, population = METHUSELAHS[name]
    benchmark.group = f"census of {name}"
    result = benchmark.pedantic(
        hashlife.census if work == "census" else lambda pattern: pattern.advance(lifespan),
        setup=lambda: ((hashlife.loads(text, engine=hashlife.Engine(threads=1)),), {}),
        rounds=5,
    )
    figures.race(benchmark, work, rival="run", speed=0.2)
    assert result.population == population


@pytest.mark.parametrize("work", ["census", "run"])
def test_soups(benchmark, figures, work):
    def soups():
        engine = hashlife.Engine(threads=1)
        return [hashlife.Pattern.soup(16, 16, seed=seed, engine=engine) for seed in range(SOUPS)]

    def take_censuses(patterns):
        return [hashlife.census(pattern).population for pattern in patterns]

    def run(patterns):
        pairs = zip(patterns, known, strict=True)
        return [pattern.advance(result.lifespan).population for pattern, result in pairs]

    benchmark.group = f"census of {SOUPS:,} soups of 16×16"
    known = [hashlife.census(soup) for soup in soups()]
    timed = take_censuses if work == "census" else run
    populations = benchmark.pedantic(timed, setup=lambda: ((soups(),), {}), rounds=3)
    figures.race(benchmark, work, rival="run", speed=0.12)
    assert populations == [result.population for result in known]
