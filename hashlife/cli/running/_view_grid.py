"""The form `hashlife-view SIZE ITERATIONS R|L`: a square grid whose opposite edges are joined."""

import math
import random

from hashlife._support.errors import ArgumentError
from hashlife._support.limits import MAX_RASTER_PIXELS
from hashlife._support.numbers import parse_count
from hashlife._support.text import quoted
from hashlife.engine import Engine
from hashlife.formats._api import load
from hashlife.formats._sources import bundled_path
from hashlife.formats.assembling._rule_choice import loaded_if_path
from hashlife.pattern import Pattern
from hashlife.rules import Grid, Rule, as_rule

_MAX_RANDOM_SIZE = math.isqrt(MAX_RASTER_PIXELS)
# Any closer, and the blocks at the gun's two ends disturb each other across the joined edges.
_GUN_GAP = 2


def parse_whole(label: str, word: str, *, least: int) -> int:
    try:
        if (number := parse_count(word)) >= least:
            return number
    except ArgumentError:
        pass
    raise ArgumentError(f"{label} must be a whole number from {least} up, not {quoted(word)}")


def wrapped_grid(size: int, start: str, *, rule: str | None, seed: str | None, engine: Engine) -> Pattern:
    """Random cells if `start` is R, and the Gosper gun if it is L."""
    if start.upper() not in ("R", "L"):
        raise ArgumentError(f"the start must be R (random cells) or L (the Gosper gun), not {quoted(start)}")
    unbounded = Rule.conways_life() if rule is None else as_rule(loaded_if_path(rule))
    if unbounded.grid is not None:
        raise ArgumentError("SIZE sets the grid, so --rule cannot name one as well")
    wrapped = unbounded.with_grid(Grid("torus", size, size))
    if start.upper() == "R":
        return _random_cells(size, wrapped, seed, engine)
    if seed is not None:
        raise ArgumentError("--seed goes with R: the gun is the same every time")
    return _gun(size, wrapped, engine)


def _random_cells(size: int, rule: Rule, seed: str | None, engine: Engine) -> Pattern:
    if size > _MAX_RANDOM_SIZE:
        raise ArgumentError(f"SIZE can be at most {_MAX_RANDOM_SIZE:,} for random cells")
    if seed is None:
        seed = str(random.randrange(10**6))
    # The name shows the seed, so that a run that turns out well can be repeated.
    return Pattern.soup(size, size, rule, seed=seed, engine=engine).replace(
        name=f"Random {size}x{size}, seed {seed}"
    )


def _gun(size: int, rule: Rule, engine: Engine) -> Pattern:
    gun = load(bundled_path("gosper"), engine=engine)
    box = gun.bbox
    assert box is not None
    if size < (least := box.width + _GUN_GAP):
        raise ArgumentError(f"the Gosper gun needs a SIZE of at least {least}, not {size}")
    centred = gun.shift(-box.x - box.width // 2, -box.y - box.height // 2)
    return centred.replace(
        rule=rule, comments="The grid's edges are joined: a glider that leaves one side enters at the other."
    )
