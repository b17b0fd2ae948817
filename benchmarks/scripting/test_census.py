"""A census beside a plain run to the lifespan, which is the least that any census must do.

Every round has a fresh engine on one thread. The census's own cache of small shapes stays warm, as in a
search.
"""

import pytest
from timing import Job, agreed_answer, seconds_of

import hashlife

METHUSELAHS = {
    "acorn": ("bo$3bo$2o2b3o!", 5206, 633),
    "Lidka": ("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!", 29055, 1625),
}
SOUPS = 1000


@pytest.mark.parametrize("name", METHUSELAHS)
def test_methuselah(results, fastest, name):
    text, lifespan, population = METHUSELAHS[name]

    def load():
        return hashlife.loads(text, engine=hashlife.Engine(threads=1))

    jobs = {
        "census": Job(hashlife.census, load),
        "a plain run": Job(lambda pattern: pattern.advance(lifespan), load),
    }
    timings = fastest(jobs, rounds=5)
    assert {timing.answer.population for timing in timings.values()} == {population}
    results.add("Census", name, seconds=seconds_of(timings))
    results.hold_to("a plain run", name, seconds_of(timings), speed=0.2)


def test_soups(results, fastest):
    def soups():
        engine = hashlife.Engine(threads=1)
        return [hashlife.Pattern.soup(16, 16, seed=seed, engine=engine) for seed in range(SOUPS)]

    def take_censuses(patterns):
        return [hashlife.census(pattern).population for pattern in patterns]

    def run(patterns):
        pairs = zip(patterns, known, strict=True)
        return [pattern.advance(result.lifespan).population for pattern, result in pairs]

    known = [hashlife.census(soup) for soup in soups()]
    timings = fastest({"census": Job(take_censuses, soups), "a plain run": Job(run, soups)}, rounds=3)
    assert agreed_answer(timings) == [result.population for result in known]
    name = f"{SOUPS:,} soups of 16×16"
    results.add("Census", name, seconds=seconds_of(timings))
    results.hold_to("a plain run", name, seconds_of(timings), speed=0.12)
