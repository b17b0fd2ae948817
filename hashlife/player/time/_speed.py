"""How fast a run goes: the size of its step, and how many steps it takes in a second."""

import math
import time

from hashlife._support.limits import MAX_GENERATIONS_LOG2
from hashlife.pattern import Pattern

RATES = (1, 2, 5, 10, 20, 30, 60, 200, 1000)
WATCHING_RATE = 10

_FRAME_RATE = 60
_DOUBLING_SECONDS = 0.25
_CATCH_UP_SECONDS = 0.05


def starting_rate(pattern: Pattern) -> int:
    """The steps a second at which a pattern opens. The eye can follow each cell only of a small one."""
    population = pattern.population
    return WATCHING_RATE if population < 1000 else 30 if population < 100_000 else _FRAME_RATE


class Speed:
    """The pace of a run.

    Faster and Slower move along one scale of levels. From level 0 up, the step is 2^level generations, and
    below it only the rate falls. Above it the rate rises too, up to a step a frame, until one is chosen.

    While a run has a thread, that thread alone calls `take_step`, which writes nothing that is shown.
    """

    def __init__(self, rate: int) -> None:
        self.level = 0
        self.keeps_doubling = False
        self.is_flat_out = False
        self._base_index = RATES.index(rate)
        self._is_rate_chosen = False
        self._stepped_at = -math.inf
        self._doubles_at = 0.0

    @property
    def step_log2(self) -> int:
        return max(self.level, 0)

    @step_log2.setter
    def step_log2(self, step_log2: int) -> None:
        if self.level < 0 < step_log2:  # whoever slowed the run wants it to stay slow
            self._choose_rate(self._index)
        if step_log2 > 0 or self.level > 0:
            self.level = min(max(step_log2, 0), MAX_GENERATIONS_LOG2)

    @property
    def step(self) -> int:
        return 1 << self.step_log2

    @property
    def rate(self) -> int:
        """The steps in a second, unless the run is flat out."""
        return RATES[self._index]

    @rate.setter
    def rate(self, rate: int) -> None:
        self._choose_rate(min(range(len(RATES)), key=lambda index: abs(RATES[index] - rate)))
        self.is_flat_out = False

    @property
    def is_slowest(self) -> bool:
        return self.level == -self._base_index and not self.is_flat_out

    def faster(self) -> None:
        self.level = min(self.level + 1, MAX_GENERATIONS_LOG2)

    def slower(self) -> None:
        if self.is_flat_out and self.level <= 0:
            self.is_flat_out = False
        else:
            self.level = max(self.level - 1, -self._base_index)

    def change_rate(self, places: int) -> None:
        """Move along `RATES`. Flat out comes after the last."""
        index = (len(RATES) if self.is_flat_out else self._index) + places
        self._choose_rate(min(max(index, 0), len(RATES) - 1))
        self.is_flat_out = index >= len(RATES)

    def toggle_flat_out(self) -> None:
        self.is_flat_out = not self.is_flat_out

    def toggle_doubling(self) -> None:
        self.keeps_doubling = not self.keeps_doubling

    def double_if_due(self) -> None:
        if self.keeps_doubling and (now := time.monotonic()) >= self._doubles_at:
            self._doubles_at = now + _DOUBLING_SECONDS
            self.faster()

    def seconds_until_due(self) -> float:
        return 0 if self.is_flat_out else max(self._stepped_at + 1 / self.rate - time.monotonic(), 0)

    def take_step(self) -> int:
        """The generations that a run should advance by now: none until the next step is due."""
        if self.seconds_until_due():
            return 0
        now, interval = time.monotonic(), 1 / self.rate
        # A step that is a little late is made up for, so that the rate holds. After a pause none is.
        due_at = self._stepped_at + interval
        self._stepped_at = due_at if 0 <= now - due_at < max(interval, _CATCH_UP_SECONDS) else now
        return self.step

    @property
    def _index(self) -> int:
        highest = self._base_index if self._is_rate_chosen else RATES.index(_FRAME_RATE)
        return min(self._base_index + self.level, highest)

    def _choose_rate(self, index: int) -> None:
        # The level first, so that the run's thread never adds a negative one to the new index.
        self.level = self.step_log2
        self._base_index, self._is_rate_chosen = index, True

    def __str__(self) -> str:
        step, rate = f"2^{self.step_log2}", "flat out" if self.is_flat_out else f"{self.rate}/s"
        if self.keeps_doubling:
            return f"doubling {step}"
        if self.level <= 0:
            return rate
        return f"{step}, {rate}" if self._is_rate_chosen or self.is_flat_out else f"{step}/frame"
