"""Where a zoom will end."""

import math

from hashlife.player.view._camera import clamp_scale
from hashlife.player.view._sharp_scales import nearest_sharp

_NOTCH_OCTAVES = 0.5  # of a mouse's wheel


class ZoomGoal:
    """The sum of the zooms asked for, or the sharp scale that is nearest to it.

    The sum is kept, so a touchpad's small zooms add up, and zooming out and in ends where it began.
    """

    def __init__(self, scale_log2: float) -> None:
        self.scale_log2 = scale_log2
        self._asked_log2 = scale_log2
        self._idle_octaves = 0.0  # asked for since the goal last changed

    def move(self, octaves: float) -> None:
        """Zoom in by so many octaves."""
        # Whole 1024ths add up exactly in a float.
        self.scale_log2 = self._asked_log2 = round(clamp_scale(self.scale_log2 - octaves) * 1024) / 1024
        self._idle_octaves = 0

    def move_sharply(self, octaves: float) -> None:
        """Zoom in to a sharp scale. Each notch's worth reaches another, however far off that is."""
        self._idle_octaves += octaves
        if self._ask(octaves):
            self._idle_octaves = 0
        elif round(abs(self._idle_octaves), 6) >= _NOTCH_OCTAVES:
            notch = math.copysign(_NOTCH_OCTAVES, self._idle_octaves)
            if not self._ask(notch):
                self._ask(notch)  # Sharp scales are at most two notches apart.
            self._idle_octaves = 0

    def _ask(self, octaves: float) -> bool:
        """Whether adding this zoom to the sum has changed the goal. It never moves against the zoom."""
        self._asked_log2 = clamp_scale(self._asked_log2 - octaves)
        nearest_log2 = nearest_sharp(self._asked_log2)
        if (self.scale_log2 - nearest_log2) * octaves <= 0:
            return False
        self.scale_log2 = nearest_log2
        return True
