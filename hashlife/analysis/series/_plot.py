"""A series as a plot. matplotlib is an optional extra, and is imported only here."""

from __future__ import annotations

import io
import math
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from hashlife._support.destination import Destination, PathOrFile, checked_destination
from hashlife._support.errors import MissingExtraError
from hashlife._support.numbers import abbreviated
from hashlife.analysis.series._sample import Sample
from hashlife.picture import Theme
from hashlife.picture._theme import hex_color
from hashlife.picture.images._markup import xml_characters
from hashlife.rules import Rule

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

_LONGEST_NAME = 40
_PLAIN_DIGITS = 7
_MOST_DIVIDED_DECADES = 5
_MOST_MARKED_SAMPLES = 40


def plot_destination(path: PathOrFile, format: str | None = None) -> Destination:
    """Where a plot goes. Raises now what plotting would raise after the work."""
    destination = checked_destination(path, format, ("png", "svg"))
    try:
        import_module("matplotlib.figure")
    except ImportError as error:
        raise MissingExtraError(f"plotting needs matplotlib: pip install matplotlib ({error})") from None
    return destination


class _Scale:
    """An axis for integers of any size, which fits them to floats: as logarithms, or in units of 10^n."""

    def __init__(self, values: Sequence[int], *, logarithmic: bool) -> None:
        positive = [value for value in values if value] or [1]
        lowest, highest = math.log10(min(positive)), math.log10(max(positive))
        self._logarithmic = logarithmic
        self._decades = range(int(lowest), max(math.ceil(highest), int(lowest) + 1))
        self._unit_log10 = int(highest) if highest >= _PLAIN_DIGITS else 0

    def place(self, values: Sequence[int]) -> list[float]:
        if self._logarithmic:
            return [math.log10(value) if value else math.nan for value in values]
        unit = 10**self._unit_log10
        return [value / unit for value in values]

    @property
    def limits(self) -> tuple[float, float | None]:
        if not self._logarithmic:
            return 0, None
        margin = len(self._decades) / 50
        return self._decades.start - margin, self._decades.stop + margin

    def mark(self, axis: Axis, label: str) -> None:
        from matplotlib.ticker import FixedLocator, MaxNLocator

        has_unit = self._unit_log10 and not self._logarithmic
        axis.set_label_text(f"{label} (× $10^{{{self._unit_log10}}}$)" if has_unit else label)
        axis.set_major_locator(MaxNLocator("auto", integer=not has_unit, steps=[1, 2, 5, 10]))
        axis.set_major_formatter("$10^{{{x:.0f}}}$" if self._logarithmic else "{x:,.10g}")
        if self._logarithmic and len(self._decades) <= _MOST_DIVIDED_DECADES:
            ticks = [decade + math.log10(digit) for decade in self._decades for digit in range(2, 10)]
            axis.set_minor_locator(FixedLocator(ticks))


def plot(
    samples: Sequence[Sample], title: str, image_format: str, theme: Theme, *, logarithmic: bool
) -> bytes:
    """The file of a plot with the population above, and the sides of the bounding box below."""
    from matplotlib.figure import Figure

    generations, time_label = [sample.generation for sample in samples], "generation"
    if not logarithmic and generations[0] > generations[-1] - generations[0]:  # or the ticks would be alike
        time_label = f"generations after {abbreviated(generations[0], 15)}"
        generations = [generation - generations[0] for generation in generations]
    time = _Scale(generations, logarithmic=logarithmic)
    panels = {
        "population": {"population": [sample.population for sample in samples]},
        "bounding box": {
            "width": [sample.bbox.width if sample.bbox else 0 for sample in samples],
            "height": [sample.bbox.height if sample.bbox else 0 for sample in samples],
        },
    }

    figure = Figure(figsize=(8, 6), dpi=120, layout="constrained", facecolor=hex_color(theme.background))
    upper, lower = figure.subplots(2, sharex=True, height_ratios=(3, 2))
    marker = "o" if len(samples) <= _MOST_MARKED_SAMPLES else ""
    strokes = [(hex_color(theme.accent), "-"), (hex_color(theme.warning), "--")]
    for axes, (label, curves) in zip((upper, lower), panels.items(), strict=True):
        scale = _Scale([value for values in curves.values() for value in values], logarithmic=logarithmic)
        for (name, values), (color, dashes) in zip(curves.items(), strokes, strict=False):
            axes.plot(
                time.place(generations),
                scale.place(values),
                marker + dashes,
                color=color,
                label=name,
                markersize=3,
            )
        scale.mark(axes.yaxis, label)
        axes.set_ylim(*scale.limits)
        _apply_theme(axes, theme)
    time.mark(lower.xaxis, time_label)
    lower.set_xlim(*time.limits)
    text = hex_color(theme.text)
    lower.legend(frameon=False, labelcolor=text)
    upper.set_title(title, loc="left", color=text, parse_math=False, usetex=False)

    stream = io.BytesIO()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a name in a script that the font lacks
        figure.savefig(stream, format=image_format)
    return stream.getvalue()


def plot_title(name: str, rule: Rule, growth_exponent: float | None) -> str:
    name = xml_characters(name[:_LONGEST_NAME]) + ("…" if name[_LONGEST_NAME:] else "")
    growth = "" if growth_exponent is None else f"growth exponent {growth_exponent:.3f}"
    return " · ".join(filter(None, [name, str(rule), growth]))


def _apply_theme(axes: Axes, theme: Theme) -> None:
    axes.set_facecolor(hex_color(theme.background))
    axes.grid(color=hex_color(theme.grid))
    axes.tick_params(which="both", colors=hex_color(theme.muted))
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(hex_color(theme.muted))
    for axis in (axes.xaxis, axes.yaxis):
        axis.label.set_color(hex_color(theme.text))
