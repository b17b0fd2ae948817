"""Rules of many states beside bgolly, as whole processes. Run with -s to see the tables."""

import statistics

import pytest
from peers import GOLLY_PATTERNS, HAS_GOLLY, golly_command
from processes import ours, print_heading, print_row, race

# Files of Golly's collection, the log2 of the generations, and Golly's algorithm.
WORKLOADS = [
    ("WireWorld/primes.mc", 20, "RuleLoader"),
    ("Loops/Evoloop.rle", 13, "RuleLoader"),
    ("Self-Rep/JvN/Hutton-replicator.rle", 15, "JvN"),
    ("Turmites/ComputerArt.rle", 19, "RuleLoader"),
    ("Margolus/TMGas_largeWithHole.rle", 8, "RuleLoader"),
    ("Larger-than-Life/BugGun.rle", 16, "Larger than Life"),
]
# Other kinds of pattern, with the two that come off worst.
OTHERS = [
    ("Loops/SDSR-Loop.rle", 13, "RuleLoader"),
    ("Margolus/BBM.rle", 22, "RuleLoader"),
    ("Margolus/CrittersCircle.rle", 10, "RuleLoader"),
    ("Other-Rules/life-on-the-edge.rle", 10, "RuleLoader"),
    ("Turmites/AlienCounter.rle", 21, "RuleLoader"),
    ("Turmites/FibonacciSpiral.rle", 24, "RuleLoader"),
]


@pytest.mark.skipif(not (HAS_GOLLY and GOLLY_PATTERNS.exists()), reason="Golly is not installed")
@pytest.mark.parametrize(
    ("title", "workloads", "target"), [("Many states", WORKLOADS, 1.5), ("Many states, others", OTHERS, 1)]
)
def test_many_states(figures, title, workloads, target):
    print_heading(title, "Pattern", "Generations", "1 thread", "All threads", "Golly", "Times as fast")
    ratios = []
    for name, log2, algorithm in workloads:
        path, generations = GOLLY_PATTERNS / name, 2**log2
        results = race(
            {
                "1 thread": ours(path, generations, "--threads", 1),
                "all threads": ours(path, generations),
                "Golly": golly_command(path, generations, algorithm),
            }
        )
        ratios.append(results["Golly"].seconds / results["all threads"].seconds)
        seconds = [f"{result.seconds:.2f}" for result in results.values()]
        print_row(path.stem, f"2^{log2}", *seconds, f"{ratios[-1]:.1f}")
    figures.at_least(f"{title}: speed over Golly", statistics.geometric_mean(ratios), target)
