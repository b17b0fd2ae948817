"""The time of a frame beside that of another version, with the two taking turns.

It runs only if OTHER_CHECKOUT names a copy of that version, built in place. For release 0.1.0:

    mkdir ../other && git archive bc47973 | tar -x -C ../other
    (cd ../other && python setup.py build_ext --inplace)
    OTHER_CHECKOUT=../other make bench ARGS="-k another_version"

Each figure is the median of three ratios, or of as many as ROUNDS says.
"""

import os
import statistics
from pathlib import Path

import pytest
from viewer.scenes import GALAXY_IF_INSTALLED, GUN, LARGE_SOUP

OTHER_CHECKOUT = os.environ.get("OTHER_CHECKOUT")
ROUNDS = int(os.environ.get("ROUNDS", "3"))


@pytest.mark.skipif(not OTHER_CHECKOUT, reason="OTHER_CHECKOUT is not set")
@pytest.mark.parametrize("name", [GUN, GALAXY_IF_INSTALLED, LARGE_SOUP])
@pytest.mark.parametrize("activity", ["panning", "zooming", "running", "jumping"])
def test_a_frame_beside_another_version(results, in_window, activity, name):
    other, ratios = Path(OTHER_CHECKOUT).resolve(), []
    for round_ in range(ROUNDS):
        order = (other, None) if round_ % 2 else (None, other)
        seen = {checkout: in_window("frames", activity, name, checkout=checkout) for checkout in order}
        assert seen[other]["checkout"] == str(other) != seen[None]["checkout"]
        ratios.append(seen[None]["median"] / seen[other]["median"])
    ratio = statistics.median(ratios)
    results.add("Another version", name, activity=activity, ratio=ratio)
    results.at_most(f"{activity}, {name}: median frame over that of the other checkout", ratio, 1)
