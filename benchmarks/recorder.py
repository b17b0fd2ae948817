"""The end of a run: its results are saved, its targets are printed, and a whole run writes the page."""

from pathlib import Path

import pytest
from machine import describe_machine
from report.page import REFUSALS, write_page
from results import Results


class Recorder:
    """A pytest plugin. A benchmark is a test outside `report/`."""

    def __init__(self):
        self.results = Results(describe_machine())
        self._unfinished = set()
        self._is_part = self._has_failed = self._has_begun = False

    def pytest_deselected(self, items):
        self._is_part |= any(_is_benchmark(item.path) for item in items)

    def pytest_collection_finish(self, session):
        items = [item for item in session.items if _is_benchmark(item.path)]
        files = set(filter(_is_benchmark, (session.config.rootpath / "benchmarks").rglob("test_*.py")))
        names_tests = any("::" in argument for argument in session.config.args)
        self._is_part |= names_tests or files != {item.path for item in items}
        self._unfinished = {item.nodeid for item in items}

    def pytest_runtest_logreport(self, report):
        if not _is_benchmark(Path(report.fspath)):
            return
        self._has_begun = True
        self._has_failed |= report.failed
        if not isinstance(report, pytest.SubtestReport) and (report.when == "call" or report.skipped):
            self._unfinished.discard(report.nodeid)

    def pytest_sessionfinish(self, session):
        if not all(target.is_met for target in self.results.targets):
            session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    @pytest.hookimpl(trylast=True)
    def pytest_terminal_summary(self, terminalreporter, config):
        if not self._has_begun:
            return
        results = self.results
        results.extent = "partial" if self._is_part or self._unfinished else "whole"
        if self._has_failed:
            results.extent = "failed"
        saved = Path("build", "benchmarks", f"{results.extent}.json")
        results.save(config.rootpath / saved)

        terminalreporter.section("figures and their targets")
        for target in results.targets:
            terminalreporter.line(str(target), red=not target.is_met)
        met, count = sum(target.is_met for target in results.targets), len(results.targets)
        terminalreporter.line(f"{met} of {count} targets are met.", bold=True, red=met < count)
        terminalreporter.line(f"The measurements are saved in {saved}.")
        if results.extent == "whole":
            write_page(results, config.rootpath / "docs")
            terminalreporter.line("docs/performance.md and its charts are written.", bold=True)
        else:
            terminalreporter.line(f"docs/performance.md is unchanged: {REFUSALS[results.extent]}.", bold=True)


def _is_benchmark(path):
    return path.parent.name != "report" and "benchmarks" in path.parts[-3:]
