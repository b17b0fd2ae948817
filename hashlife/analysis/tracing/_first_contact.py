"""The first generation in which two patterns affect each other.

A contact may heal, so it cannot be found by comparing the last generations. Instead the two are run as one
pattern under a rule that keeps them apart and raises a lasting alarm (see `with_contacts`). HashLife leaps
under that rule as under any other.
"""

import math
import threading
from collections.abc import Callable
from fractions import Fraction

from hashlife._bridge import on_engine, tree_of
from hashlife._support.rect import Rect
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import box_of, grown, times
from hashlife.analysis._states import has_boundary
from hashlife.analysis.recurrence._watching import Recurrence, RecurrenceWatch, next_stride, watched
from hashlife.analysis.tracing._derived_rules import (
    cells_for_diagram,
    is_worth_deriving,
    under,
    with_contacts,
)
from hashlife.core.tree.combining import combine
from hashlife.core.tree.one_state import cells_in_state
from hashlife.core.tree.state_map import with_new_states
from hashlife.engine import checked_generations
from hashlife.pattern import Pattern
from hashlife.rules import Rule, transition_of


def first_contact(
    a: Pattern,
    b: Pattern,
    n: int,
    *,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> int | None:
    """How many generations pass before two patterns first affect each other, or None if more than `n` do.

    That is the first generation, counted from now, in which `a | b` is not the union of the two run apart. A
    contact counts even if it leaves no trace, and coming close without any effect does not. The marks of
    History and Super are not compared.

    `progress` and `cancel` are as for `Pattern.advance`. Raises `RuleError` if the patterns cannot be
    combined, and `LimitError` as `envelope` does.
    """
    if not (isinstance(a, Pattern) and isinstance(b, Pattern)):
        raise TypeError(f"expected two patterns, not {type(a).__name__} and {type(b).__name__}")
    n = checked_generations(n)
    if b.engine is not a.engine:
        b = on_engine(b, a.engine)
    if not has_boundary(a | b) and not has_boundary(b):
        a, b = a.without_marks(), b.without_marks()
    contact = _Search(n, Effort(progress, cancel)).first_contact(a, b)
    if progress is not None:
        progress(1.0)
    return contact


class _Search:
    """A search of the generations up to `last`, of which the first `done` are known to have no contact."""

    def __init__(self, last: int, effort: Effort) -> None:
        self._last, self._effort, self._done = last, effort, 0

    def first_contact(self, a: Pattern, b: Pattern) -> int | None:
        if a.rule.grid is None:
            a = _near(a, b, self._last)
            b = _near(b, a, self._last)
        if not (a and b):
            return None
        rule = with_contacts(a.rule) if is_worth_deriving(a.rule, self._last) else None
        both = None if rule is None else _both(a, b, rule)
        if both is not None:
            if not self._leap_to_alarm(both):
                return None
            if a.rule.states == 2:  # with more, the alarm may be for a shared cell
                return self._done + 1
        elif a.rule.grid is None:
            self._done = min(_generations_apart(a, b), self._last)
        return self._watch(self._effort.advance(a, self._done), self._effort.advance(b, self._done))

    def _leap_to_alarm(self, both: Pattern) -> bool:
        """Whether there is an alarm. If so, it is raised in the generation after `done`."""
        alarmed = None  # a generation that has an alarm
        stride = next_stride(0)
        while self._done < (self._last if alarmed is None else alarmed - 1):
            stride = min(stride, self._last - self._done if alarmed is None else (alarmed - self._done) // 2)
            later = self._advance(both, stride)
            bounds = cells_in_state(tree_of(later), both.rule.states - 1).bounds
            if bounds is None:
                both, self._done = later, self._done + stride
                stride = next_stride(self._done) if alarmed is None else 2 * stride
                continue
            alarmed = self._done + stride
            # An alarm has spread by a cell each way in each generation, unless a grid has stopped it.
            quiet = stride - (min(bounds[2:]) + 1) // 2
            if both.rule.grid is None and quiet > 0:
                both, self._done, stride = self._advance(both, quiet), self._done + quiet, 1
        return alarmed is not None

    def _watch(self, a: Pattern, b: Pattern) -> int | None:
        """The contact, found a generation at a time. Once both recur, only their passing need be watched."""
        watch: RecurrenceWatch | None = RecurrenceWatch(a, b)
        together = a | b
        for _ in watched(self._done + 1, self._last, a):
            if self._done == self._last:
                break
            together, a, b = (self._advance(each, 1) for each in (together, a, b))
            self._done += 1
            if together.without_marks() != a.without_marks() | b.without_marks():
                return self._done
            if watch and (recurrence := watch.see(a, b)):
                if recurrence.moves[0] == recurrence.moves[1] or not (a and b):
                    break
                if a.rule.grid is None:
                    watch, (a, b) = None, self._skip_to_passing(a, b, recurrence)
                    together = a | b
        return None

    def _skip_to_passing(self, a: Pattern, b: Pattern, recurrence: Recurrence) -> tuple[Pattern, Pattern]:
        """Two recurring patterns as they begin to pass each other. The search is to end once they have."""
        period, (a_move, b_move) = recurrence
        reach = 2 * transition_of(a.rule).range
        # Each stays within its box for a period, and its box moves on with it.
        one, other = (self._box_of_period(each, period) for each in (a, b))
        first, last = 0, (self._last - self._done) // period
        for speed, gap, one_side, other_side in (
            (b_move[0] - a_move[0], other.x - one.x, one.width, other.width),
            (b_move[1] - a_move[1], other.y - one.y, one.height, other.height),
        ):
            # The boxes are within reach on this axis while low <= speed * laps <= high.
            low, high = -other_side - reach - gap, one_side + reach - gap
            if speed:
                start, end = sorted((Fraction(low, speed), Fraction(high, speed)))
                first, last = max(first, math.ceil(start)), min(last, math.floor(end))
            elif not low <= 0 <= high:
                last = -1
        if first > last:
            self._last = self._done
            return a, b
        self._last = min(self._last, self._done + (last + 1) * period)
        self._done += first * period
        return a.shift(*times(a_move, first)), b.shift(*times(b_move, first))

    def _box_of_period(self, pattern: Pattern, period: int) -> Rect:
        cells = pattern
        for _ in range(period - 1):
            pattern = self._effort.advance(pattern, 1)
            cells |= pattern.replace(generation=cells.generation)
        return box_of(cells)

    def _advance(self, pattern: Pattern, generations: int) -> Pattern:
        self._effort.spent = self._done / self._last
        return self._effort.advance(pattern, generations)


def _near(pattern: Pattern, other: Pattern, generations: int) -> Pattern:
    """The cells of a pattern on the plane that could affect a contact with the other in so long."""
    box = other.bbox
    return pattern.crop(grown(box, 2 * transition_of(pattern.rule).range * generations)) if box else other


def _generations_apart(a: Pattern, b: Pattern) -> int:
    """Generations in which two patterns on the plane cannot have a contact, however fast they spread."""
    one, other = box_of(a), box_of(b)
    gap = max(
        other.x - one.x - one.width,
        one.x - other.x - other.width,
        other.y - one.y - one.height,
        one.y - other.y - other.height,
        0,
    )
    return gap // (2 * transition_of(a.rule).range)


def _both(a: Pattern, b: Pattern, rule: Rule) -> Pattern | None:
    """The two as one pattern under a rule from `with_contacts`. None if they have one cell in two states."""
    count = (rule.states - 2) // 3
    first, second = cells_for_diagram(a), cells_for_diagram(b)
    both = combine(first, "|", with_new_states(second, bytes(range(count, 2 * count + 1))))
    if shared := combine(first, "&", second):
        if not shared.same_as(combine(first, "=", second)):
            return None
        both = combine(with_new_states(shared, bytes(range(2 * count, 3 * count + 1))), "|", both)
    return under(rule, both, a)
