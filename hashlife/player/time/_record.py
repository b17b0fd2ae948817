"""The moment on show, and what is kept of those before it."""

from collections import deque
from collections.abc import Callable

from hashlife._support.errors import MemoryLimitError
from hashlife.pattern import Pattern
from hashlife.player._tasks import Result, measured
from hashlife.player.undo._history import History, Moment

_RECENT_PATTERNS = 16


class Record:
    """The part of a timeline that does no stepping. It groups changes into undo steps.

    `free_memory` is called when work does not fit under the cap, and says whether it has dropped anything.
    """

    NOT_SHOWN = ("history", "free_memory")

    def __init__(self, start: Pattern, say: Callable[[str], None], free_memory: Callable[[], bool]) -> None:
        self.moment = Moment.opening(measured(start))
        self.history = History()
        self.revision = 0
        """How many times `moment` has been replaced."""
        self.free_memory = free_memory
        self._say = say
        # Shown lately, under the present keyframes. Stepping back starts from one of these.
        self._recent: deque[Pattern] = deque(maxlen=_RECENT_PATTERNS)
        self._gesture: object = None
        self._starts_undo_step = False

    @property
    def pattern(self) -> Pattern:
        return self.moment.pattern

    @property
    def first(self) -> int:
        return self.moment.keyframes[0].generation

    @property
    def populations(self) -> tuple[tuple[int, int], ...]:
        return self.moment.samples

    def graph(self) -> list[float]:
        largest = max(population for _, population in self.populations) or 1
        return [population / largest for _, population in self.populations]

    def with_room(self, work: Callable[[], Result]) -> Result:
        """What `work` gives. Each time that it does not fit, memory is freed and it is done again."""
        while True:
            try:
                return work()
            except MemoryLimitError:
                if not self.free_memory():
                    raise

    def drop_history(self) -> bool:
        """Whether any of the past could be let go of. What would be least missed goes first."""
        if self._recent:
            self._recent.clear()
            return True
        if self.history.drop_half():
            self._say("Older undo steps were dropped to stay under the memory cap")
            return True
        return False

    def _known_until(self, generation: int) -> Pattern:
        """The latest pattern known up to a generation, so that no edit lies between the two."""
        known = [*self.moment.keyframes, self.pattern, *self._recent]
        earlier = (pattern for pattern in known if pattern.generation <= generation)
        return max(earlier, key=lambda pattern: pattern.generation)

    def _begin(self, gesture: object = None) -> None:
        """Start an undo step, unless this gesture has one.

        The undo step is recorded only once something changes, so a cancelled jump leaves none.
        """
        self._starts_undo_step |= gesture is None or gesture != self._gesture
        self._gesture = gesture

    def _show(self, moment: Moment) -> None:
        if self._starts_undo_step:
            self._starts_undo_step = False
            self.history.record(self.moment)
        if moment.keyframes is self.moment.keyframes:
            self._recent.append(self.pattern)
        else:
            self._recent.clear()
        self.moment = moment
        self.revision += 1
