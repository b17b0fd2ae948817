"""What docs/recipes.md finds, held to published facts, to Golly's collection and to the oracle."""

import itertools
from collections import Counter

import pytest
from oracle_runs import after, states_of
from recipe_page import RECIPES

import hashlife
from hashlife import Pattern, salvo

# The published numbers of two-glider collisions, by what they leave.
OUTCOMES = {
    "nothing": (28, {}),
    "block": (6, {"block": 1}),
    "honey farm": (5, {"beehive": 4}),
    "blinker": (3, {"blinker": 1}),
    "traffic light": (3, {"blinker": 4}),
    "B-heptomino": (3, {"block": 3, "glider": 2, "ship": 1}),
    "pi-heptomino": (3, {"block": 6, "blinker": 5, "pond": 2}),
    "glider": (2, {"glider": 1}),
    "pond": (2, {"pond": 1}),
    "beehive": (1, {"beehive": 1}),
    "boat": (1, {"boat": 1}),
    "eater 1": (1, {"eater 1": 1}),
    "loaf": (1, {"loaf": 1}),
}


@pytest.fixture(scope="module")
def collisions():
    return RECIPES["List the two-glider collisions"].variables()["collisions"]


def before_contact(first, second):
    contact = hashlife.first_contact(first, second, 200)
    return contact and (first | second).advance(contact - 1).canonical()


def test_the_collisions_leave_what_is_published(collisions):
    ashes = [hashlife.census(each) for each in collisions]
    objects = [Counter(part.name for part in ash.parts) for ash in ashes]
    assert {name: (objects.count(left), left) for name, (_, left) in OUTCOMES.items()} == OUTCOMES


def test_no_other_direction_lane_or_timing_gives_another_collision(collisions):
    flights = itertools.product(["NE", "NW", "SW"], range(-10, 11), range(50, 110))
    found = {before_contact(salvo([("SE", 0, 80)]), salvo([flight])) for flight in flights}
    assert found - {None} == collisions


def test_the_collisions_are_those_of_gollys_collection(collisions, need_program):
    need_program("bgolly")
    sheet = hashlife.load("/usr/share/golly/Patterns/Life/Syntheses/two-glider-collisions.rle")
    matches = hashlife.find(hashlife.load("glider"), sheet, any_orientation=True, any_phase=True)
    gliders = [sheet.crop(match.bbox) for match in matches]

    def partner(glider):
        """The glider that it meets first."""
        near = sheet.crop((glider.bbox.x - 30, glider.bbox.y - 30, 63, 63))
        others = [other for other in gliders if other != glider and other <= near]
        return min(others, key=lambda other: hashlife.first_contact(glider, other, 99) or 99)

    found = Counter(before_contact(glider, partner(glider)) for glider in gliders)
    assert found == dict.fromkeys(collisions, 2)


def test_the_synthesis_is_three_gliders_that_make_a_ship():
    synthesis = RECIPES["Lay out a synthesis"].variables()["synthesis"]
    assert len(hashlife.gliders(synthesis)) == 3
    assert hashlife.identify(Pattern(after(synthesis, 200))).apgcode == "xs6_356"


def test_each_eater_keeps_the_oracles_gun_periodic():
    page = RECIPES["Place an eater on a stream"].variables()
    laters = [Pattern(after(page["gun"] | placed, 150)) for placed in filter(page["eats"], page["tries"])]
    assert [after(later, 30) == states_of(later) for later in laters] == [True, True]


def test_the_cleared_ash_is_the_acorns_633_cells_less_its_13_gliders():
    cleared = RECIPES["Clear the gliders from an ash"].variables()["cleared"]
    assert cleared.population == 633 - 13 * 5
    assert after(cleared, 2) == states_of(cleared)
