"""The scripts of docs/recipes.md, run from the page, beside the same jobs in python-lifelib."""

import bisect

import pytest
from peers import LIFELIB_ORIENTATIONS, needs_lifelib
from recipe_page import RECIPES

pytestmark = needs_lifelib

GLIDER, HALO = "bo$2bo$3o!", "3o$3o$3o!"
GOSPER = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"
SIMKIN = "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo!"
TURNS = {"SE": "identity", "SW": "rot270", "NW": "rot180", "NE": "rot90"}
TURNS_BACK = TURNS | {"SW": "rot90", "NE": "rot270"}


def two_glider_collisions(tree):
    """No two gliders fly on as before once they have met, so bisection finds the contact."""
    glider = tree.pattern(GLIDER)
    firsts = [glider[generation - 40] for generation in range(101)]
    head_on = [("NW", lane, 40 + delay) for lane in range(-12, 12) for delay in range(8)]
    side_on = [("SW", lane, 40 + delay) for lane in range(2) for delay in range(-30, 30)]
    starts = {timing: glider[-timing] for timing in range(10, 70)}

    def collision(second):
        both = firsts[0] | second

        def have_met(generation):
            return both[generation] != firsts[generation] | second[generation]

        return both[bisect.bisect(range(100), False, key=have_met) - 1] if have_met(100) else None

    pairs = (collision(starts[timing](lane, 0)(TURNS[way])) for way, lane, timing in head_on + side_on)
    collisions = {pair.octodigest(): pair for pair in pairs if pair is not None}
    return [(len(collisions), sum(each[1024].empty() for each in collisions.values()))]


def synthesis(tree):
    pair, third = tree.pattern("obo3b2o$b2o3bobo$bo4bo!"), tree.pattern("b2o$2o$2bo!")(4, 5)
    laid = third[-120]
    for glider in pair.components():
        laid |= glider[-100]
    is_ship = laid[200].octodigest() == tree.pattern("2o$obo$b2o!").octodigest()
    return [(laid.population, *laid.bounding_box[2:]), is_ship]


def eater_on_a_stream(tree):
    gun, eater = tree.pattern(GOSPER), tree.pattern("2o$obo$2bo$2b2o!")

    def eats(placed):
        later = (gun | placed)[300]
        return placed <= later and later[30] == later

    tries = [turned(x, 30) for turned in map(eater, LIFELIB_ORIENTATIONS) for x in range(36, 52)]
    return [[tuple(placed.bounding_box[:2]) for placed in tries if eats(placed)]]


def cleared_ash(tree):
    """Keeping the cells that stay in place is several times as fast as lifelib's `replace`."""
    ash = tree.pattern("bo$3bo$2o2b3o!")[10_000]
    cleared = ash & ash[32]
    return [(ash.population - cleared.population, ash.bounding_box[2], cleared.bounding_box[2])]


def lanes_and_timings(tree):
    fired, glider, halo = tree.pattern(SIMKIN)[1200], tree.pattern(GLIDER), tree.pattern(HALO)(-1, -1)
    phases = [(each, each.convolve(halo) - each) for each in map(glider.advance, range(4))]
    streams = set()
    for way, back in TURNS_BACK.items():
        turned = fired(back)
        for phase, (live, dead) in enumerate(phases):
            for x, y in turned.match(live, dead=dead).coords().tolist():
                streams.add((way, x - y, (1200 - phase - 4 * y) % 120))
    return [sorted(streams)]


IN_LIFELIB = {
    "List the two-glider collisions": two_glider_collisions,
    "Lay out a synthesis": synthesis,
    "Place an eater on a stream": eater_on_a_stream,
    "Clear the gliders from an ash": cleared_ash,
    "Read a gun's lanes and timings": lanes_and_timings,
}


@pytest.mark.parametrize("heading", RECIPES)
def test_recipe(race_lifelib, heading):
    # Thirty rounds of under a millisecond would all fall in one fast or slow spell of the machine.
    rounds = 2000 if IN_LIFELIB[heading] is synthesis else 30
    race_lifelib(heading, RECIPES[heading].answers, IN_LIFELIB[heading], rounds=rounds)
