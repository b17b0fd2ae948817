"""The population as a small chart for a notebook, which needs no matplotlib.

Its ground is transparent and its colours are middling, so it reads on a light page and on a dark one.
"""

import io
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from hashlife._support.numbers import abbreviated
from hashlife.analysis.series._sample import Sample
from hashlife.notebook._html import Picture

_WIDTH, _HEIGHT = 520, 250  # these lengths are on the page
_LEFT, _RIGHT, _TOP, _BOTTOM = 72, 486, 28, 208
_FONT_SIZE, _GAP = 12, 6
_SCALE, _SMOOTHING = 2, 2  # pixels in the file for one on the page, and pixels drawn for one in the file
_LINE, _TEXT, _GRID = (40, 135, 225, 255), (128, 128, 128, 255), (128, 128, 128, 64)
_MOST_GAPS = 6
_PLAIN_DIGITS = 7
_MOST_MARKED_SAMPLES = 40


class _Axis:
    """Where integers of any size lie between two places on the page."""

    def __init__(self, values: Sequence[int], start: float, end: float, *, logarithmic: bool) -> None:
        self._start, self._length, self._logarithmic = start, end - start, logarithmic
        if logarithmic:
            decades = [math.log10(value) for value in values if value] or [0]
            low, high = int(min(decades)), math.ceil(max(decades))
        else:
            low, high = 0, max(values)
        step = _round_step(high - low)
        self._ticks = range(low - low % step, max(high, low + 1) + 1, step)

    def place(self, value: int) -> float:
        """A logarithmic axis has no place for 0, which lies at its start."""
        if not self._logarithmic:
            return self._place(value)
        return self._place(math.log10(value)) if value else self._start

    def ticks(self) -> dict[float, str]:
        return {self._place(tick): self._label(tick) for tick in self._ticks}

    def _place(self, value: float) -> float:
        low, high = self._ticks.start, self._ticks.stop - 1
        return self._start + (value - low) / (high - low) * self._length

    def _label(self, tick: int) -> str:
        if self._logarithmic:
            return f"{10**tick:,}" if self._ticks[-1] < _PLAIN_DIGITS or not tick else f"1e{tick}"
        digits, _, exponent = abbreviated(tick, _PLAIN_DIGITS).partition("e+")
        return f"{float(digits):g}e{exponent}" if exponent else digits


def _round_step(span: int) -> int:
    """The least of 1, 2, 5, 10, 20, ... that covers the span in a few steps."""
    unit: int = 10 ** max(int(math.log10(span or 1)) - 1, 0)
    return next(unit * each for each in (1, 2, 5, 10, 20) if unit * each * _MOST_GAPS >= span)


def curve(samples: Sequence[Sample], *, logarithmic: bool) -> Picture:
    """The chart of population against generation."""
    first, last = samples[0].generation, samples[-1].generation
    origin = first - logarithmic if first > last - first + 1 else 0  # or the ticks would be alike
    times, populations = [each.generation - origin for each in samples], [each.population for each in samples]
    across = _Axis(times, _LEFT, _RIGHT, logarithmic=logarithmic)
    up = _Axis(populations, _BOTTOM, _TOP, logarithmic=logarithmic)

    zoom = _SCALE * _SMOOTHING
    image = Image.new("RGBA", (_WIDTH * zoom, _HEIGHT * zoom), (*_TEXT[:3], 0))
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(_FONT_SIZE * zoom)

    def write(text: str, x: float, y: float, anchor: str) -> None:
        pen.text((x * zoom, y * zoom), text, _TEXT, font, anchor)

    for x, label in across.ticks().items():
        pen.line([x * zoom, _TOP * zoom, x * zoom, _BOTTOM * zoom], _GRID, zoom)
        write(label, x, _BOTTOM + _GAP, "ma")
    for y, label in up.ticks().items():
        pen.line([_LEFT * zoom, y * zoom, _RIGHT * zoom, y * zoom], _GRID, zoom)
        write(label, _LEFT - _GAP, y, "rm")
    write("population", _LEFT, _TOP - 2 * _GAP, "ls")
    time_label = f"generations after {abbreviated(origin, 15)}" if origin else "generation"
    write(time_label, (_LEFT + _RIGHT) / 2, _HEIGHT, "md")

    points = [(across.place(t) * zoom, up.place(n) * zoom) for t, n in zip(times, populations, strict=True)]
    pen.line(points, _LINE, 2 * zoom)
    radius = zoom * (3 if len(points) <= _MOST_MARKED_SAMPLES else 1)  # the smaller one rounds the corners
    for x, y in points:
        pen.ellipse([x - radius, y - radius, x + radius - 1, y + radius - 1], _LINE)

    stream = io.BytesIO()
    image.reduce(_SMOOTHING).save(stream, "PNG")
    return Picture(stream.getvalue(), "population against generation", _WIDTH)
