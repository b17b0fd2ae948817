"""`identify` beside lifelib's `oscar`, on those of Golly's files whose periods both find."""

import pytest
from peers import GOLLY_PATTERNS, HAS_GOLLY, HAS_LIFELIB, new_lifetree

import hashlife

pytestmark = pytest.mark.skipif(not (HAS_GOLLY and HAS_LIFELIB), reason="needs Golly and python-lifelib")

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


@pytest.mark.parametrize("program", ["hashlife", "lifelib"])
@pytest.mark.parametrize("name", PERIODS)
def test_period(benchmark, figures, name, program):
    """Each round starts with the pattern loaded and nothing remembered."""
    text = hashlife.dumps(
        hashlife.load(GOLLY_PATTERNS / "Life" / name).replace(comments=(), name="", author="")
    )
    find, load = {
        "hashlife": (period_in_hashlife, lambda: hashlife.loads(text, engine=hashlife.Engine())),
        "lifelib": (period_in_lifelib, lambda: new_lifetree().pattern(text)),
    }[program]
    benchmark.group = f"the period of {name}"
    assert benchmark.pedantic(find, setup=lambda: ((load(),), {}), rounds=3) == PERIODS[name]
    figures.race(benchmark, program, rival="lifelib", speed=1)
