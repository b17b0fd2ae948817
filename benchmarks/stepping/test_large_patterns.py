"""Large patterns of Life beside bgolly and python-lifelib, as whole processes.

Memory is the peak above that of the same program with nothing to do.
"""

import statistics

from peers import GOLLY_PATTERNS, golly_command, needs_golly, needs_gollys_patterns
from processes import DEFAULT, ONE_THREAD, contenders, ours, race
from timing import seconds_of

FOLDER = GOLLY_PATTERNS / "HashLife"

# Files of Golly's collection, and the log2 of the generations.
USED_FOR_TUNING = {
    "metapixel-p216-gun.mc.gz": 21,
    "hexadecimal.mc.gz": 18,
    "unlimited-novelty.mc": 17,
    "jagged.mc": 22,
    "metacatacryst.mc": 31,
    "gotts-dots.mc": 40,
    "demonoid-c512-hashlife-friendly.mc.gz": 19,
    "linear-propagator-p237228340.mc.gz": 23,
}
HELD_OUT = {"catacryst.mc": 30, "metapixel-galaxy.mc.gz": 19, "ruler.mc": 19, "totalperiodic.mc": 20}

# How many times as fast as a peer, as a geometric mean over the workloads.
TARGETS = {"Golly": {"1 thread": 2, "all threads": 2.5}, "lifelib": {"1 thread": 1.5, "all threads": 2}}


def test_large_patterns(results, subtests, soup_file):
    hashlife_algorithms = {"golly": "HashLife", "lifelib": "HashLife"}
    idle = race(contenders(soup_file(8), 1, **hashlife_algorithms))
    jobs = [
        (file.partition(".")[0], FOLDER / file, 2**log2, hashlife_algorithms)
        for file, log2 in (USED_FOR_TUNING | HELD_OUT).items()
        if (FOLDER / file).exists()
    ]
    jobs.append(("4096×4096 soup", soup_file(4096), 2**10, {"golly": "QuickLife"}))
    table = []
    for name, path, generations, algorithms in jobs:
        with subtests.test(name):  # so that one failure leaves the other rows
            best = race(contenders(path, generations, **algorithms))
            table.append(seconds_of(best))
            results.add(
                "Large patterns",
                name,
                generations=generations,
                is_held_out=path.name in HELD_OUT,
                methods=best[DEFAULT].methods,
                seconds=table[-1],
                mebibytes={each: max(best[each].mebibytes - idle[each].mebibytes, 0) for each in best},
            )
    for peer, targets in TARGETS.items():
        for contender, target in targets.items():
            if ratios := [row[peer] / row[contender] for row in table if {peer, contender} <= set(row)]:
                label = f"{len(ratios)} large patterns: mean speed of {contender} over {peer}"
                results.at_least(label, statistics.geometric_mean(ratios), target)


@needs_gollys_patterns
def test_a_count_that_is_no_power_of_two(results):
    commands = {count: ours(FOLDER / "metacatacryst.mc", count, *ONE_THREAD) for count in (10**9, 2**30)}
    seconds = seconds_of(race(commands, must_agree=False))
    for count, taken in seconds.items():
        results.add("Uneven count", "metacatacryst", generations=count, seconds={"1 thread": taken})
    results.at_most("metacatacryst: time to 10^9 over time to 2^30", seconds[10**9] / seconds[2**30], 1.5)


@needs_golly
@needs_gollys_patterns
def test_a_tight_cap(results):
    job = FOLDER / "jagged.mc", 2**22
    commands = {
        "capped": ours(*job, *ONE_THREAD, memory="64M"),
        "free": ours(*job, *ONE_THREAD),
        "Golly": golly_command(*job, "HashLife", megabytes=64),
    }
    capped, free, golly = seconds_of(race(commands)).values()
    seconds = {"1 thread": capped, "Golly": golly}
    results.add("Tight cap", "jagged in 64 MB", generations=job[1], seconds=seconds, uncapped_seconds=free)
    results.at_most("jagged: time in 64 MB over time in 8 GB", capped / free, 2.5)
    results.hold_to("Golly", "jagged in 64 MB", seconds, speed=1.5)
