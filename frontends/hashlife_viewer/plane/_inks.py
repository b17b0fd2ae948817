"""The colour of the look-ahead and the envelope."""

import functools
import math

from hashlife import Rule
from hashlife.picture import Theme
from hashlife_viewer.drawing._sheet import Color

# Green, pink and yellow, in order of choice.
_ON_DARK = (96, 220, 64), (255, 96, 200), (232, 216, 72)
_ON_LIGHT = (40, 176, 32), (214, 32, 150), (168, 140, 0)
_DISTINCT = 100  # a distance in red, green and blue


@functools.lru_cache(maxsize=4)
def future_ink(theme: Theme, rule: Rule) -> Color:
    """The first ink that is unlike the selection and every state of the rule, or else the least alike."""
    taken = theme.accent, *theme.rule_colors(rule)
    inks = _ON_DARK if sum(theme.background) < sum(theme.text) else _ON_LIGHT
    return max(inks, key=lambda ink: min(_DISTINCT, *(math.dist(ink, color) for color in taken)))
