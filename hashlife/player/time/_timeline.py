"""Which generation is shown, which is wanted, and the worker thread that closes the gap.

Requests only move `goal`, so any number of them can arrive during a step and none is lost. The worker touches
nothing but its own `_Jump`; all else happens on the frontend's thread, and needs no lock.
"""

import math
import threading
import time
from collections import deque
from collections.abc import Callable

import attrs

from hashlife._support.errors import ArgumentError, MemoryLimitError
from hashlife._support.numbers import abbreviated
from hashlife._support.rect import Rect
from hashlife.pattern import Pattern
from hashlife.player._tasks import Result, Task, measured
from hashlife.player.time._speed import Speed
from hashlife.player.undo._history import History, Moment

_QUIET_SECONDS = 0.2
_SHORTEST_SPAN = 100
_RECENT_PATTERNS = 16


class _Jump:
    """One call of `advance` on a thread of its own."""

    def __init__(self, start: Pattern, goal: int) -> None:
        self.goal = goal
        self.cancel = threading.Event()
        self.progress = 0.0
        self.started_at = time.monotonic()
        self.task = Task("step", lambda: self._work(start))

    def _work(self, start: Pattern) -> Pattern:
        generations = self.goal - start.generation
        return measured(start.advance(generations, progress=self._report, cancel=self.cancel))

    def _report(self, fraction: float) -> None:
        self.progress = fraction


