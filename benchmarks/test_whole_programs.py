"""Whole processes side by side: hashlife, its dense stepper, bgolly and python-lifelib, as installed.

Run with -s to see the tables of docs/performance.md.
Memory is the peak above that of the same program with nothing to do.
"""

import statistics
import time

import pytest
from peers import GOLLY_PATTERNS, HAS_GOLLY, HAS_LIFELIB, golly_command, lifelib_command
from processes import measure, ours, print_heading, print_row, race

import hashlife
from hashlife._support.machine import usable_cores

# Files of Golly's collection, and the log2 of the generations. The last four were never used for tuning.
WORKLOADS = [
    ("HashLife/metapixel-p216-gun.mc.gz", 21),
    ("HashLife/hexadecimal.mc.gz", 18),
    ("HashLife/unlimited-novelty.mc", 17),
    ("HashLife/jagged.mc", 22),
    ("HashLife/metacatacryst.mc", 31),
    ("HashLife/gotts-dots.mc", 40),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 19),
    ("HashLife/linear-propagator-p237228340.mc.gz", 23),
    ("HashLife/catacryst.mc", 30),
    ("HashLife/metapixel-galaxy.mc.gz", 19),
    ("HashLife/ruler.mc", 19),
    ("HashLife/totalperiodic.mc", 20),
]

# How many times as fast as a peer, as a geometric mean over the workloads.
TARGETS = {"Golly": {"1 thread": 2, "all threads": 2.5}, "lifelib": {"1 thread": 1.5, "all threads": 2}}
JAGGED, CATACRYST = (GOLLY_PATTERNS / "HashLife" / name for name in ("jagged.mc", "metacatacryst.mc"))
ONE_THREAD = ("--threads", 1)

needs_golly = pytest.mark.skipif(not (HAS_GOLLY and JAGGED.exists()), reason="Golly is not installed")


def contenders(path, generations, algorithm="HashLife"):
    commands = {"1 thread": ours(path, generations, *ONE_THREAD)}
    if usable_cores() > 1:
        commands["all threads"] = ours(path, generations)
    if HAS_GOLLY:
        commands["Golly"] = golly_command(path, generations, algorithm)
    if HAS_LIFELIB and algorithm == "HashLife":
        commands["lifelib"] = lifelib_command(path, generations)
    return commands


def soup_file(folder, side):
    path = folder / f"soup-{side}.rle"
    hashlife.save(hashlife.Pattern.soup(side, side, seed=1), path)
    return path


def test_large_patterns(figures, subtests, tmp_path):
    idle = race(contenders(soup_file(tmp_path, 8), 1))  # which also lets lifelib compile its rule
    jobs = [(GOLLY_PATTERNS / name, log2, "HashLife") for name, log2 in WORKLOADS]
    jobs = [job for job in jobs if job[0].exists()] + [(soup_file(tmp_path, 4096), 10, "QuickLife")]
    print_heading("Seconds, and MiB", "Pattern", "Generations", *idle)
    table = []
    for path, log2, algorithm in jobs:
        with subtests.test(path.name):  # so that one failure leaves the other rows
            table.append(results := race(contenders(path, 2**log2, algorithm)))
            shown = {
                name: f"{got.seconds:.2f} ({got.mebibytes - idle[name].mebibytes:.0f})"
                for name, got in results.items()
            }
            print_row(path.name.partition(".")[0], f"2^{log2}", *(shown.get(name, "") for name in idle))
    for peer, targets in TARGETS.items():
        for name, target in targets.items():
            if ratios := [row[peer].seconds / row[name].seconds for row in table if {peer, name} <= set(row)]:
                label = f"{len(ratios)} large patterns: mean speed of {name} over {peer}"
                figures.at_least(label, statistics.geometric_mean(ratios), target)


@needs_golly
def test_a_count_that_is_no_power_of_two(figures):
    results = race({count: ours(CATACRYST, count, *ONE_THREAD) for count in (10**9, 2**30)}, must_agree=False)
    uneven, even = (result.seconds for result in results.values())
    print(f"\nmetacatacryst: {uneven:.2f} s to 10^9, and {even:.2f} s to 2^30")
    figures.at_most("metacatacryst: time to 10^9 over time to 2^30", uneven / even, 1.5)


@needs_golly
def test_a_tight_cap(figures):
    commands = {
        "capped": ours(JAGGED, 2**22, *ONE_THREAD, memory="64M"),
        "free": ours(JAGGED, 2**22, *ONE_THREAD),
        "Golly": golly_command(JAGGED, 2**22, "HashLife", megabytes=64),
    }
    capped, free, golly = (result.seconds for result in race(commands).values())
    print(f"\njagged to 2^22: {capped:.2f} s in 64 MB, {free:.2f} s in 8 GB; Golly in 64 MB, {golly:.2f} s")
    figures.at_most("jagged: time in 64 MB over time in 8 GB", capped / free, 2.5)
    figures.at_least("jagged in 64 MB: speed over Golly", golly / capped, 1.5)


@needs_golly
def test_single_generations(figures, tmp_path):
    path, times = soup_file(tmp_path, 1024), []
    for _ in range(2):
        began = time.perf_counter()
        pattern = hashlife.load(path, engine=hashlife.Engine(threads=1))
        for _ in range(1024):
            pattern = pattern.advance(1)
            assert pattern.population  # the viewer asks this and the box of each generation that it shows
            assert pattern.bbox
        times.append(time.perf_counter() - began)
    golly = race({"Golly": golly_command(path, 1024, "QuickLife", step=1)})["Golly"]
    print(f"\n1,024 single generations of a soup: {min(times):.2f} s; QuickLife, {golly.seconds:.2f} s")
    figures.at_least("1,024 single generations: speed over QuickLife", golly.seconds / min(times), 2)
    assert golly.population == pattern.population


@needs_golly
def test_chaos(figures, tmp_path):
    path = soup_file(tmp_path, 4096)
    print_heading("A 4096 by 4096 soup, in seconds", "Generations", *contenders(path, 1, "QuickLife"))
    for log2 in (10, 13):
        results = race(contenders(path, 2**log2, "QuickLife"))
        print_row(f"2^{log2}", *(f"{result.seconds:.2f}" for result in results.values()))
        speed = results.pop("Golly").seconds / min(result.seconds for result in results.values())
        figures.at_least(f"4096 by 4096 soup to 2^{log2}: speed over QuickLife", speed, 5)


@pytest.mark.parametrize("side", [4096, 12_952])
def test_memory_of_a_soup(figures, tmp_path, side):
    idle = measure(ours(soup_file(tmp_path, 8), 1))
    path = soup_file(tmp_path, side)
    for log2 in (10, 13):
        cell_bytes = (measure(ours(path, 2**log2)).mebibytes - idle.mebibytes) * 2**20 / side**2
        figures.at_most(f"{side} by {side} soup to 2^{log2}: bytes a cell above start-up", cell_bytes, 2)


@pytest.mark.parametrize(("side", "target"), [(405, 1.5), (1280, 5), (4048, 10)])
def test_ten_times_the_cells(figures, tmp_path, side, target):
    path = soup_file(tmp_path, side)
    tree, dense = race({"HashLife": ours(path, 256), "dense": ours(path, 256, "--engine", "dense")}).values()
    name = f"{side} by {side} soup, 256 generations, whole process"
    print(f"\n{name}: {tree.seconds:.2f} s in {tree.mebibytes:.0f} MiB; ", end="")
    print(f"dense, {dense.seconds:.2f} s in {dense.mebibytes:.0f} MiB")
    figures.at_least(f"{name}: speed over dense", dense.seconds / tree.seconds, target)
