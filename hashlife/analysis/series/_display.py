"""A series in a notebook."""

from collections.abc import Sequence

import attrs

from hashlife._support.numbers import abbreviated
from hashlife.analysis.series._sample import Sample
from hashlife.notebook._html import Table, ends_of

_ROWS_AT_EACH_END = 5
_MOST_DIGITS = 21
_HEADINGS = ("generation", "population", "x", "y", "width", "height")


def series_facts(samples: Sequence[Sample], growth_exponent: float | None) -> dict[str, str]:
    peak = max(samples, key=lambda sample: sample.population)
    return {
        "generations": f"{_short(samples[0].generation)} to {_short(samples[-1].generation)}",
        "samples": f"{len(samples):,}",
        "largest sample": f"{_short(peak.population)} cells at generation {_short(peak.generation)}",
        "growth exponent": "" if growth_exponent is None else f"{growth_exponent:.3f}",
    }


def sample_table(samples: Sequence[Sample]) -> Table:
    """The first and last few samples."""

    def row(sample: Sample | None) -> list[str]:
        if sample is None:
            return ["…"] * len(_HEADINGS)
        box = map(_short, attrs.astuple(sample.bbox)) if sample.bbox else [""] * 4
        return [_short(sample.generation), _short(sample.population), *box]

    return Table([*map(row, ends_of(samples, _ROWS_AT_EACH_END))], ">" * len(_HEADINGS), _HEADINGS)


def _short(number: int) -> str:
    return abbreviated(number, _MOST_DIGITS)
