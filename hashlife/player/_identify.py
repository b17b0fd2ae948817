"""Finding out what a pattern is, on a worker thread, and putting that into words."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from hashlife._support.errors import ArgumentError
from hashlife._support.numbers import abbreviated, concise
from hashlife._support.rect import Rect
from hashlife._support.text import printable
from hashlife.analysis._states import reduced
from hashlife.pattern import Pattern
from hashlife.player._tasks import CancellableTask
from hashlife.player.view._navigator import Velocity

if TYPE_CHECKING:
    from hashlife.analysis.census._result import Census
    from hashlife.analysis.identify._identification import Identification

OnVelocity = Callable[[Velocity | None], None]

_WORTH_A_CENSUS = ("dies", "settles", "unknown")
_MAX_ROWS = 12


class IdentifyTask(CancellableTask[Velocity | None]):
    """One question about one pattern. Its thread replaces `lines` whole, so they can be read meanwhile."""

    def __init__(self, subject: Pattern, heading: str, on_velocity: OnVelocity | None) -> None:
        self.lines: tuple[str, ...] = (heading,)
        self.on_velocity = on_velocity
        super().__init__("identify", lambda: self._work(subject))

    def _work(self, subject: Pattern) -> Velocity | None:
        # These are slow to import, so not at start-up.
        from hashlife.analysis.census._budget import can_tell_objects_apart
        from hashlife.analysis.census._census import census
        from hashlife.analysis.identify._identify import identify

        found = identify(subject, progress=self._report, cancel=self.cancel)
        self.lines += _identity(found)
        has_census = can_tell_objects_apart(subject.rule) and found.estimated_growth in (None, "bounded")
        if found.kind in _WORTH_A_CENSUS and self.on_velocity is None and has_census:
            self.progress = 0.0
            self.lines += _ash(found.census or census(subject, progress=self._report, cancel=self.cancel))
        if found.period and found.displacement and any(found.displacement):
            right, down = found.displacement
            return Fraction(right, found.period), Fraction(down, found.period)
        return None


class Findings:
    """What the command "identify" is finding out, or else its last answer, until that is closed."""

    def __init__(self) -> None:
        self._answer: tuple[str, ...] = ()
        self._task: IdentifyTask | None = None
        self._cancelled: list[IdentifyTask] = []

    @property
    def is_active(self) -> bool:
        return self._task is not None

    @property
    def lines(self) -> tuple[str, ...]:
        if self._task is None:
            return self._answer
        return *self._task.lines, f"Working, {self._task.progress:.0%} of the budget. Esc cancels."

    def ask(self, pattern: Pattern, selection: Rect | None, on_velocity: OnVelocity | None = None) -> None:
        """Start identifying the selection, or else the pattern.

        With `on_velocity`, only the motion is wanted, and the answer is shown only if there is none.
        """
        part = "selection" if selection else "pattern"
        subject = reduced(pattern.crop(selection) if selection else pattern)
        if not subject:
            raise ArgumentError(f"there are no live cells in the {part}")
        self.dismiss()
        heading = f"The {part} at generation {concise(pattern.generation)}"
        if subject.rule != pattern.rule:
            heading += ", without its marks"
        self._task = IdentifyTask(subject, heading, on_velocity)

    def dismiss(self) -> None:
        self._cancelled = [task for task in self._cancelled if not task.is_done]
        if self._task:
            self._task.cancel.set()
            self._cancelled.append(self._task)
        self._task, self._answer = None, ()

    def update(self) -> None:
        if self._task and self._task.is_done:
            self.wait()

    def wait(self) -> None:
        """Block until there is an answer. If the census fails, what was found before it stays on show."""
        if task := self._task:
            task.join()
            self._task, self._answer = None, task.lines if len(task.lines) > 1 else ()
            velocity = task.result()
            if task.on_velocity:
                if velocity:
                    self._answer = ()
                task.on_velocity(velocity)

    def close(self) -> None:
        self.dismiss()
        for task in self._cancelled:
            task.join()


def _identity(found: Identification) -> tuple[str, ...]:
    from hashlife.analysis.identify._identification import growth_text, streams_of

    outcome = found.outcome
    facts = [
        ("Kind", found.kind),
        ("Name", found.name and printable(found.name)),
        ("Period", found.period and abbreviated(found.period)),
        ("Speed", found.speed and f"{found.speed}, {found.direction}"),
        *(("Emits", stream) for stream in streams_of(found)[:_MAX_ROWS]),
        ("Periodic from generation", outcome and found.settled_at and abbreviated(found.settled_at)),
        ("Period from then on", outcome and outcome.period and abbreviated(outcome.period)),
        ("Looked as far as generation", found.kind == "unknown" and abbreviated(found.generation)),
        ("Growth", growth_text(found)),
    ]
    return tuple(f"{label}: {value}" for label, value in facts if value)


def _ash(counted: Census) -> tuple[str, ...]:
    if counted.lifespan is None and not counted.generation:
        return ("Too many cells for a census",)
    if counted.lifespan is None:
        return (f"Not settled after {abbreviated(counted.generation)} more generations",)
    objects = counted.objects.items()
    rows = [f"{abbreviated(count)} × {counted.names.get(code) or code}" for code, count in objects]
    if len(rows) > _MAX_ROWS:
        rows[_MAX_ROWS - 1 :] = [f"and {len(rows) - _MAX_ROWS + 1:,} other kinds"]
    ending = "into:" if rows else "with nothing left"
    unit = "generation" if counted.lifespan == 1 else "generations"
    return f"Settles after {abbreviated(counted.lifespan)} {unit} {ending}", *rows
