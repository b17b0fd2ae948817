"""Print every figure beside its target once all the benchmarks have run, and only then fail for a miss."""

import pytest
from figures import Figures

_FIGURES = pytest.StashKey[Figures]()


def pytest_addoption(parser):
    parser.addoption("--folder", help="a folder of patterns that Golly's collection lacks, such as Gemini")


def pytest_configure(config):
    config.stash[_FIGURES] = Figures()


@pytest.fixture
def figures(pytestconfig):
    return pytestconfig.stash[_FIGURES]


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
