"""The colours of a picture."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

import attrs

from hashlife._support.errors import ArgumentError
from hashlife._support.text import quoted
from hashlife.picture._colors import Color, contrast, faded, legible, mix
from hashlife.picture._raster import FAINTEST_SHADE, Raster, tint_count
from hashlife.rules import Rule, transition_of

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_MAX_GROUND_CONTRAST = 1.6  # between a theme's background and a rule's that may take its place
_FAINTEST_TINT = 0.5  # how much of a state's colour the sparsest block has
_GLOW_TINT = 0.25


@attrs.frozen(kw_only=True)
class Theme:
    """The colours of pictures and viewers, each as (red, green, blue) from 0 to 255.

    The defaults are the dark theme, so `Theme(cell=(255, 0, 0))` is that theme with red cells.
    """

    background: Color = (13, 17, 26)
    """The colour of dead cells."""
    cell: Color = (226, 246, 255)
    """The colour of live cells."""
    sparse: Color = (56, 178, 240)
    """The colour of a nearly empty block when zoomed out. Denser blocks shade from this to `cell`."""
    dying: Color = (255, 176, 84)
    """The colour of state 2 under a Generations rule. Later states shade from this to `faded`."""
    faded: Color = (112, 48, 128)
    """The colour of the last dying state."""
    grid: Color = (29, 36, 51)
    """The colour of the lines between cells."""
    panel: Color = (24, 30, 44)
    """The background of bars, dialogs and legends."""
    text: Color = (226, 232, 242)
    """The colour of ordinary text."""
    muted: Color = (136, 149, 173)
    """The colour of labels and other less important text."""
    accent: Color = (94, 200, 255)
    """The colour of whatever is chosen or active."""
    warning: Color = (255, 190, 100)
    """The colour of warnings."""

    @classmethod
    def dark(cls) -> Self:
        """The default theme, which has pale cells on dark blue."""
        return cls()

    @classmethod
    def light(cls) -> Self:
        """The theme that has dark cells on white, for print and bright rooms."""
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
        """The colour of each state of a rule with so many states: dead, alive, and then the dying ones."""
        states = operator.index(states)
        dying = [mix(self.dying, self.faded, age / max(1, states - 3)) for age in range(states - 2)]
        return [self.background, self.cell, *dying]

    def for_rule(self, rule: Rule) -> Self:
        """The theme with the rule's own colour for state 0 as its background.

        If the rule has no such colour, or one that is much lighter or darker than the background, the theme
        stays as it is.
        """
        ground = transition_of(rule).colors.get(0)
        if ground is None or contrast(ground, self.background) > _MAX_GROUND_CONTRAST:
            return self
        red, green, blue = (
            min(max(new + int(line) - int(old), 0), 255)
            for new, line, old in zip(ground, self.grid, self.background, strict=True)
        )
        return attrs.evolve(self, background=ground, grid=(red, green, blue))

    def rule_colors(self, rule: Rule) -> list[Color]:
        """The colour of each state of a rule: its own where it has one, or else as in `state_colors`.

        State 0 has the background of `for_rule`. A colour that would be hard to see against that is adjusted.
        """
        theme, own = self.for_rule(rule), transition_of(rule).colors
        colors, made_for = theme.state_colors(rule.states), own.get(0, (0, 0, 0))
        ground = _plain(theme.background)
        for state in own.keys() & range(1, rule.states):
            colors[state] = legible(own[state], made_for, ground)
        return colors

    def palette(self, raster: Raster) -> NDArray[np.uint8]:
        """An array of 256 colours, such that `theme.palette(raster)[raster.values]` is an RGB image."""
        import numpy as np

        if raster.scale_log2 == 0:
            colors = self.rule_colors(raster.rule) if raster.rule else self.state_colors(raster.states)
            return np.array(colors + [self.cell] * (256 - raster.states), np.uint8)
        if raster.rule and transition_of(raster.rule).colors:
            return _tints(tuple(map(_plain, self.rule_colors(raster.rule)))).copy()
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


def _plain(color: Iterable[float]) -> Color:
    """The colour as a tuple of Python's ints. A user's theme may have it from an image."""
    red, green, blue = map(int, color)
    return red, green, blue


@functools.lru_cache(maxsize=16)
def _tints(state_colors: tuple[Color, ...]) -> NDArray[np.uint8]:
    """The colour for each value of a zoomed-out raster, as `tint_count` lays them out."""
    import numpy as np

    ground, *colors = state_colors
    shares = np.linspace(1, _FAINTEST_TINT, tint_count(len(state_colors))).tolist()
    tints = [faded(color, ground, share) for color in colors for share in shares]
    glow = mix(ground, _plain(np.mean(colors, axis=0)), _GLOW_TINT)
    return np.array([ground, *tints] + [glow] * (255 - len(tints)), np.uint8)