class Timeline:
    """A pattern through time and edits. A jump that fails or is cancelled leaves `pattern` as it was."""

    NOT_SHOWN = ("history",)

    def __init__(self, start: Pattern, say: Callable[[str], None]) -> None:
        self.moment = Moment.opening(measured(start))
        self.history = History()
        self.speed = Speed()
        self.goal = start.generation
        self.stop_at: int | None = None
        self.is_running = False
        self.is_held = False
        """A run waits while a stroke is being drawn."""
        self.revision = 0
        """How many times `moment` has been replaced."""
        self._say = say
        self._jump: _Jump | None = None
        # Shown lately, under the present keyframes. Stepping back starts from one of these.
        self._recent: deque[Pattern] = deque(maxlen=_RECENT_PATTERNS)
        self._gesture: object = None
        self._run = object()
        self._starts_undo_step = False

    @property
    def pattern(self) -> Pattern:
        return self.moment.pattern

    @property
    def is_behind(self) -> bool:
        return self.goal != self.pattern.generation

    @property
    def is_active(self) -> bool:
        return self.is_running or self.is_behind or self._jump is not None

    @property
    def progress(self) -> float | None:
        """The fraction done of a jump that is slow enough to notice."""
        jump = self._jump
        if jump is None or jump.cancel.is_set() or time.monotonic() - jump.started_at < _QUIET_SECONDS:
            return None
        return jump.progress

    # The public `Timeline`

    @property
    def first(self) -> int:
        return self.moment.keyframes[0].generation

    @property
    def last(self) -> int:
        if self.stop_at is not None and self.stop_at > self.first:
            return max(self.moment.furthest, self.stop_at)
        return max(self.moment.furthest, self.first + _SHORTEST_SPAN)

    @property
    def position(self) -> float:
        return min(math.log2(self.goal - self.first + 1) / math.log2(self.last - self.first + 1), 1)

    def generation_at(self, position: float) -> int:
        if position >= 1:
            return self.last
        octaves, rest = divmod(max(position, 0) * math.log2(self.last - self.first + 1), 1)
        # The power may be far beyond a float, so only its leading bits are one.
        power = ((round(2 ** (rest + 40)) << int(octaves)) + 2**39) >> 40
        return min(self.first + int(power) - 1, self.last)

    @property
    def populations(self) -> tuple[tuple[int, int], ...]:
        return self.moment.samples

    def graph(self) -> list[float]:
        largest = max(population for _, population in self.populations) or 1
        return [population / largest for _, population in self.populations]

    # Moving

    def run(self) -> None:
        self._run = object()
        self._begin(self._run)
        self.is_running = True

    def stop(self) -> None:
        self.is_running = False
        self._abandon_jump()

    def advance(self, generations: int) -> None:
        self._begin()
        self.goal += generations

    def go_to(self, generation: int, *, gesture: object = None) -> None:
        if generation < self.first:
            first = abbreviated(self.first)
            raise ArgumentError(f"this pattern starts at generation {first}, and Life cannot run backwards")
        self._begin(gesture)
        self.is_running = False
        self.goal = generation
        if self._jump and (self._jump.goal > generation or not self.is_behind):
            self._jump.cancel.set()

    def reset(self) -> None:
        self.stop()
        if self.pattern.generation != self.first:
            self._change(self.moment.showing(self.moment.keyframes[0]))

    # Changing

    def edit(
        self,
        change: Callable[[Pattern], Pattern],
        *,
        gesture: object = None,
        selections: tuple[Rect, Rect | None] | None = None,
    ) -> None:
        """Replace the pattern shown. Edits in a row with the same `gesture` are undone together.

        `selections` are the selection before and after, for an edit that may move it.
        """
        self._abandon_jump()
        pattern = self.with_room(lambda: measured(change(self.pattern)))
        moment = self.moment
        if pattern != self.pattern:
            if not moment.shows_last_edit:
                generation = abbreviated(pattern.generation)
                self._say(f"The edits made after generation {generation} were dropped. Z brings them back.")
            moment = moment.edited(pattern)
        elif selections is None or selections[0] == selections[1]:
            return
        self._change(attrs.evolve(moment, selections=selections), gesture)

    def open(self, moment: Moment) -> None:
        self.stop()
        self._change(moment)

    def undo(self) -> None:
        self._restore(self.history.undo(self.moment))

    def redo(self) -> None:
        self._restore(self.history.redo(self.moment))

    def _restore(self, moment: Moment) -> None:
        self._gesture, self._starts_undo_step = None, False
        self._show(moment)
        self.stop()

    def _change(self, moment: Moment, gesture: object = None) -> None:
        self._begin(gesture)
        self._show(moment)
        self._abandon_jump()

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

    # Memory

    def with_room(self, work: Callable[[], Result]) -> Result:
        """What `work` gives. It is done again with less history each time that it does not fit."""
        while True:
            try:
                return work()
            except MemoryLimitError:
                if not self.drop_history():
                    raise

    def drop_history(self) -> bool:
        """Whether any of the past could be let go of. What would be least missed goes first."""
        if self._recent:
            self._recent.clear()
            return True
        if self.history.forget_half():
            self._say("Older undo steps were dropped to stay under the memory cap")
            return True
        moment = self.moment
        passed = moment.keyframes_until(self.pattern.generation)
        if len(passed) == 1 or self.goal < self.pattern.generation:
            return False
        # The last keyframe stays, or a jump that can never fit would cost the way back as well.
        self.moment = attrs.evolve(moment, keyframes=moment.keyframes[len(passed) - 1 :])
        if moment.content:
            moment.content.keyframes = moment.content.keyframes[-1:]
        if self._jump and self._jump.goal < self.first:
            self._jump.cancel.set()
        self._say(f"Generations before {abbreviated(self.first)} were dropped to stay under the memory cap")
        return True

    # The worker

    def update(self) -> None:
        """Take in a finished jump and start the next. If the jump failed, stop and raise its error."""
        if self._jump and self._jump.task.is_done:
            self._finish_jump(self._jump)
        if self._jump:
            return
        if self.is_running and not self.is_behind and not self.is_held:
            self._begin(self._run)
            step = self.speed.take_step()
            self.goal += min(step, self._generations_left or step)
        if self.is_behind:
            self._jump = self._start_jump()

    def wait(self) -> None:
        """Block until the goal, or the end of a run that has one, is reached and the worker has ended."""
        if self.is_running:
            self.goal += self._generations_left
        while self._jump or self.is_behind:
            self._finish_jump(self._jump or self._start_jump())

    @property
    def _generations_left(self) -> int:
        """The generations until a run must stop, or 0 if it need not."""
        return 0 if self.stop_at is None else max(self.stop_at - self.goal, 0)

    def _abandon_jump(self) -> None:
        self.goal = self.pattern.generation
        if self._jump:
            self._jump.cancel.set()

    def _start_jump(self) -> _Jump:
        """A jump from the latest known generation up to the goal, so that no edit lies on its way."""
        known = [*self.moment.keyframes, self.pattern, *self._recent]
        earlier = (pattern for pattern in known if pattern.generation <= self.goal)
        return _Jump(max(earlier, key=lambda pattern: pattern.generation), self.goal)

    def _finish_jump(self, jump: _Jump) -> None:
        self._jump = jump  # so that Ctrl-C during the wait leaves a jump that can be cancelled
        jump.task.join()
        self._jump = None
        if jump.cancel.is_set():
            return
        try:
            pattern = jump.task.result()
        except Exception as error:
            if isinstance(error, MemoryLimitError) and self.drop_history():
                return
            self.stop()
            raise
        self._show(self.moment.showing(pattern))
        if self.is_running and pattern.generation == self.stop_at:
            self.stop()
            self._say(f"Finished at generation {abbreviated(pattern.generation)}. Run goes on from here.")
