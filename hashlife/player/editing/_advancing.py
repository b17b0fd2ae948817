"""Taking some of the cells forward or back in time, while the rest and the generation stay as they are."""

from collections import deque
from typing import NamedTuple

import attrs

from hashlife._support.errors import ArgumentError, MemoryLimitError
from hashlife.pattern import Pattern
from hashlife.player._messages import Messages
from hashlife.player._tasks import CancellableTask, measured
from hashlife.player.editing import _cells
from hashlife.player.editing._paster import Paster
from hashlife.player.editing._placement import live
from hashlife.player.editing._selector import Selector
from hashlife.player.time._timeline import Timeline
from hashlife.player.view._camera import Cell
from hashlife.rules import transition_of

_QUICK_SECONDS = 0.05  # Work that ends this soon is taken in at once, so it is done before the next key.


class _Request(NamedTuple):
    generations: int
    is_outside: bool


class _Origin(NamedTuple):
    """What some cells were advanced from. Any cells can be rewound that far, by advancing it less."""

    cells: Pattern
    generations: int
    result: Pattern

    def of(self, cells: Pattern) -> "_Origin | None":
        """The origin of `cells`, if they are the result. On the open plane they may have been moved."""
        if cells.rule.grid is None and self.result:
            right, down = _offset(self.result, cells)
            if cells.population == self.result.population and cells == self.result.shift(right, down):
                return _Origin(self.cells.shift(right, down), self.generations, cells)
        return self if cells == self.result else None


class _Job(CancellableTask[tuple[Pattern, _Origin | None]]):
    """One advance or rewind on a thread of its own. It gives the new cells, and their origin if known."""

    def __init__(self, cells: Pattern, generations: int, origin: _Origin | None) -> None:
        self.cells = cells
        super().__init__("advance", lambda: self._work(generations, origin))

    def _work(self, generations: int, origin: _Origin | None) -> tuple[Pattern, _Origin | None]:
        cells = self.cells
        first, age, _ = (origin and origin.of(cells)) or _Origin(cells, 0, cells)
        if age + generations < 0:
            from hashlife.building._rewind import rewind  # slow to import, so not at start-up

            earlier = rewind(cells, -generations, progress=self._report, cancel=self.cancel)
            return measured(earlier.replace(generation=cells.generation)), None
        start, count = (cells, generations) if generations >= 0 else (first, age + generations)
        later = start.advance(count, progress=self._report, cancel=self.cancel)
        later = measured(later.replace(generation=cells.generation))
        return later, _Origin(first, age + generations, later)


