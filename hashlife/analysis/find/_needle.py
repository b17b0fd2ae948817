"""A pattern to look for, and the forms that it takes in each phase and orientation."""

import operator
import threading
from collections.abc import Iterator
from typing import NamedTuple

from hashlife._bridge import on_engine, phase_of, tree_of, with_tree
from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.numbers import abbreviated
from hashlife._support.progress import Progress
from hashlife.analysis._effort import Effort
from hashlife.analysis._geometry import Vector, box_of
from hashlife.analysis._states import may_have_facing_states
from hashlife.analysis.find._places import places_in
from hashlife.analysis.recurrence._signs import first_return
from hashlife.core.queries.highest_state import highest_state
from hashlife.core.tree.state_map import with_new_states
from hashlife.engine.grid_topology._edges import bounds_of
from hashlife.engine.grid_topology._moving import ORIENTATIONS
from hashlife.pattern import Pattern
from hashlife.rules import Rule, has_marks, unbounded

_MAX_NEEDLE_CELLS = 9 * 2**22
_SHORT_PERIOD = 64


class Form(NamedTuple):
    """The needle in one phase and orientation, with no grid, moved from `corner` to (0, 0)."""

    shape: Pattern
    dead: Pattern | None
    """The cells that must be dead, turned and moved with it."""
    phase: int
    orientation: str
    corner: Vector

    @property
    def is_mirrored(self) -> bool:
        return sum(ORIENTATIONS[self.orientation]) % 2 == 1


class Finder:
    """A needle and a haystack, with the options that `find` describes. It raises as that does."""

    def __init__(
        self,
        needle: Pattern,
        haystack: Pattern,
        *,
        dead: Pattern | None,
        margin: int,
        any_orientation: bool = False,
        any_phase: bool = False,
        max_generations: int = 0,
        cancel: threading.Event | None,
    ) -> None:
        if not (is_marked(needle) and has_marks(haystack.rule)):
            needle, haystack = needle.without_marks(), haystack.without_marks()
        if not needle:
            raise ArgumentError("the pattern to look for is empty")
        margin, max_generations = checked_budget(margin), checked_budget(max_generations)
        if needle.population > _MAX_NEEDLE_CELLS:
            raise LimitError(f"the pattern to look for has more than {_MAX_NEEDLE_CELLS:,} cells")
        if any_orientation and may_have_facing_states(haystack.rule):
            raise ArgumentError(
                f"a pattern cannot be found in any orientation under {haystack.rule}, where turning it may "
                "also mean changing its states: look for each orientation as a pattern of its own"
            )
        if not isinstance(dead, Pattern | None):
            raise TypeError(f"the cells that must be dead are a Pattern, not {type(dead).__name__}")
        self._haystack, self._cancel = haystack, cancel
        self._dead = tree_of(on_engine(dead, haystack.engine)) if dead else None
        self._orientations = list(ORIENTATIONS) if any_orientation else ["identity"]
        self.places = places_in(haystack, margin, cancel)
        self.needle = on_engine(needle, haystack.engine)
        """With `any_phase`, it has the rule under which it recurs."""
        self._period = None
        if any_phase:
            self.needle, self._period = _recurring(self.needle, haystack.rule, max_generations, cancel)

    def forms(self, *, mirrors_last: bool = False) -> list[Form]:
        """The distinct forms, each under the earliest phase and then the first orientation that gives it.

        With `mirrors_last`, a mirror image is taken only for a form that no rotation gives, and comes after
        the others.
        """
        forms: dict[tuple[Pattern, Pattern | None], Form] = {}
        for form in self.all_forms():
            first = forms.setdefault((form.shape, form.dead), form)
            if mirrors_last and first.is_mirrored and not form.is_mirrored:
                del forms[form.shape, form.dead]
                forms[form.shape, form.dead] = form
        return sorted(forms.values(), key=lambda form: mirrors_last and form.is_mirrored)

    def matches(self, forms: list[Form], progress: Progress) -> Iterator[tuple[Form, Pattern]]:
        """Each form that has matches which no earlier one had, and a cell at the corner of each."""
        for done, form in enumerate(forms):
            if corners := self.places.new_corners_of(form.shape, form.dead):
                yield form, corners
            if progress is not None:
                progress((done + 1) / len(forms))

    def all_forms(self) -> Iterator[Form]:
        """The form for each phase and orientation, of which some may be alike."""
        rule, generation = unbounded(self._haystack.rule), self._haystack.generation
        for phase, cells in self._phases():
            stop_if_set(self._cancel)
            cells = cells.replace(rule=rule, generation=generation)
            dead = self._dead and with_tree(cells, with_new_states(self._dead, b"\1" * 256)) - cells
            for orientation in self._orientations:
                turned = cells if orientation == "identity" else cells.transform(orientation)
                x, y, _, _ = bounds_of(tree_of(turned))
                turned_dead = dead.transform(orientation).shift(-x, -y) if dead else None
                yield Form(turned.shift(-x, -y), turned_dead, phase, orientation, (x, y))

    def _phases(self) -> Iterator[tuple[int, Pattern]]:
        """Each phase of the needle that can occur at the haystack's generation, with its number."""
        running = self.needle
        for phase in range(self._period or 1):
            if phase:
                running = running.advance(1, cancel=self._cancel)
            if self._period is None or phase_of(running) == phase_of(self._haystack):
                yield phase, running


def checked_budget(number: int) -> int:
    """The number as an int. Raises ArgumentError if it is negative."""
    if (number := operator.index(number)) < 0:
        raise ArgumentError("a margin or a budget cannot be negative")
    return number


def is_marked(pattern: Pattern) -> bool:
    return has_marks(pattern.rule) and highest_state(tree_of(pattern)) > 1


def _recurring(
    needle: Pattern, haystack_rule: Rule, max_generations: int, cancel: threading.Event | None
) -> tuple[Pattern, int]:
    """The needle under the rule that gives its phases, and its period."""
    for rule in _rules_to_run(needle, haystack_rule):
        start = needle.replace(rule=rule)
        # Most periods are short, and `identify` is slow to import.
        window = min(max_generations, 0 if rule.grid else _SHORT_PERIOD)
        if motion := first_return(start, window, Effort(None, cancel)):
            return start, motion[0]
        from hashlife.analysis.identify._identification import RECURRING_KINDS
        from hashlife.analysis.identify._identify import identify

        what = identify(start, traits=False, max_generations=max_generations, cancel=cancel)
        recurs = what.kind in RECURRING_KINDS
        if recurs and what.period is not None and what.period <= max_generations:
            return start, what.period
    looked_to = min(what.generation, needle.generation + max_generations)  # leaps may have gone further
    raise ArgumentError(
        "only a still life, oscillator or spaceship can be found in any phase, and the pattern to look "
        f"for has not recurred by generation {abbreviated(looked_to)}"
    )


def _rules_to_run(needle: Pattern, rule: Rule) -> list[Rule]:
    """The haystack's rule with and without its grid, in the order in which to look for the needle's phases.

    Only a needle that is on that grid can depend on it, and one that goes right round it is likely to.
    """
    grid, box = rule.grid, box_of(needle)
    if grid is None or needle.rule.grid != grid:
        return [unbounded(rule)]
    goes_round = 0 < grid.width <= box.width + 1 or 0 < grid.height <= box.height + 1
    return [rule, unbounded(rule)] if goes_round else [unbounded(rule), rule]
