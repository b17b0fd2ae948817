"""Mixing colours, and keeping a rule's colours legible on a ground that they were not chosen for."""

import functools
import math
from collections.abc import Callable

Color = tuple[int, int, int]

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_LEAST_DISTANCE = 64  # in red, green and blue, so that navy, which differs in hue, may stay on black
_FAINT_CONTRAST, _CLEAR_CONTRAST = 2, 3.5
_MIXING_STEPS = 32


def mix(start: Color, end: Color, share: float) -> Color:
    """The colour that is this share of the way from `start` to `end`."""
    red, green, blue = (round(int(a) + (int(b) - int(a)) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def contrast(one: Color, other: Color) -> float:
    """The contrast ratio as WCAG 2 defines it, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


@functools.lru_cache(maxsize=2048)  # a frontend asks for every state's at each frame
def legible(color: Color, made_for: Color, ground: Color) -> Color:
    """The colour to use on `ground`, for one that was chosen to go on `made_for`. Most stay as they are.

    If one ground is dark and the other light, the colours near black and those near white change places and
    keep their hues. So white stands out on white as it did on black, and a faint trail stays faint.
    """
    furthest = _WHITE if _is_dark(ground) else _BLACK
    if _is_dark(made_for) != _is_dark(ground):
        if contrast(color, made_for) < _FAINT_CONTRAST:
            color = _moved(
                _mirrored(color), ground, lambda moved: math.dist(moved, ground) < 1.5 * _LEAST_DISTANCE
            )
        elif contrast(color, ground) < _FAINT_CONTRAST:
            color = _moved(
                _mirrored(color), furthest, lambda moved: contrast(moved, ground) > _CLEAR_CONTRAST
            )
    return _moved(color, furthest, lambda moved: math.dist(moved, ground) >= _LEAST_DISTANCE)


def faded(color: Color, ground: Color, share: float) -> Color:
    """The ground with this share of the colour mixed in, or more if that would be too faint to see."""
    return mix(ground, color, max(share, _LEAST_DISTANCE / max(math.dist(color, ground), _LEAST_DISTANCE)))


def _mirrored(color: Color) -> Color:
    """The colour of the same hue that is as dark as this one is light."""
    change = 255 - max(color) - min(color)
    return color[0] + change, color[1] + change, color[2] + change


def _moved(color: Color, end: Color, is_enough: Callable[[Color], bool]) -> Color:
    """The first colour that is enough, on the way from this one to `end`."""
    return next(
        filter(is_enough, (mix(color, end, step / _MIXING_STEPS) for step in range(_MIXING_STEPS))), end
    )


def _is_dark(color: Color) -> bool:
    return contrast(color, _WHITE) > contrast(color, _BLACK)


def _luminance(color: Color) -> float:
    shares = (channel / 255 for channel in color)
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
