"""The colours of a picture."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

import attrs

from hashlife._support.errors import ArgumentError
from hashlife._support.text import quoted
from hashlife.picture._raster import FAINTEST_SHADE, Raster
from hashlife.rules import Rule, transition_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Color = tuple[int, int, int]


@attrs.frozen(kw_only=True)
class Theme:
    """Colours as (red, green, blue), each from 0 to 255. The defaults are the dark theme."""

    background: Color = (13, 17, 26)
    cell: Color = (226, 246, 255)
    sparse: Color = (56, 178, 240)
    """A block with next to nothing in it. Denser blocks shade from this to `cell`."""
    dying: Color = (255, 176, 84)
    """State 2 of a Generations rule. Later states shade from this to `faded`."""
    faded: Color = (112, 48, 128)
    grid: Color = (29, 36, 51)
    panel: Color = (24, 30, 44)
    text: Color = (226, 232, 242)
    muted: Color = (136, 149, 173)
    accent: Color = (94, 200, 255)
    warning: Color = (255, 190, 100)

    @classmethod
    def dark(cls) -> Self:
        """Pale cells on a night blue."""
        return cls()

    @classmethod
    def light(cls) -> Self:
        """Dark cells on white, for print and bright rooms."""
        return cls(
            background=(255, 255, 255),
            cell=(18, 28, 52),
            sparse=(28, 112, 216),
            dying=(226, 88, 34),
            faded=(250, 214, 150),
            grid=(228, 232, 239),
            panel=(241, 244, 248),
            text=(28, 36, 52),
            muted=(92, 104, 126),
            accent=(12, 102, 208),
            warning=(172, 72, 0),
        )

    def state_colors(self, states: int) -> list[Color]:
        """The colour of each state of a rule with so many: dead, alive, then the dying ones."""
        states = operator.index(states)
        dying = [_mix(self.dying, self.faded, age / max(1, states - 3)) for age in range(states - 2)]
        return [self.background, self.cell, *dying]

    def rule_colors(self, rule: Rule) -> list[Color]:
        """The colour of each state of a rule: its own where it has one, or else as in `state_colors`."""
        own = transition_of(rule).colors
        return [own.get(state, color) for state, color in enumerate(self.state_colors(rule.states))]

    def palette(self, raster: Raster) -> NDArray[np.uint8]:
        """256 colours, such that `theme.palette(raster)[raster.values]` is an RGB image."""
        import numpy as np

        if raster.scale_log2 == 0:
            colors = self.rule_colors(raster.rule) if raster.rule else self.state_colors(raster.states)
            return np.array(colors + [self.cell] * (256 - raster.states), np.uint8)
        channels = zip(self.background, self.sparse, self.cell, strict=True)
        ramps = [np.interp(np.arange(256), (0, FAINTEST_SHADE, 255), channel) for channel in channels]
        return np.stack(ramps, axis=1).round().astype(np.uint8)


THEMES = {"dark": Theme.dark, "light": Theme.light}


def as_theme(theme: Theme | str) -> Theme:
    if isinstance(theme, Theme):
        return theme
    if theme not in THEMES:
        raise ArgumentError(f"there is no theme {quoted(str(theme))}: choose {' or '.join(THEMES)}")
    return THEMES[theme]()


def hex_color(color: Iterable[int]) -> str:
    """The colour as SVG and matplotlib write it, such as "#0d111a"."""
    return "#" + bytes(map(int, color)).hex()


def _mix(start: Color, end: Color, share: float) -> Color:
    red, green, blue = (round(int(a) + (int(b) - int(a)) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue
