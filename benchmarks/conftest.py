"""The options of a run, and the fixtures that time jobs and record the results."""

import copy
import gc
import itertools

import pytest
from recorder import Recorder
from timing import Timing


def pytest_addoption(parser):
    parser.addoption("--folder", help="a folder of patterns that Golly's collection lacks, such as Gemini")


def pytest_configure(config):
    config.pluginmanager.register(Recorder(), "recorder")


@pytest.fixture
def results(pytestconfig):
    gc.collect()  # so that no benchmark pays for what the one before it left
    return pytestconfig.pluginmanager.get_plugin("recorder").results


@pytest.fixture
def fastest(benchmark, request):
    """`fastest(jobs, rounds)` gives the best `Timing` of each named `Job`, by pytest-benchmark."""
    # Its fixture times one job, so the others each get a copy that was made before that.
    timers = itertools.chain([benchmark], map(copy.copy, itertools.repeat(copy.copy(benchmark))))

    def best(name, job, rounds):
        timer = next(timers)
        timer.group, timer.name, timer.fullname = request.node.name, name, f"{request.node.nodeid} {name}"
        setup = job.setup and (lambda: ((job.setup(),), {}))
        answer = timer.pedantic(job.work, setup=setup, rounds=rounds)
        return Timing(timer.stats.stats.min, answer)

    return lambda jobs, rounds: {name: best(name, job, rounds) for name, job in jobs.items()}
