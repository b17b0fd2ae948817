"""How fast a run goes."""

import time

from hashlife._support.limits import MAX_GENERATIONS_LOG2

_SLOW_RATES = (1, 2, 5, 10, 20)
_FRAMES_PER_SECOND = 30
_DOUBLING_SECONDS = 0.25

WATCHING_LEVEL = _SLOW_RATES.index(10) - len(_SLOW_RATES)


class Speed:
    """The pace of a run.

    From level 0 up, a frame is 2^level generations. Below it are a few single generations a second.
    """

    def __init__(self) -> None:
        self.level = 0
        self.keeps_doubling = False
        self._due_at = 0.0
        self._doubles_at = 0.0

    @property
    def step(self) -> int:
        return 1 << max(self.level, 0)

    @property
    def is_slowest(self) -> bool:
        return self.level == -len(_SLOW_RATES)

    def change(self, levels: int) -> None:
        self.level = min(max(self.level + levels, -len(_SLOW_RATES)), MAX_GENERATIONS_LOG2)
        self._due_at = min(self._due_at, time.monotonic() + 1 / self._rate)

    def toggle_doubling(self) -> None:
        self.keeps_doubling = not self.keeps_doubling

    def take_step(self) -> int:
        """The generations that a run should advance by now: none until the next step is due."""
        now = time.monotonic()
        if now < self._due_at:
            return 0
        # A step that is a little late is made up for, so that the rate holds. After a pause none is.
        is_on_time = now - self._due_at < 1 / self._rate
        self._due_at = (self._due_at if is_on_time else now) + 1 / self._rate
        step = self.step
        if self.keeps_doubling and now >= self._doubles_at:
            self._doubles_at = now + _DOUBLING_SECONDS
            self.change(1)
        return step

    @property
    def _rate(self) -> int:
        return _SLOW_RATES[self.level] if self.level < 0 else _FRAMES_PER_SECOND

    def __str__(self) -> str:
        if self.keeps_doubling:
            return f"doubling 2^{max(self.level, 0)}"
        return f"2^{self.level}/frame" if self.level > 0 else f"{self._rate}/s"
