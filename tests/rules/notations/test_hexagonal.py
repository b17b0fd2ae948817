"""Hexagonal isotropic rules. Release 0.1.0 and Golly know them only as MAP."""

import itertools
import pickle

import pytest

import hashlife
from hashlife import Pattern, Rule
from hashlife.rules import key_of

RING = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]


def letter_of(places):
    """As chemists name a ring: by how far apart the two that differ are, or by how the three are spaced."""
    few = places if len(places) <= 3 else set(range(6)) - set(places)
    distances = sorted(min((a - b) % 6, (b - a) % 6) for a, b in itertools.combinations(few, 2))
    return {(1,): "o", (2,): "m", (3,): "p", (1, 1, 2): "o", (1, 2, 3): "m", (2, 2, 2): "p"}[tuple(distances)]


@pytest.mark.parametrize("shape", [count + letter for count in "234" for letter in "omp"])
def test_a_letter_means_its_shape_whatever_is_in_the_corners(shape):
    for places in itertools.combinations(range(6), int(shape[0])):
        for corners in [], [(1, -1), (-1, 1)]:
            cells = [RING[place] for place in places] + corners
            is_born = (0, 0) in set(Pattern(cells, f"B{shape}/SH").advance(1).cells())
            assert is_born == (letter_of(places) == shape[1])


@pytest.mark.parametrize("name", ["B2o/S2m34H", "2m34/2o/3H", "B02-o/S3pH", "B2o/S2m34H:T20,20"])
def test_keys_and_files_hold_it_as_map(name):
    rule = Rule.parse(name)
    assert str(rule) == name
    assert key_of(rule).startswith("MAP")
    assert str(Rule.parse(key_of(rule))) == str(pickle.loads(pickle.dumps(rule))) == name
    pattern = Pattern([(0, 0), (1, 2)], rule)
    for form in "rle", "mc":
        assert key_of(rule) in hashlife.dumps(pattern, form)
        assert hashlife.loads(hashlife.dumps(pattern, form)) == pattern
