"""Write docs/performance.md and its charts again, from the measurements that a run has saved."""

import argparse
from pathlib import Path

from report.page import REFUSALS, write_page
from results import Results

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measurements", type=Path, help="such as build/benchmarks/whole.json")
    parser.add_argument("--into", type=Path, help="another folder than docs; the run then need not be whole")
    arguments = parser.parse_args()
    results = Results.load(arguments.measurements)
    if results.extent != "whole" and not arguments.into:
        parser.exit(1, f"docs/performance.md is unchanged: {REFUSALS[results.extent]}.\n")
    write_page(results, arguments.into or Path(__file__).parents[1] / "docs")
