"""Fixtures. Every figure is printed beside its target at the end, and only then does a miss fail."""

import pytest
from figures import Figures
from peers import new_lifetree

from hashlife.engine import _engine

_FIGURES = pytest.StashKey[Figures]()


def pytest_addoption(parser):
    parser.addoption("--folder", help="a folder of patterns that Golly's collection lacks, such as Gemini")


def pytest_configure(config):
    config.stash[_FIGURES] = Figures()


@pytest.fixture
def figures(pytestconfig):
    return pytestconfig.stash[_FIGURES]


@pytest.fixture(params=["hashlife", "lifelib"])
def race_lifelib(request, benchmark, figures, monkeypatch):
    """`race_lifelib(name, ours, theirs, rounds)` times two scripts, which must give the same answer.

    Each round has a new default engine, or is given a new lifetree. Making those is not counted.
    """
    monkeypatch.setattr(_engine, "_default", default := [])

    def new_engine():
        default[:] = [_engine.Engine()]
        return (), {}

    def race(name, ours, theirs, rounds):
        benchmark.group = name
        if request.param == "hashlife":
            assert benchmark.pedantic(ours, setup=new_engine, rounds=rounds) == theirs(new_lifetree())
        else:
            benchmark.pedantic(theirs, setup=lambda: ((new_lifetree(),), {}), rounds=rounds)
        figures.race(benchmark, request.param, rival="lifelib", speed=1)

    return race


def pytest_sessionfinish(session):
    if not all(figure.is_met for figure in session.config.stash[_FIGURES]):
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    figures = list(config.stash[_FIGURES])
    terminalreporter.section("figures and their targets")
    for figure in figures:
        terminalreporter.line(str(figure), red=not figure.is_met)
    met = sum(figure.is_met for figure in figures)
    terminalreporter.line(f"{met} of {len(figures)} targets are met.", bold=True, red=met < len(figures))
