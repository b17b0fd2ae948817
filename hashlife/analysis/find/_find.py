"""The places where one pattern occurs in another."""

import threading
from collections.abc import Callable
from typing import Any

import attrs

from hashlife._bridge import pattern_from_tree, tree_of
from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import LimitError
from hashlife._support.rect import Rect
from hashlife.analysis._geometry import box_of
from hashlife.analysis.find._needle import Finder, checked_budget
from hashlife.analysis.identify._budget import MAX_GENERATIONS
from hashlife.engine.grid_topology._moving import shifted
from hashlife.pattern import Pattern
from hashlife.rules import unbounded

MAX_MATCHES = 10**6


@attrs.frozen(kw_only=True)
class Match:
    """One place where `find` found its needle.

    Its cells are those of `needle.advance(phase).transform(orientation)`, moved to fill `bbox`.
    """

    bbox: Rect
    """The smallest rectangle round its cells in the haystack."""
    orientation: str
    """How the needle was turned or flipped, as a name that `Pattern.transform` takes."""
    phase: int
    """How many generations the needle was advanced."""

    def to_dict(self) -> dict[str, Any]:
        """The match as plain values, as `hashlife find --json` lists it."""
        return attrs.asdict(self)


def find(
    needle: Pattern,
    haystack: Pattern,
    *,
    any_orientation: bool = False,
    any_phase: bool = False,
    margin: int = 1,
    dead: Pattern | None = None,
    max_matches: int = MAX_MATCHES,
    max_generations: int = MAX_GENERATIONS,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> tuple[Match, ...]:
    """Each place where one pattern, the needle, occurs in another, the haystack, in reading order.

    A match has the needle's cells in their states, and every other cell within `margin` of them is dead. So
    with a margin of 0 the needle may be part of something larger. The cells of `dead` must be dead too,
    unless the needle has them. They share the needle's coordinates and turn with it, but stay where they are
    as it runs.

    `any_orientation` also looks for the needle turned and flipped. `any_phase` looks for each of its phases
    under the haystack's rule, so it must recur within `max_generations`. Each set of cells is given once,
    under the earliest phase and then the first orientation that fits.

    A margin reaches across the joined edges of a grid, and on a torus a match may lie across them too. The
    marks of History and Super must match only if the needle has some and the haystack's rule allows them.

    `progress` and `cancel` are as for `Pattern.advance`.

    Raises `LimitError` if there are more than `max_matches` matches. Raises `ArgumentError` if the needle is
    empty, if `any_phase` is asked of one that does not recur, or if `any_orientation` is asked under a rule
    whose states stand for directions.
    """
    max_matches = checked_budget(max_matches)
    finder = Finder(
        needle,
        haystack,
        dead=dead,
        margin=margin,
        any_orientation=any_orientation,
        any_phase=any_phase,
        max_generations=max_generations,
        cancel=cancel,
    )
    matches: list[Match] = []
    for form, corners in finder.matches(finder.forms(), progress):
        if len(matches) + corners.population > max_matches:
            raise LimitError("there are too many matches to list: crop the haystack, or allow more")
        size = box_of(form.shape)
        for x, y in corners.cells():
            stop_if_set(cancel)
            box = Rect(x, y, size.width, size.height)
            matches.append(Match(bbox=box, orientation=form.orientation, phase=form.phase))
    return tuple(sorted(matches, key=lambda match: (match.bbox.y, match.bbox.x)))


def find_shifts(
    needle: Pattern,
    haystack: Pattern,
    *,
    margin: int = 1,
    dead: Pattern | None = None,
    cancel: threading.Event | None = None,
) -> Pattern:
    """A pattern with a cell at each (x, y) for which `needle.shift(x, y)` is a match in the haystack.

    The matches are not listed, so there can be any number of them. `needle.convolve(result)` gives all their
    cells. The result has the haystack's rule, but keeps its grid only if that is a torus.

    `margin`, `dead` and `cancel` are as for `find`. Raises `ArgumentError` if the needle is empty.
    """
    finder = Finder(needle, haystack, dead=dead, margin=margin, cancel=cancel)
    [form] = finder.all_forms()
    corners = finder.places.corners_of(form.shape, form.dead)
    rule = haystack.rule if corners.rule.grid else unbounded(haystack.rule)
    shifts = shifted(tree_of(corners), rule.grid, -form.corner[0], -form.corner[1])
    return pattern_from_tree(shifts, rule, haystack.engine, generation=haystack.generation)
