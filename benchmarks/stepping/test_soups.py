"""Large soups of Life beside Golly's QuickLife, and the memory that they take."""

import pytest
from peers import golly_command, needs_golly
from processes import contenders, measure, ours, race
from timing import Job, seconds_of

import hashlife


@needs_golly
@pytest.mark.parametrize("log2", [10, 13])
def test_chaos(results, soup_file, log2):
    seconds = seconds_of(race(contenders(soup_file(4096), 2**log2, golly="QuickLife")))
    results.add("Soups", "4096×4096 soup", generations=2**log2, seconds=seconds)
    speed = seconds["Golly"] / min(taken for contender, taken in seconds.items() if contender != "Golly")
    results.at_least(f"4096×4096 soup to 2^{log2}: speed over QuickLife", speed, 5)


@needs_golly
def test_single_generations(results, fastest, soup_file):
    path, generations = soup_file(1024), 1024

    def step_singly():
        pattern = hashlife.load(path, engine=hashlife.Engine(threads=1))
        for _ in range(generations):
            pattern = pattern.advance(1)
            assert pattern.population  # the viewer asks this and the box of each generation that it shows
            assert pattern.bbox
        return pattern

    best = fastest({"1 thread": Job(step_singly)}, rounds=2)
    best |= race({"Golly": golly_command(path, generations, "QuickLife", step=1)})
    assert best["Golly"].population == best["1 thread"].answer.population
    results.add("Single generations", "1024×1024 soup", generations=generations, seconds=seconds_of(best))
    results.hold_to("Golly", "1,024 single generations of a soup", seconds_of(best), speed=2)


@pytest.mark.parametrize("side", [4096, 12_952])
def test_memory_of_a_soup(results, soup_file, side):
    name, idle = f"{side}×{side} soup", measure(ours(soup_file(8), 1))
    for log2 in (10, 13):
        cell_bytes = (measure(ours(soup_file(side), 2**log2)).mebibytes - idle.mebibytes) * 2**20 / side**2
        results.add("Memory of soups", name, generations=2**log2, cell_bytes=cell_bytes)
        results.at_most(f"{name} to 2^{log2}: bytes a cell above start-up", cell_bytes, 2)
