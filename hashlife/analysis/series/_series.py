"""Population and bounding box over time."""

from __future__ import annotations

import math
import operator
import statistics
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from hashlife._support.destination import PathOrFile, checked_destination
from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.exact_json import exact_json
from hashlife._support.limits import MAX_SAMPLES, MAX_SERIES_BITS
from hashlife._support.numbers import abbreviated, to_decimal
from hashlife.analysis._subject import HasSubject, about, subject_of
from hashlife.analysis.series._data_frame import data_frame
from hashlife.analysis.series._measuring import measured
from hashlife.analysis.series._sample import Sample
from hashlife.analysis.series._spacing import even_offsets, logarithmic_offsets
from hashlife.engine import checked_generations
from hashlife.pattern import Pattern
from hashlife.picture import Theme
from hashlife.picture._theme import as_theme
from hashlife.rules import Rule

if TYPE_CHECKING:
    import threading

    from pandas import DataFrame

DEFAULT_SAMPLES = 101
TABLE_FORMATS = ("csv", "json")

_BOX_FIELDS = ("x", "y", "width", "height")
_LEAST_LOG_SPAN = 1e-6  # over less, a slope would be mostly the rounding of the logarithms


@attrs.frozen(kw_only=True, repr=False)
class Series(HasSubject):
    """Samples of one pattern, in order of generation."""

    samples: tuple[Sample, ...]
    growth_exponent: float | None
    """The k for which generation^k best fits the later half of the populations; None if there is no fit."""
    logarithmic: bool
    name: str
    rule: Rule

    def to_dict(self) -> dict[str, Any]:
        """`rule`, `growth_exponent` and `samples` as plain values, as `hashlife series --json` prints."""
        samples = [sample.to_dict() for sample in self.samples]
        return {"rule": str(self.rule), "growth_exponent": self.growth_exponent, "samples": samples}

    def to_json(self) -> str:
        """`to_dict` as one JSON object, with every digit of every integer."""
        return exact_json(self.to_dict()) + "\n"

    def to_csv(self) -> str:
        """The table as CSV: a header, then a row for each sample.

        An empty pattern's box is four empty fields.
        """
        columns = [
            [name, *("" if value is None else to_decimal(value) for value in values)]
            for name, values in self._columns().items()
        ]
        return "".join(",".join(row) + "\n" for row in zip(*columns, strict=True))

    def to_pandas(self) -> DataFrame:
        """The table of `to_csv` as a DataFrame. A column that outgrows 64 bits holds Python's exact ints."""
        return data_frame(self._columns())

    def save(self, path: PathOrFile, *, format: str | None = None) -> None:
        """Write a .csv or .json file, atomically. `path` and `format` are as for `render`."""
        destination = checked_destination(path, format, TABLE_FORMATS)
        destination.write((self.to_csv() if destination.format == "csv" else self.to_json()).encode())

    def plot(self, path: PathOrFile, *, format: str | None = None, theme: Theme | str = "light") -> None:
        """Plot the population and the box in a .png or .svg file, atomically. This needs matplotlib.

        `path` and `format` are as for `render`.
        """
        from hashlife.analysis.series._plot import plot, plot_destination, plot_title

        destination = plot_destination(path, format)
        title = plot_title(self.name, self.rule, self.growth_exponent)
        data = plot(self.samples, title, destination.format, as_theme(theme), logarithmic=self.logarithmic)
        destination.write(data)

    def _columns(self) -> dict[str, list[int | None]]:
        boxes = [sample.bbox for sample in self.samples]
        return {
            "generation": [sample.generation for sample in self.samples],
            "population": [sample.population for sample in self.samples],
            **{field: [getattr(box, field) if box else None for box in boxes] for field in _BOX_FIELDS},
        }

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        first, last = (abbreviated(self.samples[index].generation) for index in (0, -1))
        return f"<Series{name}: {len(self.samples):,} samples, generations {first} to {last}>"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """The tables and pictures that Jupyter shows."""
        from hashlife.analysis.series._curve import curve
        from hashlife.analysis.series._display import sample_table, series_facts
        from hashlife.notebook._display import display

        facts = {"pattern": self.name, "rule": str(self.rule)} | series_facts(
            self.samples, self.growth_exponent
        )
        details = curve(self.samples, logarithmic=self.logarithmic), sample_table(self.samples)
        return display(subject_of(self), facts, details)


def series(
    pattern: Pattern,
    generations: int,
    *,
    samples: int = DEFAULT_SAMPLES,
    logarithmic: bool = False,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> Series:
    """The pattern's population and bounding box at intervals, while it advances by `generations`.

    The samples are evenly spaced from 0 generations ahead, or with `logarithmic` in even ratios from 1.
    The last is exactly `generations` ahead. None is taken twice, so a short run has fewer than `samples`.
    `progress` and `cancel` are as for `Pattern.advance`.

    Raises LimitError for many samples at generations of thousands of bits, unless the pattern is proved to
    recur or to grow in straight lines.
    """
    generations, samples = checked_generations(generations), operator.index(samples)
    if samples < 2:
        raise ArgumentError("a series needs at least 2 samples")
    if logarithmic and not generations:
        raise ArgumentError("a logarithmic series needs at least 1 generation")
    if not logarithmic:
        samples = min(samples, max(generations + 1, 2))
    most = min(MAX_SAMPLES, MAX_SERIES_BITS // max((pattern.generation + generations).bit_length(), 1))
    if samples > most:
        raise LimitError(f"a series of this length has at most {most:,} samples")
    offsets = (logarithmic_offsets if logarithmic else even_offsets)(generations, samples)
    taken = tuple(measured(pattern, offsets, progress, cancel))
    result = Series(
        samples=taken,
        growth_exponent=_growth_exponent(taken),
        logarithmic=logarithmic,
        name=pattern.name,
        rule=pattern.rule,
    )
    return about(pattern, result)


def _growth_exponent(samples: Sequence[Sample]) -> float | None:
    """The least-squares slope on log-log axes. The earlier half is left out: it is mostly start-up."""
    later = [sample for sample in samples[len(samples) // 2 :] if sample.generation]
    if len(later) < 2 or not all(sample.population for sample in later):
        return None
    times = [math.log(sample.generation) for sample in later]
    if times[-1] - times[0] < _LEAST_LOG_SPAN:
        return None
    slope = statistics.linear_regression(times, [math.log(sample.population) for sample in later]).slope
    return round(slope, 6) or 0.0  # never -0.0
