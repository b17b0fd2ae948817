"""The places where one pattern occurs in another."""

import operator
import threading
from collections.abc import Callable, Iterator

import attrs

from hashlife._bridge import phase_of, tree_of, with_tree
from hashlife._support.cancelling import stop_if_set
from hashlife._support.errors import ArgumentError, LimitError
from hashlife._support.numbers import abbreviated
from hashlife._support.rect import Rect
from hashlife.analysis.identify._identify import MAX_GENERATIONS, identify
from hashlife.analysis.identify._recurrence import at_origin
from hashlife.engine.grid_topology._moving import ORIENTATIONS
from hashlife.engine.grid_topology._unrolling import unrolled
from hashlife.pattern import Pattern
from hashlife.rules import unbounded

MAX_MATCHES = 10**6

_MAX_NEEDLE_CELLS = 2**22  # with those of its margin
_FEW_PLACES = 64  # looking at so many one by one is cheaper than moving the haystack again


@attrs.frozen(kw_only=True)
class Match:
    """One occurrence: `needle.advance(phase).transform(orientation)`, moved to fill `bbox`."""

    bbox: Rect
    orientation: str
    phase: int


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
    within `max_generations`. On a torus a match may lie across an edge.

    Raises ArgumentError for a needle that is empty or has no phases, and LimitError beyond `max_matches`.
    """
    if not needle:
        raise ArgumentError("the pattern to look for is empty")
    if min(map(operator.index, (margin, max_matches, max_generations))) < 0:
        raise ArgumentError("a margin or a budget cannot be negative")
    if needle.population * (2 * margin + 1) ** 2 > 9 * _MAX_NEEDLE_CELLS:
        raise LimitError("the pattern to look for, with its margin, has too many cells")

    needle = needle.replace(rule=unbounded(haystack.rule))
    phases = _phases(needle, haystack, max_generations, cancel) if any_phase else [(0, needle)]
    shapes: dict[Pattern, tuple[str, int]] = {}
    for phase, cells in phases:
        stop_if_set(cancel)
        for orientation in ORIENTATIONS if any_orientation else ["identity"]:
            shape = at_origin(cells.transform(orientation)).replace(generation=haystack.generation)
            shapes.setdefault(shape, (orientation, phase))

    matches: list[Match] = []
    for done, (shape, (orientation, phase)) in enumerate(shapes.items()):
        for box in _places(shape, haystack, margin, max_matches - len(matches), cancel):
            matches.append(Match(bbox=box, orientation=orientation, phase=phase))
            if len(matches) > max_matches:
                raise _too_many()
        if progress is not None:
            progress((done + 1) / len(shapes))
    return tuple(sorted(matches, key=lambda match: (match.bbox.y, match.bbox.x)))


def _phases(
    needle: Pattern, haystack: Pattern, max_generations: int, cancel: threading.Event | None
) -> Iterator[tuple[int, Pattern]]:
    """Each phase of the needle that can occur at the haystack's generation, with its number."""
    what = identify(needle, max_generations=max_generations, cancel=cancel)
    if what.period is None or what.kind in ("gun", "puffer"):
        raise ArgumentError(
            "only a still life, oscillator or spaceship can be found in any phase, and the pattern to look "
            f"for has not recurred by generation {abbreviated(what.generation)}"
        )
    for phase in range(what.period):
        if phase_of(needle) == phase_of(haystack):
            yield phase, needle
        needle = needle.advance(1, cancel=cancel)


def _places(
    shape: Pattern, haystack: Pattern, margin: int, limit: int, cancel: threading.Event | None
) -> Iterator[Rect]:
    """The boxes at which one shape occurs.

    A shape's corner can be wherever the haystack, moved back by each of its cells, is still alive.
    """
    size, grid = shape.bbox, haystack.rule.grid
    assert size is not None
    tree = tree_of(haystack)
    if grid and grid.kind == "torus":
        if 0 < grid.width < size.width or 0 < grid.height < size.height:
            return
        tree = unrolled(tree, grid, max(size.width, size.height) + margin)
    plane = with_tree(haystack, tree, rule=shape.rule)
    live = sorted(shape.states())
    near = range(-margin, margin + 1)
    dead = {(x + right, y + down) for x, y, _ in live for right in near for down in near} - set(shape.cells())
    # Dead cells weed out a crowded haystack and live ones a sparse one, so the two take turns.
    wanted = [*live[:2], *_interleaved(live[2:], [(x, y, 0) for x, y in sorted(dead)])]

    corners = plane.shift(-live[0][0], -live[0][1])
    if grid and grid.kind == "torus" and (box := corners.bbox):
        columns = (grid.x, grid.width) if grid.width else (box.x, box.width)
        rows = (grid.y, grid.height) if grid.height else (box.y, box.height)
        corners = corners.crop(Rect(columns[0], rows[0], columns[1], rows[1]))
    sifted = 1
    while sifted < len(wanted) and corners.population > _FEW_PLACES:
        stop_if_set(cancel)
        x, y, state = wanted[sifted]
        moved = plane.shift(-x, -y)
        corners, sifted = corners & moved if state else corners - moved, sifted + 1

    # The algebra tells dead from not dead, but not one state from another.
    unchecked = wanted[sifted:] + (live if shape.rule.states > 2 else [])
    if corners.population > (limit + MAX_MATCHES if unchecked else limit):
        raise _too_many()
    for left, top in corners.cells():
        stop_if_set(cancel)
        if all(plane.state(left + x, top + y) == state for x, y, state in unchecked):
            yield Rect(left, top, size.width, size.height)


def _interleaved(*lists: list[tuple[int, int, int]]) -> Iterator[tuple[int, int, int]]:
    for index in range(max(map(len, lists))):
        yield from (cells[index] for cells in lists if index < len(cells))


def _too_many() -> LimitError:
    return LimitError("there are too many matches to list: crop the haystack, or allow more")
