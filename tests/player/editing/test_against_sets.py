"""Any series of pastes, moves, turns and advances, held to Python's dictionaries and the oracle."""

import random

import numpy as np
import pytest
from player.driving import click, drag, look_at, press

from hashlife import Pattern, dumps
from hashlife.dense import DenseLife

STEPS = {"left": (-1, 0), "up": (0, -1), "shift+right": (10, 0), "down": (0, 1)}
MODES = ["or", "copy", "xor", "and"]


def box(cells):
    xs, ys = zip(*cells, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def is_in(cell, corners):
    return corners[0] <= cell[0] <= corners[2] and corners[1] <= cell[1] <= corners[3]


def combined(base, part, mode):
    if not part or mode == "or":
        return base | part
    outside = {cell: state for cell, state in base.items() if not is_in(cell, box(part))}
    if mode == "copy":
        return outside | part
    if mode == "and":
        return outside | {cell: state for cell, state in base.items() if cell in part}
    return {cell: state for cell, state in (base | part).items() if base.get(cell) != part.get(cell)}


def advanced(cells, rule, generations):
    if not cells:
        return {}
    left, top, right, bottom = box(cells)
    array = np.zeros((bottom - top + 1, right - left + 1), np.uint8)
    for (x, y), state in cells.items():
        array[y - top, x - left] = state
    life = DenseLife(array, rule, x=left, y=top)
    life.advance(generations)
    return {(x, y): int(life.array[y - life.y, x - life.x]) for x, y in life.cells()}


def shifted(cells, right, down):
    return {(x + right, y + down): state for (x, y), state in cells.items()}


def states_of(player):
    return {(x, y): state for x, y, state in player.pattern.states()}


@pytest.mark.parametrize(
    ("rule", "states", "stride"), [("B3/S23", 2, 1), ("345/2/4", 4, 1), ("B03/S23", 2, 2)]
)
@pytest.mark.parametrize("seed", range(8))
def test_a_part_and_the_rest_stay_apart(start, rule, states, stride, seed):
    chance, mode = random.Random(seed), MODES[seed % 4]

    def soup(side):
        spots = [(x, y) for x in range(side) for y in range(side) if chance.random() < 0.5]
        return {spot: chance.randrange(1, states) for spot in [(0, 0), (side - 1, side - 1), *spots]}

    base, part = soup(12), soup(5)
    player = start(Pattern(base, rule))
    look_at(player, 0, 0)
    first = states_of(player)
    press(player, "M " * MODES.index(mode) + "f4")
    player.paste(dumps(Pattern(part, rule), "rle"))
    click(player, (2, 2))
    for _ in range(14):
        assert states_of(player) == combined(base, part, mode)
        action = chance.choice([*STEPS, "drag", "x", "ctrl+space", *["shift+space"] * (mode == "or")])
        if not part:
            break
        left, top, right, _ = box(part)
        if action == "drag":
            look_at(player, left, top)
            drag(player, "select", (left, top), (left - 3, top + 2))
            part = shifted(part, -3, 2)
            continue
        if action == "shift+space" and not base:
            continue
        press(player, action)
        player.wait()
        if action in STEPS:
            part = shifted(part, *STEPS[action])
        elif action == "x":
            part = {(left + right - x, y): state for (x, y), state in part.items()}
        elif action == "ctrl+space":
            part = advanced(part, rule, stride)
        else:
            base = advanced(base, rule, stride)
    last = states_of(player)
    assert last == combined(base, part, mode)
    press(player, "z " * 16)
    assert (states_of(player), player.editor.selection) == (first, None)
    press(player, "Z " * 16)
    assert states_of(player) == last
