"""Taking a pattern of periodic objects back in time."""

import operator
import threading
from collections.abc import Callable, Iterator, Sequence

from hashlife._bridge import tree_of, with_tree
from hashlife._support.errors import ArgumentError, LimitError, RuleError
from hashlife._support.limits import MAX_REWOUND_CELLS
from hashlife._support.numbers import abbreviated, cell_text
from hashlife.algebra._union import union_of
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import agreeing, first_cell, times
from hashlife.analysis._states import reduced
from hashlife.analysis.recurrence._watching import next_stride
from hashlife.building._fleets import Fleet, as_fleet
from hashlife.building._gliders import PERIOD, FewGliders, as_few_gliders, fleets_of_gliders
from hashlife.building._motion import Motion, long_motion, short_motion
from hashlife.building._plane import wrapped
from hashlife.building._sorting import sortings
from hashlife.engine import checked_generations
from hashlife.pattern import Pattern
from hashlife.rules import phase_at

_MAX_HALVINGS = 256  # of the time in which objects met, each of which takes a run
_MANY_CELLS = 2**14  # so that it pays to take out the gliders all at once


def rewind(
    pattern: Pattern,
    n: int,
    *,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> Pattern:
    """The pattern `n` generations earlier, if it is made of periodic objects that did not meet in that time.

    The answer is checked by running it forward. The cells always go back, but the generation stops at 0, or
    at 1 if a B0 rule needs an odd one. The marks of History and Super are left out, unless there are boundary
    cells.

    `progress` and `cancel` are as for `Pattern.advance`. Raises `ArgumentError`, which names the place, if
    some cells belong to no still life, oscillator or spaceship, or if some objects would have met. Raises
    `LimitError` if there are too many cells to sort into objects.
    """
    if operator.index(n) < 0:
        raise ArgumentError("cannot rewind by a negative number of generations: use advance")
    n, cells = checked_generations(n), reduced(pattern)
    if cells and n:
        cells = _earlier(cells, n, Effort(progress, cancel))
    if progress is not None:
        progress(1.0)
    return with_tree(pattern, tree_of(cells), generation=_generation_before(pattern, n))


def _earlier(pattern: Pattern, n: int, effort: Effort) -> Pattern:
    """The past of a few gliders, of a pattern that recurs as a whole, or of the first sorting that has one.

    A long period of the whole is looked for last, since that costs most.
    """
    if (few := as_few_gliders(pattern)) and (earlier := _Past(pattern, [few], effort).checked(n)):
        return earlier
    if not (motion := short_motion(pattern, effort)):
        try:
            return _earlier_by_fleets(pattern, n, effort)
        except (ArgumentError, LimitError):
            if not (motion := long_motion(pattern, effort)):
                raise
    # Its period has been run forward, which checks any number of them.
    laps, phase = divmod(-n, motion.period)
    return (effort.advance(pattern, phase) if phase else pattern).shift(*times(motion.move, laps))


def _earlier_by_fleets(pattern: Pattern, n: int, effort: Effort) -> Pattern:
    failure = None
    for fleets in _sortings(pattern, effort):
        past = _Past(pattern, fleets, effort)
        if (earlier := past.checked(n)) is not None:
            return earlier
        failure = failure or past.meeting()
    assert failure is not None
    raise failure


def _sortings(pattern: Pattern, effort: Effort) -> Iterator[list[Fleet]]:
    """Ways to sort a pattern into fleets. A large one is sorted on the tree as far as can be."""
    gliders: list[Fleet] = []
    motion = None
    if pattern.population > _MANY_CELLS:
        for move, cells in fleets_of_gliders(pattern, effort).items():
            gliders.append(as_fleet(cells, Motion(PERIOD, move)))
            pattern -= cells
        motion = short_motion(pattern, effort) if pattern else Motion(PERIOD, (0, 0))
    if not motion and pattern.population > MAX_REWOUND_CELLS:
        motion = long_motion(pattern, effort)
        if not motion:
            raise LimitError(
                f"cannot rewind: besides free gliders there are {abbreviated(pattern.population)} cells that "
                f"were not seen to recur together, and at most {MAX_REWOUND_CELLS:,} are sorted into objects"
            )
    for fleets in [[as_fleet(pattern, motion)]] if motion else sortings(pattern, effort):
        yield fleets + gliders


class _Past:
    """What a pattern would have been if its objects had each been alone."""

    def __init__(self, pattern: Pattern, fleets: Sequence[Fleet | FewGliders], effort: Effort) -> None:
        self._fleets, self._effort, self._present = fleets, effort, pattern
        # From `_good` generations ago, when it was `_then`, it runs as it should, but not from `_bad` ago.
        self._good, self._then, self._bad = 0, pattern, 0

    def checked(self, n: int) -> Pattern | None:
        """The pattern `n` generations ago, if running that gives the present."""
        while self._good < n:
            self._effort.spent = self._good.bit_length() / n.bit_length()
            if not self._goes_back_to(min(self._good + next_stride(self._good), n)):
                return None
        return self._then

    def meeting(self) -> ArgumentError:
        """The error that says when and where things go wrong, once a check has failed."""
        if (self._bad - self._good).bit_length() > _MAX_HALVINGS:
            return ArgumentError(
                f"cannot rewind by {abbreviated(self._bad)}: in that time, objects would have met"
                + (" or come from beyond the edge of the grid" if self._present.rule.grid else "")
            )
        while self._bad - self._good > 1:
            self._goes_back_to((self._good + self._bad) // 2)
        if (earlier := self._before(self._bad)) is None:
            cause = f"an object would have come from beyond the edge of the grid {self._present.rule.grid}"
        else:
            later = self._effort.advance(earlier, 1)
            x, y = first_cell((later | self._then) - agreeing(later, self._then))
            cause = f"objects would have met at {cell_text(x, y)}"
        return ArgumentError(f"cannot rewind by more than {abbreviated(self._good)}: before that, {cause}")

    def _goes_back_to(self, generations: int) -> bool:
        earlier = self._before(generations)
        if earlier is None or self._effort.advance(earlier, generations - self._good) != self._then:
            self._bad = generations
            return False
        self._good, self._then = generations, earlier
        return True

    def _before(self, generations: int) -> Pattern | None:
        """The objects so many generations ago, or None if any would be off the grid."""
        like = self._present.replace(generation=_generation_before(self._present, generations))
        try:
            trees = [tree_of(fleet.before(generations, self._effort)) for fleet in self._fleets]
            return wrapped(union_of(trees), like)
        except RuleError:
            return None


def _generation_before(pattern: Pattern, n: int) -> int:
    return max(pattern.generation - n, phase_at(pattern.rule, pattern.generation - n))
