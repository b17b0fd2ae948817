"""docs/performance.md and its charts, made from the results of one run."""

import io
import re
from functools import partial
from pathlib import Path

import attrs
import jinja2
from report import charts, comparisons, formatting, tables
from timing import LONG_SECONDS

# Why a run of each extent but "whole" does not write the page.
REFUSALS = {"partial": "only some of the benchmarks were run", "failed": "a benchmark ended in an error"}
_CHARTS = {
    "images/speed-of-every-job.png": charts.every_job,
    "images/speed-of-large-patterns.png": charts.large_patterns,
    "images/horizons.png": charts.horizons,
}
# The tables of a run, in the order of the page.
_TABLES = """Large patterns, Uneven count, Tight cap, Soups, Single generations, Memory of soups,
    Self-constructing patterns, Gemini's period, Gemini's frames, Cost of choosing, Cost of threads,
    Horizons, Small patterns, Growing soups, Rules, Many states, Larger than Life, Loading,
    Scripts, Operations, Finding periods, Census, Search, Batches,
    Rasterising, Frames, Pasting, Runs, Paused window, Long run, Another version"""
TABLES = re.split(r",\s+", _TABLES)


def write_page(results, folder):
    """Write the page and its charts. All are made first, so an error leaves the old files as they were."""
    in_order = {name: results.tables[name] for name in sorted(results.tables, key=TABLES.index)}
    files = {"performance.md": _text(attrs.evolve(results, tables=in_order)).encode()}
    for name, draw in _CHARTS.items():
        if figure := draw(in_order):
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
        tables={name: results.tables.get(name, []) for name in TABLES},
        targets=[attrs.asdict(target) for target in results.targets],
        missed=[attrs.asdict(target) for target in results.targets if not target.is_met],
        refusal=REFUSALS.get(results.extent),
        long_seconds=LONG_SECONDS,
    )
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"
