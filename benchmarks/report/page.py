"""docs/performance.md and its charts, made from the results of one run."""

import io
import re
from collections import defaultdict
from functools import partial
from pathlib import Path

import attrs
import jinja2
from report import charts, comparisons, formatting, tables

# Why a run of each extent but "whole" does not write the page.
REFUSALS = {"partial": "only some of the benchmarks were run", "failed": "a benchmark ended in an error"}
_CHARTS = {
    "images/speed-of-every-job.png": charts.every_job,
    "images/speed-of-large-patterns.png": charts.large_patterns,
    "images/horizons.png": charts.horizons,
}


def write_page(results, folder):
    """Write the page and its charts. All are made first, so an error leaves the old files as they were."""
    files = {"performance.md": _text(results).encode()}
    for name, draw in _CHARTS.items():
        if figure := draw(results.tables):
            figure.savefig(picture := io.BytesIO(), format="png")
            files[name] = picture.getvalue()
    (folder / "images").mkdir(parents=True, exist_ok=True)
    for name in _CHARTS.keys() - files.keys():
        (folder / name).unlink(missing_ok=True)
    for name, contents in files.items():
        (folder / name).write_bytes(contents)


def _text(results):
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    cores = results.machine["cores"]
    text = environment.get_template("performance.md.jinja").render(
        vars(comparisons) | vars(formatting) | vars(tables),
        label=partial(formatting.label, cores=cores),
        each_contender=partial(tables.each_contender, cores=cores),
        machine=results.machine,
        tables=defaultdict(list, results.tables),
        targets=[attrs.asdict(target) for target in results.targets],
        missed=[attrs.asdict(target) for target in results.targets if not target.is_met],
        refusal=REFUSALS.get(results.extent),
    )
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"
