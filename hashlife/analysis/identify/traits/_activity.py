"""Which cells of a periodic pattern change, and how large it gets."""

from itertools import chain, pairwise
from typing import NamedTuple

from hashlife._bridge import tree_of
from hashlife.analysis._geometry import Vector
from hashlife.analysis.identify.traits._phases import Phases
from hashlife.core.tree.combining import combine
from hashlife.core.tree.tree import Tree


class Activity(NamedTuple):
    """What one period shows. `changes` adds up the cells that change in each generation.

    `rotor` has the cells that ever change. For a spaceship it is not worked out, and `size` is the greatest
    width and the greatest height of any phase.
    """

    changes: int
    min_population: int
    max_population: int
    size: Vector
    rotor: Tree | None


def activity_of(phases: Phases, move: Vector) -> Activity:
    start, has_two_states = tree_of(phases.start), phases.start.rule.states == 2
    end = tree_of(phases.start.shift(*move)) if any(move) else start
    changes, populations, boxes, rotor = 0, set(), [], None
    for before, now in pairwise(chain(map(tree_of, phases), [end])):
        if has_two_states:
            changed = combine(before, "^", now)
        else:
            changed = combine(combine(before, "|", now), "-", combine(before, "=", now))
        changes += changed.population
        populations.add(before.population)
        if any(move):
            boxes.append(before.bounds)
        else:
            rotor = changed if rotor is None else combine(rotor, "|", changed)
    if rotor is not None:
        boxes.append(combine(start, "|", rotor).bounds)
    size = max(box[2] for box in boxes if box), max(box[3] for box in boxes if box)
    return Activity(changes, min(populations), max(populations), size, rotor)
