"""Self-constructing patterns beside Golly and lifelib's StreamLife, and what it costs to choose a method.

Gemini and the 0hd Demonoid are not in Debian's Golly. They are looked for in `make bench FOLDER=...`.
"""

import statistics
import time
from pathlib import Path

import pytest
from peers import GOLLY_PATTERNS, HAS_GOLLY, HAS_LIFELIB, golly_command, lifelib_command
from processes import measure, ours, print_heading, print_row, race

import hashlife
from hashlife.picture import rasterize

# How their files' names begin, and the log2 of the generations.
CONSTRUCTORS = [("gemini", 18), ("0hd-demonoid", 18), ("linear-propagator", 25)]
GEMINI_PERIOD, GEMINI_MOVE = 33_699_586, (-1024, -5120)

# The first three have the most gliders of those that the tree does best, and are given a trial of streams.
BEST_BY_TREE = [
    ("totalperiodic", 21),
    ("fermat-primes", 20),
    ("twinprimes", 20),
    ("jagged.", 22),
    ("demonoid-c512", 19),
    ("metapixel-p216-gun", 21),
]


@pytest.fixture
def find(pytestconfig):
    """`find(name)` gives the first file whose name begins so, in the user's folder or in Golly's."""
    folder = pytestconfig.getoption("folder")
    if folder is not None and not Path(folder).is_dir():
        pytest.fail(f"there is no folder {folder}", pytrace=False)
    paths = [*(sorted(Path(folder).iterdir()) if folder else []), *sorted(GOLLY_PATTERNS.rglob("*"))]

    def first(name):
        for path in paths:
            if path.name.lower().startswith(name) and path.is_file():
                return path
        pytest.skip(f"there is no file of {name}: name its folder with FOLDER=")

    return first


def test_constructors(figures, subtests, find):
    print_heading(
        "Seconds", "Pattern", "Generations", "all threads", "1 thread", "tree", "Golly", "StreamLife"
    )
    over_golly = []
    for name, log2 in CONSTRUCTORS:
        with subtests.test(name):
            job = find(name), 2**log2
            commands = {
                "all threads": ours(*job),
                "1 thread": ours(*job, "--threads", 1),
                "tree": ours(*job, "--method", "tree"),
            }
            commands |= {"Golly": golly_command(*job, "HashLife")} if HAS_GOLLY else {}
            commands |= {"StreamLife": lifelib_command(*job, "StreamLife")} if HAS_LIFELIB else {}
            seconds = {program: result.seconds for program, result in race(commands).items()}
            print_row(name, f"2^{log2}", *(f"{each:.2f}" for each in seconds.values()))
            for rival in sorted(seconds.keys() - {"all threads", "1 thread"}):
                figures.at_least(f"{name}: speed over {rival}", seconds[rival] / seconds["all threads"], 1)
            over_golly += [seconds["Golly"] / seconds["all threads"]] if HAS_GOLLY else []
    if len(over_golly) == len(CONSTRUCTORS):
        figures.at_least("3 constructors: mean speed over Golly", statistics.geometric_mean(over_golly), 15)


@pytest.mark.skipif(not HAS_GOLLY, reason="Golly is not installed")
def test_geminis_period(figures, find):
    golly = measure(golly_command(find("gemini"), 2**18, "HashLife")).seconds
    ship = hashlife.load(find("gemini"), engine=hashlife.Engine(max_bytes=2**31))
    began = time.perf_counter()
    assert ship.advance(GEMINI_PERIOD) == ship.shift(*GEMINI_MOVE)
    seconds = time.perf_counter() - began
    print(f"\nGemini's period: {seconds:.1f} s; Golly to 2^18, {golly:.1f} s")
    figures.at_most("Gemini: time for its period over Golly's for 2^18 generations", seconds / golly, 6)


@pytest.mark.parametrize("log2", [0, 12])
def test_gemini_frame_by_frame(figures, find, log2):
    """A frame is what the viewer asks of the engine: a step on one thread, the counts, and a picture."""
    medians = {}
    for method in ("auto", "tree"):
        pattern, times = hashlife.load(find("gemini"), engine=hashlife.Engine(threads=1, method=method)), []
        for _ in range(100):
            began = time.perf_counter()
            pattern = pattern.advance(2**log2)
            assert pattern.population
            rasterize(pattern, pattern.bbox, scale_log2=12)
            times.append(time.perf_counter() - began)
        medians[method] = 1000 * statistics.median(times)
    print(f"\nGemini at 2^{log2} a frame: {medians['auto']:.1f} ms; by the tree, {medians['tree']:.1f} ms")
    figures.at_least(f"Gemini at 2^{log2} a frame: speed over the tree", medians["tree"] / medians["auto"], 3)


@pytest.mark.parametrize(("name", "log2"), BEST_BY_TREE)
def test_the_cost_of_choosing(figures, find, name, log2):
    times = {"auto": [], "tree": []}
    for _ in range(5):
        for method, each in times.items():
            pattern = hashlife.load(find(name), engine=hashlife.Engine(method=method))
            began = time.perf_counter()
            pattern.advance(2**log2)
            each.append(time.perf_counter() - began)
    figures.at_most(f"{name}: time of auto over tree", min(times["auto"]) / min(times["tree"]), 1.1)
