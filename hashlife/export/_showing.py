"""What `play` shows of a pattern when it is not told: one loop, or the whole of its life."""

import math
import threading
from collections.abc import Sequence
from typing import NamedTuple

from hashlife._support.progress import Progress
from hashlife._support.rect import Rect
from hashlife.analysis._geometry import grown
from hashlife.analysis._states import reduced
from hashlife.analysis.identify._identify import identify
from hashlife.pattern import Pattern
from hashlife.picture.images._layout import region_around
from hashlife.runs._velocity import Velocity

_USUAL_FRAMES, _MOST_FRAMES = 120, 240
_LONGEST_OSCILLATION = 2**12  # a longer one is mostly of quick parts, which long steps would hide
_PERIODS_OF_A_GUN = 4
_AFTER_DYING, _AFTER_SETTLING = 10, 60
_SECONDS_TO_IDENTIFY = 1.5

_SAMPLED_FRAMES = 8
_COMMON_PERIOD = 60  # nearly all ash recurs after it, and a spaceship has left its place


class Showing(NamedTuple):
    """The `span` of generations that is worth showing, and how the view should move."""

    span: int = _USUAL_FRAMES
    velocity: Velocity | None = None
    """Given if the span is one loop."""
    settles: bool = False

    def step(self) -> int:
        """The generations between frames."""
        least = -(-self.span // _MOST_FRAMES)
        if self.velocity:  # a loop needs a step that divides it
            frames = next(count for count in range(_MOST_FRAMES, 0, -1) if self.span % count == 0)
            if self.span // frames < 2 * least:
                return self.span // frames
        return least | 1  # an even step would hold every blinker still

    def frames(self, step: int) -> int:
        if self.velocity:
            return min(self.span // math.gcd(self.span, step), _MOST_FRAMES)
        return min(max(-(-self.span // step), 2 if self.settles else _USUAL_FRAMES), _MOST_FRAMES)


def showing_of(pattern: Pattern, progress: Progress, cancel: threading.Event | None) -> Showing:
    """What suits the pattern, as far as a short look at it tells."""
    if not pattern:
        return Showing(1, Velocity())
    found = identify(
        reduced(pattern), traits=False, max_seconds=_SECONDS_TO_IDENTIFY, progress=progress, cancel=cancel
    )
    if found.kind in ("gun", "puffer") and found.period:
        return Showing(_PERIODS_OF_A_GUN * found.period)
    if found.kind == "spaceship" and found.period and found.displacement:
        return Showing(found.period, Velocity(*found.displacement, found.period))
    if found.kind in ("still life", "oscillator") and found.period:
        return Showing(found.period, Velocity()) if found.period <= _LONGEST_OSCILLATION else Showing()
    end = found.generation if found.kind == "dies" else found.settled_at
    if end is None:
        return Showing()
    life, after = end - pattern.generation, _AFTER_DYING if found.kind == "dies" else _AFTER_SETTLING
    return Showing(life + max(life // 10, after), settles=True)


def region_of_ash(frames: Sequence[Pattern], size: int, cancel: threading.Event | None) -> Rect:
    """A view of the first frame and of whatever stays in place. Escaping spaceships do not widen it."""
    whole = region_around(frames, size)
    samples = frames[:: -max(len(frames) // _SAMPLED_FRAMES, 1)]
    staying = [frame & frame.advance(_COMMON_PERIOD, cancel=cancel) for frame in samples]
    ash = region_around([frames[0], *staying], size)
    ash = grown(ash, max(ash.width, ash.height, 128) // 8)
    x, y = max(ash.x, whole.x), max(ash.y, whole.y)
    right = min(ash.x + ash.width, whole.x + whole.width)
    bottom = min(ash.y + ash.height, whole.y + whole.height)
    return Rect(x, y, right - x, bottom - y)
