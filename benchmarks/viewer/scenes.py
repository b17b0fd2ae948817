"""The window's size, and the patterns that it is measured on."""

import pytest
from peers import GOLLY_PATTERNS, needs_gollys_patterns

import hashlife

WIDTH, HEIGHT = 1280, 800
SMALL_CAP = 32 * 2**20

GUN, GALAXY, LARGE_SOUP = "gosper", "metapixel-galaxy", "4096×4096 soup"
GALAXY_IF_INSTALLED = pytest.param(GALAXY, marks=needs_gollys_patterns)


def make_pattern(name, engine=None):
    """The gun, the galaxy, or the soup whose name begins with its side."""
    if name.endswith("soup"):
        side = int(name.partition("×")[0])
        return hashlife.Pattern.soup(side, side, seed=1, engine=engine)
    path = GOLLY_PATTERNS / "HashLife/metapixel-galaxy.mc.gz"
    return hashlife.load(path if name == GALAXY else name, engine=engine)
