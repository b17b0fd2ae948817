"""The period map that a notebook shows below an oscillator's facts."""

from contextlib import suppress

from hashlife._support.errors import LimitError, MemoryLimitError, RuleError
from hashlife.analysis._effort import Effort
from hashlife.analysis.identify._budget import Budget
from hashlife.analysis.identify.traits._period_mapping import patterns_by_period
from hashlife.notebook._html import Picture
from hashlife.pattern import Pattern
from hashlife.picture._theme import Theme
from hashlife.picture.images._look import Look
from hashlife.picture.images._period_map import MapPicture

_MAX_SECONDS = 0.5
_LOOK = Look("png", None, 320, None, Theme.dark(), grid=True)


def quick_period_map(oscillator: Pattern, period: int) -> list[Picture]:
    """The picture of the map, or none if the rule has no maps or this one would take long."""
    effort = Effort(None, None)
    with effort.at_most(_MAX_SECONDS), suppress(LimitError, MemoryLimitError, RuleError):
        cells = patterns_by_period(oscillator, period, Budget(), effort)
        return [Picture(MapPicture(period, cells, _LOOK).png(), "the period of each cell")]
    return []
