"""The places where one pattern occurs in another."""

import operator
import threading
from collections.abc import Callable, Iterator
from typing import Any

import attrs

from hashlife._bridge import on_engine, phase_of, tree_of
from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.numbers import abbreviated
from hashlife._support.rect import Rect
from hashlife.analysis._geometry import at_origin, box_of
from hashlife.analysis._places import places_in
from hashlife.analysis._states import may_have_facing_states
from hashlife.analysis.identify._budget import MAX_GENERATIONS
from hashlife.analysis.identify._identify import identify
from hashlife.core.tree.highest_state import highest_state
from hashlife.engine.grid_topology._moving import ORIENTATIONS
from hashlife.pattern import Pattern
from hashlife.rules import Rule, has_marks, unbounded

MAX_MATCHES = 10**6

_MAX_NEEDLE_CELLS = 9 * 2**22


@attrs.frozen(kw_only=True)
class Match:
    """One occurrence: `needle.advance(phase).transform(orientation)`, moved to fill `bbox`."""

    bbox: Rect
    orientation: str
    phase: int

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
    max_matches: int = MAX_MATCHES,
    max_generations: int = MAX_GENERATIONS,
    progress: Callable[[float], object] | None = None,
    cancel: threading.Event | None = None,
) -> tuple[Match, ...]:
    """Where the needle's cells are in the haystack, with every other cell within `margin` of them dead.

    The matches are in reading order. Each set of cells is given once, under the earliest phase and then the
    first orientation that fits. For `any_phase` the needle runs under the haystack's rule, and must recur
    within `max_generations`. A margin reaches across the joined edges of a grid, and on a torus a match may
    lie across them too. Marks must match only if the needle has some and the haystack's rule allows them.

    Raises ArgumentError for a needle that is empty or has no phases, and LimitError beyond `max_matches`.
    """
    if not (_is_marked(needle) and has_marks(haystack.rule)):
        needle, haystack = needle.without_marks(), haystack.without_marks()
    if not needle:
        raise ArgumentError("the pattern to look for is empty")
    margin, max_matches, max_generations = map(operator.index, (margin, max_matches, max_generations))
    if min(margin, max_matches, max_generations) < 0:
        raise ArgumentError("a margin or a budget cannot be negative")
    if needle.population > _MAX_NEEDLE_CELLS:
        raise LimitError(f"the pattern to look for has more than {_MAX_NEEDLE_CELLS:,} cells")
    if any_orientation and may_have_facing_states(haystack.rule):
        raise ArgumentError(
            f"a pattern cannot be found in any orientation under {haystack.rule}, where turning it may also "
            "mean changing its states: look for each orientation as a pattern of its own"
        )

    needle, plane_rule = on_engine(needle, haystack.engine), unbounded(haystack.rule)
    phases = _phases(needle, haystack, max_generations, cancel) if any_phase else [(0, needle)]
    shapes: dict[Pattern, tuple[str, int]] = {}
    for phase, cells in phases:
        stop_if_set(cancel)
        on_plane = cells.replace(rule=plane_rule, generation=haystack.generation)
        for orientation in ORIENTATIONS if any_orientation else ["identity"]:
            shapes.setdefault(at_origin(on_plane.transform(orientation)), (orientation, phase))

    matches: list[Match] = []
    places = places_in(haystack, margin, cancel)
    for done, (shape, (orientation, phase)) in enumerate(shapes.items()):
        corners, size = places.corners_of(shape), box_of(shape)
        if len(matches) + corners.population > max_matches:
            raise LimitError("there are too many matches to list: crop the haystack, or allow more")
        for x, y in corners.cells():
            stop_if_set(cancel)
            matches.append(
                Match(bbox=Rect(x, y, size.width, size.height), orientation=orientation, phase=phase)
            )
        if progress is not None:
            progress((done + 1) / len(shapes))
    return tuple(sorted(matches, key=lambda match: (match.bbox.y, match.bbox.x)))


def _is_marked(pattern: Pattern) -> bool:
    return has_marks(pattern.rule) and highest_state(tree_of(pattern)) > 1


def _phases(
    needle: Pattern, haystack: Pattern, max_generations: int, cancel: threading.Event | None
) -> Iterator[tuple[int, Pattern]]:
    """Each phase of the needle that can occur at the haystack's generation, with its number."""
    for rule in _rules_to_run(needle, haystack.rule):
        running = needle.replace(rule=rule)
        what = identify(running, max_generations=max_generations, cancel=cancel)
        if what.period is not None and what.kind not in ("gun", "puffer"):
            break
    else:
        raise ArgumentError(
            "only a still life, oscillator or spaceship can be found in any phase, and the pattern to look "
            f"for has not recurred by generation {abbreviated(what.generation)}"
        )
    for phase in range(what.period):
        if phase_of(running) == phase_of(haystack):
            yield phase, running
        running = running.advance(1, cancel=cancel)


def _rules_to_run(needle: Pattern, rule: Rule) -> list[Rule]:
    """The haystack's rule with and without its grid, in the order in which to look for the needle's phases.

    Only a needle that is on that grid can depend on it, and one that goes right round it is likely to.
    """
    grid, box = rule.grid, box_of(needle)
    if grid is None or needle.rule.grid != grid:
        return [unbounded(rule)]
    goes_round = 0 < grid.width <= box.width + 1 or 0 < grid.height <= box.height + 1
    return [rule, unbounded(rule)] if goes_round else [unbounded(rule), rule]
