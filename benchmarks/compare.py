"""Whole processes side by side: hashlife, its dense stepper, bgolly and python-lifelib, as installed.

    python benchmarks/compare.py [--chart FILE]

Prints the tables of docs/performance.md. Each time is the better of two runs, taken in turn. Memory is the
peak above that of the same program with nothing to do. Exits with 1 if any two populations differ.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from peers import GOLLY_PATTERNS, HAS_GOLLY, HAS_LIFELIB, golly_command, last_number

import hashlife
from hashlife.dense import DenseLife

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

LIFELIB = """import sys, lifelib
tree = lifelib.load_rules("b3s23").lifetree(n_layers=1, memory=8000)
print(tree.load(sys.argv[1]).advance(int(sys.argv[2])).population)"""

# A child's peak memory starts at its parent's size, so a small process does the measuring.
MEASURE = """import os, sys, time
began = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n{time.perf_counter() - began} {usage.ru_maxrss}")
sys.exit(status != 0)"""


class Result(NamedTuple):
    seconds: float
    mebibytes: float
    population: int


def ours(path, generations, *options, memory="8G"):
    program = Path(sys.executable).with_name("hashlife")
    return [program, "run", path, "-g", generations, "--memory", memory, "--json", *options]


def contenders(path, generations, algorithm="HashLife"):
    commands = {"1 thread": ours(path, generations, "--threads", 1), "all threads": ours(path, generations)}
    if HAS_GOLLY:
        commands["Golly"] = golly_command(path, generations, algorithm)
    if HAS_LIFELIB and algorithm == "HashLife":
        commands["lifelib"] = [sys.executable, "-c", LIFELIB, path, generations]
    return commands


def measure(command):
    words = [sys.executable, "-IS", "-c", MEASURE, *map(str, command)]
    done = subprocess.run(words, capture_output=True, text=True, check=False)  # lifelib chatters
    if done.returncode:
        sys.exit(f"{command[0]} failed: {done.stderr}")
    answer, seconds, peak = done.stdout.rsplit(maxsplit=2)
    population = json.loads(answer)["population"] if answer.startswith("{") else last_number(answer)
    return Result(float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10), population)


def race(commands, *, must_agree=True):
    rounds = [{name: measure(command) for name, command in commands.items()} for _ in range(2)]
    if must_agree and len({result.population for results in rounds for result in results.values()}) > 1:
        sys.exit(f"the populations differ: {rounds}")
    return {name: min(results[name] for results in rounds) for name in commands}


def print_row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def print_heading(title, *columns):
    print(f"\n{title}\n")
    print_row(*columns)
    print("|---" * len(columns) + "|")


def soup_file(folder, side):
    path = folder / f"soup-{side}.rle"
    hashlife.save(hashlife.Pattern.soup(side, side, seed=1), path)
    return path


def compare_programs(folder):
    idle = race(contenders(soup_file(folder, 8), 1))  # which also lets lifelib compile its rule
    jobs = [(GOLLY_PATTERNS / name, log2, "HashLife") for name, log2 in WORKLOADS]
    jobs = [job for job in jobs if job[0].exists()] + [(soup_file(folder, 4096), 10, "QuickLife")]
    print_heading("Seconds, and MiB", "Pattern", "Generations", *idle)
    table = []
    for path, log2, algorithm in jobs:
        table.append(results := race(contenders(path, 2**log2, algorithm)))
        shown = {
            name: f"{got.seconds:.2f} ({got.mebibytes - idle[name].mebibytes:.0f})"
            for name, got in results.items()
        }
        print_row(path.name.partition(".")[0], f"2^{log2}", *(shown.get(name, "") for name in idle))
    print()
    for peer in [name for name in idle if "thread" not in name]:
        for name in ("1 thread", "all threads"):
            ratios = [results[peer].seconds / results[name].seconds for results in table if peer in results]
            if ratios:
                mean = statistics.geometric_mean(ratios)
                print(f"{name} against {peer}: {mean:.1f} times (geometric mean), {min(ratios):.1f} at worst")


def compare_hard_cases(folder):
    jagged, catacryst = (GOLLY_PATTERNS / "HashLife" / name for name in ("jagged.mc", "metacatacryst.mc"))
    if not (HAS_GOLLY and jagged.exists()):
        return
    print_heading("Hard cases, one thread", "Case", "Seconds", "Beside", "Seconds")
    one = ("--threads", 1)
    counts = race({count: ours(catacryst, count, *one) for count in (10**9, 2**30)}, must_agree=False)
    print_row("metacatacryst, 10^9", f"{counts[10**9].seconds:.2f}", "2^30", f"{counts[2**30].seconds:.2f}")
    capped = race(
        {
            "ours": ours(jagged, 2**22, *one, memory="64M"),
            "no cap": ours(jagged, 2**22, *one),
            "Golly in 64 MB": golly_command(jagged, 2**22, "HashLife", megabytes=64),
        }
    )
    for name in list(capped)[1:]:
        print_row(
            "jagged, 2^22, in 64 MB", f"{capped['ours'].seconds:.2f}", name, f"{capped[name].seconds:.2f}"
        )

    path, times = soup_file(folder, 1024), []
    for _ in range(2):
        began = time.perf_counter()
        pattern = hashlife.load(path, engine=hashlife.Engine(threads=1))
        for _ in range(1024):
            pattern = pattern.advance(1)
        times.append(time.perf_counter() - began)
    golly = race({"Golly": golly_command(path, 1024, "QuickLife", step=1)})["Golly"]
    if golly.population != pattern.population:
        sys.exit("the populations differ, one generation at a time")
    print_row(
        "1024² soup, 1,024 single generations, in process",
        f"{min(times):.2f}",
        "QuickLife",
        f"{golly.seconds:.2f}",
    )


def compare_sizes(folder):
    print_heading(
        "Ten times the cells: a soup for 256 generations, seconds (and peak MiB)", "Side", "HashLife", "dense"
    )
    for side in (405, 1280, 4048):
        path = soup_file(folder, side)
        results = race({"HashLife": ours(path, 256), "dense": ours(path, 256, "--engine", "dense")})
        print_row(side, *(f"{result.seconds:.2f} ({result.mebibytes:.0f})" for result in results.values()))


def time_horizon(generations, *, dense):
    gun = hashlife.load("gosper", engine=hashlife.Engine())
    stepper = DenseLife(gun.to_array(), gun.rule) if dense else gun
    began = time.perf_counter()
    stepper.advance(generations)
    return time.perf_counter() - began


def draw_chart(path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.2), dpi=110, layout="constrained")
    axes = figure.subplots()
    for label, exponents in ("dense", range(2, 14)), ("HashLife", range(2, 101, 2)):
        times = [
            min(
                time_horizon(2**k, dense=label == "dense")
                for _ in range(1 if k > 10 and label == "dense" else 3)
            )
            for k in exponents
        ]
        axes.semilogy(exponents, times, marker=".", label=label)
    axes.xaxis.set_major_formatter(lambda exponent, _: f"$2^{{{exponent:.0f}}}$")
    axes.set(
        title="The Gosper gun, from a fresh engine", xlabel="generations", ylabel="seconds", xlim=(0, 101)
    )
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--chart", metavar="FILE", help="only draw time against horizon, to this picture")
    if chart := parser.parse_args().chart:
        draw_chart(chart)
    else:
        with tempfile.TemporaryDirectory() as name:
            for compare in (compare_programs, compare_hard_cases, compare_sizes):
                compare(Path(name))
