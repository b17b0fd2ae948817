"""Self-constructing patterns beside Golly and lifelib's StreamLife, and what it costs to choose a method.

Gemini and the 0hd Demonoid are not in Debian's Golly. They are looked for in `make bench FOLDER=...`.
"""

import statistics
from functools import partial
from pathlib import Path

import pytest
from peers import GOLLY_PATTERNS, HAS_GOLLY, golly_command, needs_golly
from processes import DEFAULT, contenders, ours, race
from timing import seconds_of, take_turns, timed

import hashlife
from hashlife.picture import rasterize

# How each one's file name begins, and the log2 of the generations.
CONSTRUCTORS = {
    "Gemini": ("gemini", 18),
    "0hd Demonoid": ("0hd-demonoid", 18),
    "linear propagator": ("linear-propagator", 25),
}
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


def test_constructors(results, subtests, find):
    over_golly = []
    for name, (file, log2) in CONSTRUCTORS.items():
        with subtests.test(name):
            job = find(file), 2**log2
            commands = contenders(*job, golly="HashLife", lifelib="StreamLife")
            seconds = seconds_of(race(commands | {"tree": ours(*job, "--method", "tree")}))
            results.add("Self-constructing patterns", name, generations=2**log2, seconds=seconds)
            for rival in sorted(seconds.keys() - {"all threads", "1 thread"}):
                results.at_least(f"{name}: speed over {rival}", seconds[rival] / seconds[DEFAULT], 1)
            over_golly += [seconds["Golly"] / seconds[DEFAULT]] if HAS_GOLLY else []
    if len(over_golly) == len(CONSTRUCTORS):
        results.at_least("3 constructors: mean speed over Golly", statistics.geometric_mean(over_golly), 15)


@needs_golly
def test_geminis_period(results, find):
    golly = race({"Golly": golly_command(find("gemini"), 2**18, "HashLife")})["Golly"].seconds
    ship = hashlife.load(find("gemini"), engine=hashlife.Engine(max_bytes=2**31))
    seconds, has_moved = timed(lambda: ship.advance(GEMINI_PERIOD) == ship.shift(*GEMINI_MOVE))
    assert has_moved
    results.add("Gemini's period", "Gemini", generations=GEMINI_PERIOD, seconds={"hashlife": seconds})
    results.at_most("Gemini: time for its period over Golly's for 2^18 generations", seconds / golly, 6)


@pytest.mark.parametrize("log2", [0, 12])
def test_gemini_frame_by_frame(results, find, log2):
    """A frame is what the viewer asks of the engine: a step on one thread, the counts, and a picture."""

    def next_frame(pattern):
        pattern = pattern.advance(2**log2)
        assert pattern.population
        rasterize(pattern, pattern.bbox, scale_log2=12)
        return pattern

    def median_frame(method):
        pattern, times = hashlife.load(find("gemini"), engine=hashlife.Engine(threads=1, method=method)), []
        for _ in range(100):
            taken, pattern = timed(partial(next_frame, pattern))
            times.append(taken)
        return statistics.median(times)

    seconds = {"hashlife": median_frame("auto"), "tree": median_frame("tree")}
    results.add("Gemini's frames", "Gemini", step=2**log2, seconds=seconds)
    results.hold_to("tree", f"Gemini at 2^{log2} generations a frame", seconds, speed=3)


@pytest.mark.parametrize(("file", "log2"), BEST_BY_TREE)
def test_the_cost_of_choosing(results, find, file, log2):
    def advance_by(method):
        pattern = hashlife.load(find(file), engine=hashlife.Engine(method=method))
        return timed(lambda: pattern.advance(2**log2))

    ways = {"hashlife": partial(advance_by, "auto"), "tree": partial(advance_by, "tree")}
    name, seconds = file.rstrip("."), seconds_of(take_turns(ways, rounds=5))
    ratio = seconds["hashlife"] / seconds["tree"]
    results.add("Cost of choosing", name, generations=2**log2, seconds=seconds, ratio=ratio)
    results.at_most(f"{name}: time of auto over tree", ratio, 1.1)