class Advancing:
    """The advances that were asked for, done in order. A run waits for them.

    They act on the paste if there is one, and otherwise on the selection. If that is moved or turned in the
    meantime, the work starts again, so the result is always of the cells as they are.
    """

    def __init__(self, timeline: Timeline, selector: Selector, paster: Paster, messages: Messages) -> None:
        self._timeline = timeline
        self._selector = selector
        self._paster = paster
        self._messages = messages
        self._requests: deque[_Request] = deque()  # The first is the job's.
        self._job: _Job | None = None
        self._cancelled: list[_Job] = []
        self._origin: _Origin | None = None
        self._notice = ""

    @property
    def is_active(self) -> bool:
        return bool(self._requests)

    @property
    def shortest_step(self) -> int:
        """1, or 2 under a B0 rule that alternates, where an odd count would put cells out of step."""
        return transition_of(self._timeline.pattern.rule).phase_count

    def check(self, generations: int) -> None:
        if generations % self.shortest_step:
            rule = self._timeline.pattern.rule
            raise ArgumentError(f"the background of {rule} flashes, so the count must be even")

    def ask(self, generations: int, *, outside: bool) -> None:
        """Advance the paste or the selection, or else what is `outside` it. A negative count rewinds."""
        self.check(generations)
        if self._paster.cells is None:
            if self._selector.selection is None:
                raise ArgumentError("nothing is selected")
            self._selector.return_to_part()
        requests = self._requests
        if (
            len(requests) > 1
            and requests[-1].is_outside == outside
            and requests[-1].generations * generations > 0
        ):
            generations += requests.pop().generations  # so that a held key leaves no long queue
        requests.append(_Request(generations, outside))
        self.update()

    def update(self) -> None:
        """Take in a finished job and start the next. If the job failed, drop the rest and raise its error."""
        if self._origin and self._origin.result.generation != self._timeline.pattern.generation:
            self._origin = None  # A run may need its memory.
        if self._requests:
            self._work(0 if self._job else _QUICK_SECONDS)

    def wait(self) -> None:
        while self._requests:
            self._work(None)

    def cancel(self) -> None:
        """Drop the work, and forget what the cells were advanced from."""
        self._origin = None
        self._drop_requests()

    def _drop_requests(self) -> None:
        if not self._requests:
            return
        self._cancelled = [job for job in self._cancelled if not job.is_done]
        if self._job:
            self._job.cancel.set()
            self._cancelled.append(self._job)
        self._job = None
        self._requests.clear()
        self._show_progress()

    def close(self) -> None:
        self.cancel()
        for job in self._cancelled:
            job.join()

    def _work(self, patience: float | None) -> None:
        request = self._requests[0]
        try:
            job = self._job = self._job or _Job(self._subject(request), request.generations, self._origin)
            job.join(patience)
            if job.is_done:
                self._job = None
                if self._take_in(job, request):
                    self._requests.popleft()
        except Exception:
            self._drop_requests()
            raise
        self._show_progress()

    def _subject(self, request: _Request) -> Pattern:
        """The cells to advance, at the pattern's generation."""
        pattern, paste = self._timeline.pattern, self._paster.cells
        if request.is_outside:
            cells = pattern if paste is not None else self._selector.seen().base
        elif paste is not None:
            cells = paste.replace(generation=pattern.generation)
        else:
            cells = _cells.placed(self._selector.taken().cells, pattern)
        if not cells:
            raise ArgumentError(
                f"there are no live cells {'outside' if request.is_outside else 'in'} {self._name}"
            )
        return cells

    def _take_in(self, job: _Job, request: _Request) -> bool:
        """Whether the job's result could be used. If not, the job must be done again."""
        try:
            later, origin = job.result()
        except MemoryLimitError:
            origin, self._origin = self._origin, None
            if origin or self._timeline.free_memory():
                return False
            raise
        earlier, now = job.cells, self._subject(request)
        if self._paster.cells is not None and not request.is_outside:  # It may have followed the pointer.
            earlier, later = (cells.shift(*_offset(job.cells, now)) for cells in (earlier, later))
        if earlier != now:
            return False
        self._apply(now, later, request)
        self._origin = origin
        if origin is None and live(now) != now:
            self._messages.add("Marks cannot be rewound, and were left out")
        return True

    def _apply(self, now: Pattern, later: Pattern, request: _Request) -> None:
        selector = self._selector
        later = later.replace(name=now.name, author=now.author, comments=now.comments)
        if self._paster.cells is None:
            assert selector.selection is not None
            rect = selector.selection.rect
            if request.is_outside:
                selector.put(attrs.evolve(selector.seen(), base=later), rect)
            else:
                selector.put(attrs.evolve(selector.taken(), cells=_cells.freed(later)), later.bbox or rect)
        elif request.is_outside:
            self._timeline.edit(lambda _: later)
        elif later:
            self._paster.show(later)
        else:
            raise ArgumentError("the paste would have no cells left")

    @property
    def _name(self) -> str:
        return "the selection" if self._paster.cells is None else "the paste"

    def _show_progress(self) -> None:
        self._messages.withdraw(self._notice)
        self._timeline.is_held = self.is_active
        if self._job:
            generations, is_outside = self._requests[0]
            verb, subject = (
                "Rewinding" if generations < 0 else "Advancing",
                "the rest" if is_outside else self._name,
            )
            self._notice = f"{verb} {subject}: {self._job.progress:.0%}. Esc cancels."
            self._messages.add(self._notice)


def _offset(cells: Pattern, moved: Pattern) -> Cell:
    old, new = _cells.box_of(cells), _cells.box_of(moved)
    return new.x - old.x, new.y - old.y
