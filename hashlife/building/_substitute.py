"""Replacing each occurrence of one pattern with another."""

import threading
from collections.abc import Callable

from hashlife._bridge import on_engine, tree_of, with_tree
from hashlife._support.cancelling import check_of
from hashlife._support.errors import LimitError
from hashlife.algebra._convolution import convolved, convolved_with_states
from hashlife.analysis.find._needle import Finder, Form, checked_budget, is_marked
from hashlife.analysis.identify._budget import MAX_GENERATIONS
from hashlife.core.tree.combining import combine
from hashlife.pattern import Pattern
from hashlife.rules import base_rule, has_marks, unbounded


def substitute(
    pattern: Pattern,
    old: Pattern,
    new: Pattern,
    *,
    any_orientation: bool = False,
    any_phase: bool = False,
    margin: int = 1,
    dead: Pattern | None = None,
    max_matches: int | None = None,
    max_generations: int = MAX_GENERATIONS,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> Pattern:
    """The pattern with `new` in place of each match of `old`. An empty `new` removes the matches.

    `old` and `new` share their coordinates, and `new` is advanced, turned and shifted as `old` was to make
    the match. Where several ways would make it, a rotation is preferred to a mirror image, and then the
    earliest phase.

    All the matches are found first, then all their cells are removed, and then the copies of `new` are laid
    on top. Where copies overlap, the highest state wins.

    The options are those of `find`, but there is no limit to the matches unless `max_matches` sets one.
    Raises what `find` does, and `RuleError` if a new cell would be off the grid.
    """
    finder = Finder(
        old,
        pattern,
        dead=dead,
        margin=margin,
        any_orientation=any_orientation,
        any_phase=any_phase,
        max_generations=max_generations,
        cancel=cancel,
    )
    max_matches = None if max_matches is None else checked_budget(max_matches)
    new = _beside(new, finder.needle, pattern)
    grid, check = pattern.rule.grid, check_of(cancel)
    cells, additions, count = tree_of(pattern), [], 0
    for form, corners in finder.matches(finder.forms(mirrors_last=True), progress):
        if max_matches is not None and (count := count + corners.population) > max_matches:
            raise LimitError("there are more matches than max_matches allows")
        cells = combine(cells, "-", convolved(tree_of(corners), "|", tree_of(form.shape), grid, check))
        if new:
            additions.append((tree_of(corners), tree_of(_in_form(new, form, cancel))))
    if additions:
        cells = combine(convolved_with_states(additions, grid, check), "|", cells)
    return with_tree(pattern, cells)


def _beside(new: Pattern, old: Pattern, pattern: Pattern) -> Pattern:
    """The new cells under the pattern's rule, with any marks of their own. It has a grid if all three do."""
    if not isinstance(new, Pattern):
        raise TypeError(f"the new cells are a Pattern, which may be empty, not {type(new).__name__}")
    rule = pattern.rule
    if not (has_marks(rule) and is_marked(new)):  # or advancing it would leave a trail
        new, rule = new.without_marks(), base_rule(rule)
    is_on_grid = old.rule.grid is not None and old.rule.grid == new.rule.grid == pattern.rule.grid
    rule = rule if is_on_grid else unbounded(rule)
    return on_engine(new, pattern.engine).replace(rule=rule, generation=old.generation)


def _in_form(new: Pattern, form: Form, cancel: threading.Event | None) -> Pattern:
    """The new cells, advanced, turned and moved as the old ones were to give this form."""
    later = new.advance(form.phase, cancel=cancel).replace(rule=unbounded(new.rule))
    return later.transform(form.orientation).shift(-form.corner[0], -form.corner[1])
