"""Which generation is shown, which is wanted, and the worker that steps from the one to the other.

Requests only move `goal`, so any number of them can arrive during a jump and none is lost. A run has no goal:
its worker steps on by itself, and `update` shows the latest that it has reached. What has not been shown is
dropped by a stop or an edit, which thus act on what the user sees.
"""

import operator
from collections.abc import Callable

import attrs

from hashlife._support.errors import ArgumentError, MemoryLimitError
from hashlife._support.numbers import concise
from hashlife.pattern import Pattern
from hashlife.player._tasks import measured
from hashlife.player.time import _ruler
from hashlife.player.time._record import Record
from hashlife.player.time._speed import RATES, WATCHING_RATE, Speed, starting_rate
from hashlife.player.time._workers import Jump, Run, Worker
from hashlife.player.undo._history import Moment, Selections

_SHORTEST_SPAN = 100
_NOTHING_TO_RUN = "Stopped, because there are no live cells. Draw some, or choose a pattern."


class Timeline(Record):
    """A pattern through time and edits. A jump that fails or is cancelled leaves `pattern` as it was."""

    rates = RATES

    def __init__(self, start: Pattern, say: Callable[[str], None], free_memory: Callable[[], bool]) -> None:
        super().__init__(start, say, free_memory)
        self.speed = Speed(starting_rate(start))
        self.goal = start.generation
        self.stop_at: int | None = None
        self.is_running = False
        self.is_held = False
        """A run waits while a stroke is being drawn."""
        self._worker: Worker | None = None
        self._run_gesture = object()

    @property
    def is_behind(self) -> bool:
        return self.goal != self.pattern.generation

    @property
    def is_active(self) -> bool:
        return self.is_running or self.is_behind or self._worker is not None

    @property
    def progress(self) -> float | None:
        """The fraction done of a jump or a step that is slow enough to notice."""
        return self._worker.shown_progress if self._worker else None

    # The public `Timeline`

    @property
    def last(self) -> int:
        if self.stop_at is not None and self.stop_at > self.first:
            return max(self.moment.furthest, self.stop_at)
        return max(self.moment.furthest, self.first + _SHORTEST_SPAN)

    @property
    def position(self) -> float:
        return _ruler.position_of(self.goal, self.first, self.last)

    def generation_at(self, position: float) -> int:
        return _ruler.generation_at(position, self.first, self.last)

    @property
    def step_log2(self) -> int:
        return self.speed.step_log2

    @step_log2.setter
    def step_log2(self, step_log2: int) -> None:
        self.speed.step_log2 = operator.index(step_log2)

    @property
    def rate(self) -> int:
        return self.speed.rate

    @rate.setter
    def rate(self, rate: int) -> None:
        self.speed.rate = rate

    # Moving

    def run(self) -> None:
        self._run_gesture = object()
        self._begin(self._run_gesture)
        self.is_running = True

    def run_until(self, stop_at: int) -> None:
        """Run, at a pace that the eye can follow, to exactly that generation, even if every cell dies."""
        self.stop_at, self.speed = stop_at, Speed(WATCHING_RATE)
        if stop_at > self.pattern.generation:
            self.run()

    def stop(self) -> None:
        self.is_running = False
        self._abandon_work()

    def move_by(self, generations: int) -> None:
        """Go on or back from the end of any jump under way, but no further back than the first generation."""
        self.go_to(max(self.goal + generations, self.first))

    def go_to(self, generation: int, *, gesture: object = None) -> None:
        if generation < self.first:
            first = concise(self.first)
            raise ArgumentError(f"this pattern starts at generation {first}, and Life cannot run backwards")
        self._begin(gesture)
        self.is_running = False
        self.goal = generation
        worker = self._worker
        is_on_the_way = isinstance(worker, Jump) and worker.goal <= generation and self.is_behind
        if worker and not is_on_the_way:
            worker.cancel.set()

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
        selections: Selections | None = None,
    ) -> None:
        """Replace the pattern shown. Edits in a row with the same `gesture` are undone together.

        `selections` are the selection before and after, for an edit that may move it.
        """
        self._abandon_work()
        pattern = self.with_room(lambda: measured(change(self.pattern)))
        moment = self.moment
        if pattern != self.pattern:
            if not moment.shows_last_edit:
                generation = concise(pattern.generation)
                self._say(f"The edits made after generation {generation} were dropped. Z brings them back.")
            moment = moment.edited(pattern)
        elif selections is None or selections[0] == selections[1]:
            return
        if selections and self.moment.selections and gesture is not None and gesture == self._gesture:
            selections = self.moment.selections[0], selections[1]  # undo goes back to where the gesture began
        self._change(attrs.evolve(moment, selections=selections), gesture)

    def revise(self, moment: Moment) -> None:
        """Show the same cells with other notes, as an undo step. A run or a jump goes on."""
        goal = self.goal
        self._change(moment)
        self.goal = goal

    def open(self, moment: Moment) -> None:
        self.stop()
        self._change(moment)
        if moment.pattern:  # an empty plane is for drawing on, at the speed that was chosen
            self.stop_at, self.speed = None, Speed(starting_rate(moment.pattern))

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
        self._abandon_work()

    def drop_history(self) -> bool:
        return super().drop_history() or self._drop_keyframes()

    def _drop_keyframes(self) -> bool:
        moment = self.moment
        passed = moment.keyframes_until(self.pattern.generation)
        if len(passed) == 1 or self.goal < self.pattern.generation:
            return False
        # The last keyframe stays, or a jump that can never fit would cost the way back as well.
        self.moment = attrs.evolve(moment, keyframes=moment.keyframes[len(passed) - 1 :])
        if moment.content:
            moment.content.keyframes = moment.content.keyframes[-1:]
        if isinstance(self._worker, Jump) and self._worker.goal < self.first:
            self._worker.cancel.set()
        self._say(f"Generations before {concise(self.first)} were dropped to stay under the memory cap")
        return True

    # The worker

    def update(self) -> None:
        """Show what the worker has reached, and start one if need be. If it failed, stop and raise why."""
        if isinstance(run := self._worker, Run):
            if self.is_held or (run.shown_progress is not None and run.step > self.speed.step):
                run.cancel.set()  # Slower need not wait for a step that has proved too big.
            run.keep_going()
            self._show_latest(run)
        if self._worker and self._worker.is_done:
            self._finish(self._worker)
        if self._worker:
            return
        if self.is_behind:
            self._worker = self._start_jump()
        elif self.is_running and not self.is_held and (step := self.speed.take_step()):
            self._worker = self._start_run(step)

    def wait(self) -> None:
        """Block until the goal, or the end of a run that has one, is reached and the worker has ended."""
        if isinstance(self._worker, Run):
            self._worker.finish()
            self._finish(self._worker)
        if self.is_running and self.stop_at is not None:
            self.goal = max(self.goal, self.stop_at)
        while self._worker or self.is_behind:
            self._finish(self._worker or self._start_jump())

    def _abandon_work(self) -> None:
        self.goal = self.pattern.generation
        if self._worker:
            self._worker.cancel.set()

    def _start_jump(self) -> Jump:
        return Jump(self._known_until(self.goal), self.goal)

    def _start_run(self, step: int) -> Run:
        edits = self.moment.keyframes[len(self.moment.keyframes_until(self.goal)) :]
        stop_at = self.stop_at if self.stop_at is not None and self.stop_at > self.goal else None
        return Run(self.pattern, step, self.speed, edits, stop_at)

    def _show_latest(self, run: Run) -> None:
        pattern = run.latest
        if run.cancel.is_set():
            return
        if pattern is not self.pattern:
            self._begin(self._run_gesture)
            self.goal = pattern.generation
            self.speed.double_if_due()
            self._arrive_at(pattern)
        if pattern is run.dead:
            self.stop()
            died = f"Stopped at generation {concise(pattern.generation)}, because every cell has died"
            self._say(_NOTHING_TO_RUN if pattern.generation == self.first else died)

    def _finish(self, worker: Worker) -> None:
        self._worker = worker  # so that Ctrl-C during the wait leaves a worker that can be cancelled
        worker.join()
        if isinstance(worker, Run):
            self._show_latest(worker)
        self._worker = None
        if worker.cancel.is_set():
            return
        try:
            worker.result()
        except Exception as error:
            if isinstance(error, MemoryLimitError) and self.free_memory():
                return
            self.stop()
            raise
        if isinstance(worker, Jump):
            self._arrive_at(worker.latest)

    def _arrive_at(self, pattern: Pattern) -> None:
        self._show(self.moment.showing(pattern))
        if self.is_running and pattern.generation == self.stop_at:
            self.stop()
            self._say(f"Finished at generation {concise(pattern.generation)}. Run goes on from here.")
