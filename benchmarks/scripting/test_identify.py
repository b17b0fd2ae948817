"""`identify` beside lifelib's `oscar`, on those of Golly's files whose periods both find."""

import pytest
from peers import GOLLY_PATTERNS, needs_gollys_patterns, needs_lifelib, new_lifetree
from timing import Job, agreed_answer, seconds_of

import hashlife

pytestmark = [needs_gollys_patterns, needs_lifelib]

PERIODS = {
    "Oscillators/low-period.rle": 720_720,
    "Syntheses/make-osc-p5-plus.rle": 1_275_120,
    "Signal-Circuitry/loafer-mwss-signal-loop.rle.gz": 10_617,
    "Spaceships/adjustable-Corder-lineship.rle": 6144,
    "Guns/2c5-spaceship-gun-p690.rle": 690,
    "Oscillators/queen-bee-turn.rle": 88,
}


def period_in_hashlife(pattern):
    """lifelib is not asked for the apgcode either."""
    found = hashlife.identify(pattern, traits=False)
    return (found.outcome or found).period


def period_in_lifelib(pattern):
    return pattern.oscar(maxexp=24, verbose=False)["period"]


@pytest.mark.parametrize("file", PERIODS)
def test_period(results, fastest, file):
    """Each round starts with the pattern loaded and nothing remembered."""
    path = GOLLY_PATTERNS / "Life" / file
    text = hashlife.dumps(hashlife.load(path).replace(comments=(), name="", author=""))
    jobs = {
        "hashlife": Job(period_in_hashlife, lambda: hashlife.loads(text, engine=hashlife.Engine())),
        "lifelib": Job(period_in_lifelib, lambda: new_lifetree().pattern(text)),
    }
    timings = fastest(jobs, rounds=3)
    assert agreed_answer(timings) == PERIODS[file]
    name = path.name.partition(".")[0]
    results.add("Finding periods", name, period=PERIODS[file], seconds=seconds_of(timings))
    results.hold_to("lifelib", f"the period of {name}", seconds_of(timings), speed=1)
