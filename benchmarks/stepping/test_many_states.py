"""Rules of many states beside bgolly, as whole processes."""

import statistics

import pytest
from peers import GOLLY_PATTERNS, needs_golly, needs_gollys_patterns
from processes import DEFAULT, contenders, race
from timing import seconds_of

pytestmark = [needs_golly, needs_gollys_patterns]

# Files of Golly's collection, the log2 of the generations, Golly's algorithm, and the kind of rule.
WORKLOADS = [
    ("WireWorld/primes.mc", 20, "RuleLoader", "WireWorld"),
    ("Loops/Evoloop.rle", 13, "RuleLoader", "a rule table"),
    ("Self-Rep/JvN/Hutton-replicator.rle", 15, "JvN", "Hutton32"),
    ("Turmites/ComputerArt.rle", 19, "RuleLoader", "a turmite"),
    ("Margolus/TMGas_largeWithHole.rle", 8, "RuleLoader", "a gas"),
    ("Larger-than-Life/BugGun.rle", 16, "Larger than Life", "Larger than Life"),
]
# Other kinds of pattern, with the two that come off worst.
OTHERS = [
    ("Loops/SDSR-Loop.rle", 13, "RuleLoader", "a rule table"),
    ("Margolus/BBM.rle", 22, "RuleLoader", "billiard balls"),
    ("Margolus/CrittersCircle.rle", 10, "RuleLoader", "a gas on a torus"),
    ("Other-Rules/life-on-the-edge.rle", 10, "RuleLoader", "a rule table"),
    ("Turmites/AlienCounter.rle", 21, "RuleLoader", "a turmite"),
    ("Turmites/FibonacciSpiral.rle", 24, "RuleLoader", "a turmite"),
]


@pytest.mark.parametrize(("workloads", "target"), [(WORKLOADS, 1.5), (OTHERS, 1)], ids=["main", "others"])
def test_many_states(results, workloads, target):
    ratios = {}
    for file, log2, algorithm, rule in workloads:
        path = GOLLY_PATTERNS / file
        seconds = seconds_of(race(contenders(path, 2**log2, golly=algorithm)))
        results.add("Many states", path.stem, rule=rule, generations=2**log2, seconds=seconds)
        ratios[path.stem] = seconds["Golly"] / seconds[DEFAULT]
    first, *_, last = ratios
    label = f"many states, from {first} to {last}: mean speed over Golly"
    results.at_least(label, statistics.geometric_mean(ratios.values()), target)
