"""The page says what was measured, and only a whole run writes it. The figures here are made up."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from report.formatting import count, number
from report.page import write_page
from results import Results

BENCHMARKS = Path(__file__).parents[1]
MACHINE = {
    "date": "2000-01-01",
    "processor": "Abacus",
    "is_virtual": False,
    "cores": 4,
    "kernel": "avx2",
    "gibibytes": 8,
    "system": "Linux",
    "python": "CPython 3.11",
    "hashlife": "1.0",
    "golly": "3.3",
    "lifelib": None,
}


def page_of(folder, *rows, missed=False):
    results = Results(MACHINE, "whole")
    for name, seconds, mebibytes in rows:
        facts = {"generations": 2**20, "is_held_out": True, "methods": ["tree"]}
        results.add("Large patterns", name, seconds=seconds, mebibytes=mebibytes, **facts)
    results.at_least("speed", 1.5 if missed else 2.5, 2)
    results.save(folder / "saved.json")
    write_page(Results.load(folder / "saved.json"), folder)
    return (folder / "performance.md").read_text("utf-8")


WON = "won", {"1 thread": 2, "all threads": 1, "Golly": 8}, {"1 thread": 5, "all threads": 6, "Golly": 4}
LOST = "lost", {"1 thread": 4, "all threads": 1, "Golly": 2}, {"1 thread": 1, "all threads": 1, "Golly": 9}


def test_the_summary_has_geometric_means(tmp_path):
    page = page_of(tmp_path, WON, LOST)
    assert "On 2 large patterns of Life, hashlife is 4.0 times as fast as Golly." in page
    assert "On one, it is 1.4 times as fast as Golly." in page


def test_every_loss_and_missed_target_is_listed(tmp_path):
    section = page_of(tmp_path, WON, LOST, missed=True).partition("## Where we lose")[2]
    assert [line for line in section.splitlines() if line.startswith(("| Large", "| speed"))] == [
        "| Large patterns | lost | 2^20 | 1 thread | 4,000 | Golly | 2,000 |",
        "| Large patterns | won | 2^20 | default | 6.0 | Golly | 4.0 |",
        "| speed | at least | 2 | 1.5 |",
    ]


def test_a_missing_peer_leaves_no_column(tmp_path):
    page = page_of(tmp_path, WON)
    assert "lifelib was not installed" in page
    assert "| hashlife, 4 threads (s) | Golly (s) | Times as fast as Golly |\n" in page


def test_no_chart_outlives_its_figures(tmp_path):
    assert page_of(tmp_path, WON).count("](images/") == len(list(tmp_path.glob("images/*"))) == 2
    page = page_of(tmp_path, ("alone", {"1 thread": 1}, {"1 thread": 1}))
    assert page.count("](images/") == len(list(tmp_path.glob("images/*"))) == 0


def test_numbers():
    assert [number(value) for value in (0.056, 9.996, 16026)] == ["0.0560", "10.0", "16,000"]
    assert [count(value) for value in (1, 120, 2**100, 10**9)] == ["1", "120", "2^100", "10^9"]


@pytest.mark.parametrize(
    ("second", "arguments", "extent", "status"),
    [
        ("pass", [], "whole", 0),
        ("pytest.skip()", [], "whole", 0),
        ("results.at_least('speed', 1, 2)", [], "whole", 1),
        ("assert False", [], "failed", 1),
        ("with subtests.test(): assert False", [], "failed", 1),
        ("raise KeyboardInterrupt", [], "partial", 2),
        ("pass", ["-k", "first"], "partial", 0),
        ("pass", ["--ignore", "benchmarks/test_second.py"], "partial", 0),
    ],
)
def test_only_a_whole_run_writes_the_page(tmp_path, second, arguments, extent, status):
    copy = shutil.copytree(BENCHMARKS, tmp_path / "benchmarks", ignore=shutil.ignore_patterns("test_*"))
    for name, body in ("first", "pass"), ("second", second):
        (copy / f"test_{name}.py").write_text(
            f"import pytest\ndef test_{name}(results, subtests):\n    {body}\n"
        )
    (tmp_path / "pytest.ini").write_text(
        "[pytest]\naddopts = --import-mode=importlib\npythonpath = benchmarks\n"
    )
    command = [sys.executable, "-m", "pytest", "benchmarks", *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == status, done.stdout
    assert [path.name for path in tmp_path.glob("build/benchmarks/*")] == [f"{extent}.json"]
    assert (tmp_path / "docs/performance.md").exists() == (extent == "whole")
    assert ("docs/performance.md is unchanged" in done.stdout) == (extent != "whole")
