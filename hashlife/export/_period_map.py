"""The period of each cell of an oscillator, as data and as a picture."""

from __future__ import annotations

import functools
import operator
from base64 import b64encode
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import attrs

from hashlife._support.destination import PathOrFile, checked_destination
from hashlife._support.errors import ArgumentError
from hashlife._support.progress import now_and_then, part_of
from hashlife._support.rect import Rect, as_rect
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import box_of, union
from hashlife.analysis.identify._budget import MAX_CELLS, MAX_GENERATIONS, Budget
from hashlife.analysis.identify._identification import Identification
from hashlife.analysis.identify._identify import identify
from hashlife.analysis.identify.traits._period_mapping import patterns_by_period
from hashlife.pattern import Pattern
from hashlife.picture import Theme
from hashlife.picture._theme import as_theme
from hashlife.picture.images._look import Look

if TYPE_CHECKING:
    import threading

    import numpy as np
    from numpy.typing import NDArray

MAP_FORMATS = ("png", "svg")

_NOTEBOOK_SIZE = 480

_WHY_NOT = {
    "spaceship": "this is a spaceship",
    "gun": "this is a gun, which needs an eater in each stream",
    "puffer": "this is a puffer",
    "dies": "this pattern dies",
    "settles": "this pattern never recurs as a whole",
    "unknown": "no period was found for this pattern",
}


@attrs.frozen(kw_only=True, eq=False, repr=False)
class PeriodMap:
    """The cells of an oscillator, sorted by the period of each, as `period_map` gives them."""

    period: int
    """The period of the whole oscillator."""
    cells: dict[int, Pattern]
    """For each period that some cell has, in rising order, a pattern of those cells in their places.

    The cells of period 1 are those that are alive and never change. A cell that is always dead is in none.
    """

    def period_at(self, x: int, y: int) -> int:
        """The period of a cell, or 0 if it is always dead."""
        return next((period for period, cells in self.cells.items() if (x, y) in cells), 0)

    @property
    def bbox(self) -> Rect:
        """The smallest rectangle round the cells that are ever alive."""
        return box_of(union(self.cells.values()))

    def to_array(self, rect: Rect | tuple[int, int, int, int] | None = None) -> NDArray[np.int64]:
        """A NumPy array of the period of each cell of `rect`, by row and column. The default is `bbox`."""
        import numpy as np

        rect = self.bbox if rect is None else as_rect(rect)
        layers = (period * cells.to_array(rect).astype(np.int64) for period, cells in self.cells.items())
        return functools.reduce(operator.iadd, layers)

    def to_dict(self) -> dict[str, Any]:
        """The period, and how many cells have each period, as plain values."""
        counts = [{"period": period, "count": cells.population} for period, cells in self.cells.items()]
        return {"period": self.period, "cells": counts}

    def save(
        self,
        path: PathOrFile,
        *,
        format: str | None = None,
        region: Rect | tuple[int, int, int, int] | None = None,
        size: int | None = None,
        cell_size: int | None = None,
        theme: Theme | str = "dark",
        grid: bool = True,
    ) -> None:
        """Draw the map, with a colour for each period and a legend, in a .png or .svg file.

        The arguments are as for `render`, except that `size` does not count the legend.
        """
        destination = checked_destination(path, format, MAP_FORMATS)
        region = None if region is None else as_rect(region)
        destination.write(
            self._encode(Look(destination.format, region, size, cell_size, as_theme(theme), grid))
        )

    def _encode(self, look: Look) -> bytes:
        from hashlife.picture.images._period_map import MapPicture

        picture = MapPicture(self.period, self.cells, look)
        return picture.svg() if look.image_format == "svg" else picture.png()

    def __repr__(self) -> str:
        counts = ", ".join(f"{period}: {cells.population}" for period, cells in self.cells.items())
        return f"<PeriodMap: period {self.period}, cells by period {{{counts}}}>"

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        """The picture that Jupyter shows."""
        png = self._encode(Look("png", None, _NOTEBOOK_SIZE, None, Theme.dark(), grid=True))
        return {"text/plain": repr(self), "image/png": b64encode(png).decode()}


def period_map(
    pattern: Pattern,
    *,
    period: int | None = None,
    max_generations: int = MAX_GENERATIONS,
    max_cells: int = MAX_CELLS,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> PeriodMap:
    """The period of each cell of an oscillator or still life, or of the one that a pattern settles into.

    `period`, `max_generations` and `max_cells` are as for `identify`. `progress` and `cancel` are as for
    `Pattern.advance`.

    Raises `ArgumentError` for any other kind of pattern, `RuleError` under a B0 rule whose background
    flashes, and `LimitError` if the phases are too many for the budgets.
    """
    budget = {"max_generations": max_generations, "max_cells": max_cells}
    found = identify(
        pattern, period=period, traits=False, progress=part_of(progress, 0, 1, 2), cancel=cancel, **budget
    )
    return map_of(pattern, found, progress=part_of(progress, 1, 1, 2), cancel=cancel, **budget)


def map_of(
    pattern: Pattern,
    found: Identification,
    *,
    max_generations: int,
    max_cells: int,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> PeriodMap:
    """What `period_map` gives, for a pattern that has been identified."""
    effort = Effort(now_and_then(progress), cancel)
    if found.settled_at is not None and found.outcome:
        pattern, found = effort.advance(pattern, found.settled_at - pattern.generation), found.outcome
    if found.kind in _WHY_NOT:
        raise ArgumentError(
            f"only an oscillator or a still life has a period map, and {_WHY_NOT[found.kind]}"
        )
    assert found.period is not None
    cells = patterns_by_period(pattern, found.period, Budget(max_generations, max_cells), effort)
    if progress is not None:
        progress(1.0)
    return PeriodMap(period=found.period, cells=cells)
