"""The look-ahead and the envelope: their settings, and which pattern each is worked out from."""

import threading

from hashlife._support.errors import ArgumentError
from hashlife._support.progress import Progress
from hashlife.pattern import Pattern
from hashlife.player.ahead._forecast import Forecast
from hashlife.player.editing._editor import Editor
from hashlife.player.time._timeline import Timeline

# Most common periods divide this, so oscillators and guns keep their phase, and only real changes show.
DEFAULT_GENERATIONS = 240


class LookAhead:
    """One pattern's future and envelope. The protocol of this name explains the attributes."""

    def __init__(self, timeline: Timeline, editor: Editor) -> None:
        self.is_on = True
        self.shows_envelope = False
        self.generations = DEFAULT_GENERATIONS
        self.is_placing = False
        self._timeline, self._editor = timeline, editor
        self._future = Forecast("look-ahead", _future, lambda: timeline.is_running)
        self._envelope = Forecast("envelope", _envelope, lambda: timeline.is_running)
        self._forecasts = self._future, self._envelope

    @property
    def future(self) -> Pattern | None:
        return self._future.pattern

    @property
    def envelope(self) -> Pattern | None:
        return self._envelope.pattern

    @property
    def progress(self) -> float | None:
        return self._envelope.progress if self._future.progress is None else self._future.progress

    @property
    def note(self) -> str:
        return self._future.note or self._envelope.note

    @property
    def is_active(self) -> bool:
        return self._future.is_active or self._envelope.is_active

    def look(self, generations: int) -> None:
        """Look so far ahead. If nothing would show it, the look-ahead is turned on."""
        if generations < 1:
            raise ArgumentError("the look-ahead needs at least 1 generation")
        self.generations = generations
        self.is_on |= not self.shows_envelope

    def take_over(self, other: "LookAhead") -> None:
        """Take the settings that belong to the window from the tab that is being left."""
        self.is_on, self.shows_envelope = other.is_on, other.shows_envelope
        self.generations = other.generations

    def update(self) -> None:
        """Take in what has been worked out, and start on what is wanted."""
        placement = self._editor.placement
        self.is_placing = placement is not None
        self._future.ask(placement if self.is_on else None, self.generations)
        subject = placement or self._timeline.pattern
        self._envelope.ask(subject if self.shows_envelope else None, self.generations)

    def dismiss(self) -> None:
        """Cancel the work, and drop its result."""
        for forecast in self._forecasts:
            forecast.dismiss()

    def close(self) -> None:
        """Cancel the work, and give it a moment to end."""
        self.dismiss()
        for forecast in self._forecasts:
            forecast.close()

    def free_memory(self) -> bool:
        """Whether there was an envelope, or else a future, to let go of."""
        return self._envelope.free_memory() or self._future.free_memory()


def _future(pattern: Pattern, n: int, *, progress: Progress, cancel: threading.Event) -> Pattern:
    return pattern.advance(n, progress=progress, cancel=cancel).without_marks()


def _envelope(pattern: Pattern, n: int, *, progress: Progress, cancel: threading.Event) -> Pattern:
    from hashlife.analysis.tracing._envelope import envelope  # slow to import, so not at start-up

    cells = envelope(pattern, n, progress=progress, cancel=cancel).without_marks()
    if not cells:
        raise ArgumentError("the pattern has no live cells")
    return cells
