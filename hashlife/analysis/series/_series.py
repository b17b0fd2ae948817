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
    """What `series` measured: a pattern's population and bounding box over time."""

    samples: tuple[Sample, ...]
    """The measurements, in order of generation."""
    growth_exponent: float | None
    """The k for which generation^k best fits the populations of the later half of the samples.

    It is near 0 for a pattern that settles, 1 for a gun and 2 for a breeder, and it proves nothing. It is
    None if the pattern dies, or if those samples are too few or too close together.
    """
    logarithmic: bool
    """Whether the samples are spaced in even ratios. If so, a plot has logarithmic axes."""
    name: str
    """The pattern's name."""
    rule: Rule
    """The pattern's rule."""

    def to_dict(self) -> dict[str, Any]:
        """`rule`, `growth_exponent` and `samples` as plain values, as `hashlife series --json` prints."""
        samples = [sample.to_dict() for sample in self.samples]
        return {"rule": str(self.rule), "growth_exponent": self.growth_exponent, "samples": samples}

    def to_json(self) -> str:
        """`to_dict` as one JSON object, with every digit of every integer."""
        return exact_json(self.to_dict()) + "\n"

    def to_csv(self) -> str:
        """The samples as CSV text: a header, and then a row for each.

        The columns are `generation`, `population`, `x`, `y`, `width` and `height`. The last four are left
        blank at a generation that has no cells.
        """
        columns = [
            [name, *("" if value is None else to_decimal(value) for value in values)]
            for name, values in self._columns().items()
        ]
        return "".join(",".join(row) + "\n" for row in zip(*columns, strict=True))

    def to_pandas(self) -> DataFrame:
        """The table of `to_csv` as a pandas DataFrame. Raises `ImportError` if pandas is not installed.

        A column that outgrows 64 bits holds Python's exact integers.
        """
        return data_frame(self._columns())

    def save(self, path: PathOrFile, *, format: str | None = None) -> None:
        """Write the samples to a .csv or .json file. `path` and `format` are as for `render`."""
        destination = checked_destination(path, format, TABLE_FORMATS)
        destination.write((self.to_csv() if destination.format == "csv" else self.to_json()).encode())

    def plot(self, path: PathOrFile, *, format: str | None = None, theme: Theme | str = "light") -> None:
        """Plot the population and the sides of the bounding box in a .png or .svg file.

        `path`, `format` and `theme` are as for `render`. Raises `ImportError` if matplotlib is not installed.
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
    """A pattern's population and bounding box at intervals, while it advances by `generations`.

    There are at most `samples` samples. They are evenly spaced from 0 generations ahead, or with
    `logarithmic` they are in even ratios from 1 generation ahead. The last is exactly `generations` ahead. No
    generation is taken twice, so a short run has fewer.

    `progress` and `cancel` are as for `Pattern.advance`.

    Raises `ArgumentError` for fewer than 2 samples, and `LimitError` for too many. At generations of
    thousands of bits few are allowed, unless the pattern is proved to recur or to grow in straight lines.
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
